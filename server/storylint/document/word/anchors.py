"""Marks stretches of the document's text for comments, splitting runs where a stretch starts or ends inside one."""

from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from itertools import chain, groupby
from typing import NamedTuple

from storylint.document.word.elements import Element, child, every, is_generated, made, name_of, qualified, set_text
from storylint.document.word.extract import Extract, Place

_START, _END, _REFERENCE = MARKS = ("commentRangeStart", "commentRangeEnd", "commentReference")


class Anchor(NamedTuple):
    start: Place
    end: Place
    # False for words in a text box, where Word shows no comments: the box itself is marked.
    is_exact: bool


def _outermost(node: Element) -> Element:
    """The node, or what holds it in a run of the main text."""
    holders = [own for own in (node, *node.iterancestors()) if own.getparent() is not None]
    return [own for own in holders if name_of(own.getparent()) == "r"][-1]


def _length(node: Element) -> int:
    return len(node.text or "") if name_of(node) == "t" else 1


def _is_boxed(node: Element) -> bool:
    return next(node.iterancestors("{*}txbxContent"), None) is not None


def _edge(character: Place, *, is_end: bool) -> Place:
    """What a run holds more deeply, such as a text box or an emoji, is marked whole."""
    node, offset = character
    outer = _outermost(node)
    return outer, (offset if outer is node else 0) + is_end


def anchor_of(extract: Extract, start: int, end: int) -> Anchor | None:
    """What marks no words, such as a picture, takes the nearest. None if the document has none."""
    reach = 1
    while not (extents := extract.extents(start, end)) and reach < 2 * len(extract.text):
        start, end, reach = start - reach + 1, end + reach, 2 * reach
    if not extents:
        return None
    exact = [(first, last) for first, last in extents if not _is_boxed(first[0])]
    (first, _), (_, last) = (exact or extents)[0], (exact or extents)[-1]
    return Anchor(_edge(first, is_end=False), _edge(last, is_end=True), bool(exact))


def _with_marks(node: Element, marks: list[tuple[int, Element]]) -> Iterator[Element]:
    """The node in parts, with each mark at its offset."""
    text, length, done = node.text or "", _length(node), 0
    for offset, mark in [*sorted(marks, key=lambda own: (own[0], name_of(own[1]) == _START)), (length, None)]:
        if offset > done:
            yield node if offset - done == length else set_text(made(node, "t"), text[done:offset])
        if mark is not None:
            yield mark
        done = offset


def _split(run: Element, marks: dict[Element, list[tuple[int, Element]]], ids: Iterator[int]) -> None:
    properties = [own for own in run if name_of(own) == "rPr"]
    nodes = [own for own in run if name_of(own) != "rPr"]
    parts = [part for node in nodes for part in (_with_marks(node, marks[node]) if node in marks else [node])]
    for node in nodes:
        run.remove(node)
    is_first = True
    for is_mark, group in groupby(parts, lambda part: name_of(part) in (_START, _END)):
        if is_mark:
            for mark in group:
                run.addprevious(mark)
            continue
        run.addprevious(part := run.makeelement(run.tag, run.attrib))
        part.extend([*map(deepcopy, properties), *group])
        # Each tracked change has an id of its own.
        for change in () if is_first or not properties else every(part[0], "rPrChange", "ins", "del"):
            change.set(qualified(run, "id"), str(next(ids)))
        is_first = False
    run.getparent().remove(run)


def _leave_controls(mark: Element) -> None:
    """A mark at a content control's edge goes outside it, since one of plain text cannot show a comment."""
    is_start = name_of(mark) == _START
    while name_of(mark.getparent()) == "sdtContent" and all(
        name_of(own) in (_START, _END) for own in mark.itersiblings(preceding=is_start)
    ):
        control = mark.getparent().getparent()
        (control.addprevious if is_start else control.addnext)(mark)


def _stand_ins(document: Element) -> dict[Element, Element]:
    """For each paragraph that opens a content control, the next that can hold its comments' references.

    LibreOffice 7.4 shows none of such a paragraph's text if it holds one itself.
    """
    openers = {next(every(control, "p"), None) for control in every(document, "sdtContent")}
    generated = {own for control in every(document, "sdt") if is_generated(control) for own in every(control, "p")}
    found: dict[Element, Element] = {}
    waiting: list[Element] = []
    for paragraph in every(document, "p"):
        if paragraph in openers:
            waiting.append(paragraph)
        elif waiting and paragraph not in generated and not _is_boxed(paragraph):
            found.update(dict.fromkeys(waiting, paragraph))
            waiting = []
    return found


def _refer(key: str, end: Element, stand_ins: dict[Element, Element]) -> None:
    reference = made(end, "r")
    reference.append(made(end, _REFERENCE, id=key))
    # Inside a tracked insertion or a content control, the comment would go when that does.
    while name_of(end.getparent()) != "p":
        end = end.getparent()
    if (paragraph := stand_ins.get(end.getparent())) is None:
        end.addnext(reference)
    else:
        paragraph.insert(child(paragraph, "pPr") is not None, reference)


def mark(document: Element, anchors: dict[str, Anchor], ids: Iterator[int]) -> None:
    """Each anchor is given by its comment's id."""
    marks: dict[Element, list[tuple[int, Element]]] = defaultdict(list)
    ends = {}
    for key, ((first, start), (last, end), _) in anchors.items():
        ends[key] = made(last.getparent(), _END, id=key)
        marks[first].append((start, made(first.getparent(), _START, id=key)))
        marks[last].append((end, ends[key]))
    for run in dict.fromkeys(node.getparent() for node in marks):
        _split(run, marks, ids)
    for _, own in chain.from_iterable(marks.values()):
        _leave_controls(own)
    stand_ins = _stand_ins(document)
    for key, own in ends.items():
        _refer(key, own, stand_ins)


def unmark(marks: list[Element]) -> None:
    for own in marks:
        parent = own.getparent()
        parent.remove(own)
        if name_of(parent) == "r" and all(name_of(left) == "rPr" for left in parent):
            parent.getparent().remove(parent)
