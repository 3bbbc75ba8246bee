"""Writes comments into a copy of a Word file, in place of those that Storylint wrote before."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from storylint.document.word.anchors import MARKS, Anchor, anchor_of, mark, unmark
from storylint.document.word.elements import Element, attribute, every, made, qualified, set_text
from storylint.document.word.extract import Extract
from storylint.document.word.package import Package, unless_damaged
from storylint.errors import StorylintError

AUTHOR, INITIALS = "Storylint", "SL"
_QUOTED_LENGTH = 100
# The size of Word's own comments.
_HALF_POINTS = "20"
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Comment(NamedTuple):
    # Into the extracted text.
    start: int
    end: int
    # The first is set in bold as far as its colon.
    lines: tuple[str, ...]


def _extension(element: Element, name: str) -> str:
    """An attribute that a later Word added, in one of that Word's namespaces."""
    return next((str(value) for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _paragraph_ids(comment: Element) -> set[str]:
    return {_extension(paragraph, "paraId") for paragraph in every(comment, "p")} - {""}


def _drop(package: Package, kind: str, name: str, values: set[str]) -> list[Element]:
    root = package.part(kind)
    dropped = [] if root is None else [entry for entry in root.iterchildren("*") if _extension(entry, name) in values]
    for entry in dropped:
        package.change(root).remove(entry)
    return dropped


def _clear(package: Package, comments: Element) -> None:
    """Takes out our earlier comments, but for those that someone has answered or resolved."""
    threads, taken_up = package.part("commentsExtended"), set()
    for entry in () if threads is None else threads.iterchildren("*"):
        taken_up.add(_extension(entry, "paraIdParent"))
        if _extension(entry, "done") in ("1", "true"):
            taken_up.add(_extension(entry, "paraId"))
    ours = [own for own in every(comments, "comment") if attribute(own, "author") == AUTHOR]
    stale = [own for own in ours if taken_up.isdisjoint(_paragraph_ids(own))]
    keys = {attribute(own, "id") for own in stale}
    paragraphs = {paragraph for own in stale for paragraph in _paragraph_ids(own)}
    unmark([own for own in every(package.document, *MARKS) if attribute(own, "id") in keys])
    for own in stale:
        comments.remove(own)
    _drop(package, "commentsExtended", "paraId", paragraphs)
    durable = {_extension(entry, "durableId") for entry in _drop(package, "commentsIds", "paraId", paragraphs)}
    _drop(package, "commentsExtensible", "durableId", durable)


def _paragraph_of(node: Element) -> Element | None:
    return next(node.iterancestors("{*}p"), None)


def _squeezed(texts: Iterable[str]) -> str:
    return "".join("".join(texts).split())


def _already_said(document: Element, comments: Element) -> Counter[tuple[str, Element]]:
    """By each comment's words and paragraph, since Word may strip the names of authors."""
    marks = (*every(document, "commentReference"), *every(document, "commentRangeEnd"))
    homes = {attribute(own, "id"): home for own in marks if (home := _paragraph_of(own)) is not None}
    return Counter(
        (_squeezed(node.text or "" for node in every(own, "t")), homes.get(attribute(own, "id")))
        for own in every(comments, "comment")
    )


def _run(beside: Element, text: str, *settings: str) -> Element:
    run, properties = made(beside, "r"), made(beside, "rPr")
    properties.extend([*(made(beside, name) for name in settings), made(beside, "sz", val=_HALF_POINTS)])
    run.extend([properties, set_text(made(beside, "t"), _NOT_IN_XML.sub(" ", text))])
    return run


def _written(beside: Element, key: str, lines: tuple[str, ...]) -> Element:
    date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    comment = made(beside, "comment", id=key, author=AUTHOR, date=date, initials=INITIALS)
    for index, line in enumerate(lines):
        comment.append(paragraph := made(beside, "p"))
        label = "" if index else line[: line.find(":") + 1]
        if not index:
            paragraph.append(run := made(beside, "r"))
            run.append(made(beside, "annotationRef"))
        if label:
            paragraph.append(_run(beside, label, "b"))
        paragraph.append(_run(beside, line.removeprefix(label)))
    return comment


def _first_free_id(*roots: Element) -> int:
    """Comments share their ids with bookmarks and tracked changes."""
    values = (
        own.get(qualified(root, "id")) for root in roots for own in root.iterfind(f".//*[@{qualified(root, 'id')}]")
    )
    return max((int(value) + 1 for value in values if value.isdecimal() and len(value) < 10), default=0)


def with_comments(extract: Extract, wanted: Iterable[Comment]) -> bytes:
    """This changes the extract's XML, so it can be called once."""
    package, document = extract.package, extract.package.document
    with unless_damaged(extract.name):
        if (comments := package.part("comments")) is None:
            comments = package.add("comments", made(document, "comments"))
        _clear(package, package.change(comments))
        said, ids = _already_said(document, comments), count(_first_free_id(document, comments))
        anchors: dict[str, Anchor] = {}
        for start, end, lines in wanted:
            if (anchor := anchor_of(extract, start, end)) is None:
                raise StorylintError(f"{extract.name}: has no words to comment on. Check that it is the right file.")
            if not anchor.is_exact:
                lines = (*lines, f"In the text box: “{extract.words(start, end)[:_QUOTED_LENGTH]}”")
            same = (_squeezed(lines), _paragraph_of(anchor.end[0]))
            said[same] -= 1
            if said[same] < 0:
                anchors[key := str(next(ids))] = anchor
                comments.append(_written(comments, key, lines))
        mark(document, anchors, ids)
        package.change(document)
        return package.to_bytes()
