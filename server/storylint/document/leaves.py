"""Walks the Markdown parser's events, and gathers the innermost blocks with their inline pieces."""

import re
from collections.abc import Iterator
from typing import Any

from storylint.document.characters import BULLETS
from storylint.document.dialects.page import Page
from storylint.document.pictures import Pictures
from storylint.document.pieces import Leaf, Piece, Role, events, inline_pieces, piece_of, tag_of, with_marks
from storylint.document.types import Syntax

_INLINE = frozenset({"Emphasis", "Strong", "Strikethrough", "Link", "Image"})
# The first of these that a leaf is inside gives its role.
_CONTAINERS: dict[str, Role] = {
    "FootnoteDefinition": "other",
    "TableHead": "header",
    "TableCell": "cell",
    "BlockQuote": "quote",
    "Item": "item",
}
_INDENTED_PROSE = re.compile(
    rf"\s*(?:[{BULLETS}]|o\t|[\"“]?[A-Z][a-z’']*,?(?: [\w’',%-]+){{3}}[^\n{{}}=]*[.!?][\"”]?\s*$)", re.M
)
_TWO_SENTENCES = re.compile(r"[.!?](?<=[a-z\d].)[\"”]?\s[\"“]?[A-Z]")
_SENTENCE_END = (".", '."', ".”")


def is_paragraph_line(line: str) -> bool:
    """Too long to be hard-wrapped, and more than a sentence."""
    return len(line) > 100 and _TWO_SENTENCES.search(line) is not None


def _raw_leaf(text: str, source: str, value: Any, leaf: Leaf, syntax: Syntax) -> Leaf:
    """Code, HTML or a rule, whose lines the parser does not look into."""
    own = source[leaf.start : leaf.end].rstrip()
    start, end = source.rfind("\n", 0, leaf.start) + 1, leaf.start + len(own)
    if value == "HtmlBlock":
        # A comment that is never closed hides all that follows.
        open_comment = own.find("<!--", own.rfind("-->") + 1)
        return leaf._replace(
            role="html", end=end, pieces=inline_pieces(own if open_comment < 0 else own[:open_comment])
        )
    is_indented = value == {"CodeBlock": "Indented"} and leaf.role != "quote"
    if is_indented and (syntax == "plaintext" or _INDENTED_PROSE.match(text, start, min(end, start + 5000))):
        return leaf._replace(start=start, end=end, pieces=inline_pieces(source[start:end]))
    return leaf._replace(role="other", start=start, end=end)


def _by_line(text: str, leaf: Leaf) -> Iterator[Leaf]:
    """Markdown takes a paste from Word for one paragraph. In parts, a keystroke means reading only one part again."""
    lines = text[leaf.start : leaf.end].split("\n")
    if sum(len(line) > 200 for line in lines[:50]) < 2 or not any(map(is_paragraph_line, lines)):
        yield leaf
        return
    pieces: list[Piece] = []
    base = depth = 0
    role = leaf.role
    for name, start, end, detail in leaf.pieces:
        depth += (name == "Start") - (name == "End")
        if name in ("SoftBreak", "HardBreak") and not depth:
            part = text[leaf.start + base : leaf.start + start]
            is_whole = (
                part.rfind("[") <= part.rfind("]") and part.rfind("<") <= part.rfind("</")
                if len(part) < 5000
                else False
            )
            is_row = "\t" in part.rpartition("\n")[2].strip()
            if (
                is_whole
                and not is_row
                and part.rstrip().endswith(_SENTENCE_END)
                and not text[leaf.start + end].isspace()
            ):
                yield Leaf(role, leaf.start + base, leaf.start + start, tuple(pieces), leaf.group, by_line=True)
                pieces, base, role = [], end, "paragraph"
                continue
        pieces.append((name, start - base, end - base, detail))
    yield Leaf(role, leaf.start + base, leaf.end, tuple(pieces), leaf.group, by_line=True)


def leaves(page: Page, syntax: Syntax) -> Iterator[Leaf]:
    """In order, with what the dialects have read."""
    parsed = _parsed(page, syntax)
    return _with_dialects(page, parsed) if page.leaves or page.marks or page.pictures.cuts else parsed


def lone_leaf(text: str, source: str, syntax: Syntax) -> Leaf | None:
    """The leaf that some lines of a page make by themselves, if they make just one and it opens them."""
    found = list(_parsed(Page(Pictures(text), source), syntax))
    return found[0] if len(found) == 1 and not found[0].start else None


def _with_dialects(page: Page, parsed: Iterator[Leaf]) -> Iterator[Leaf]:
    for leaf in parsed:
        own = page.leaves.get(leaf.end)
        for each in (ready._replace(group=leaf.group) for ready in own) if own else (leaf,):
            marked = with_marks(each, page.marks) if page.marks else each
            yield page.pictures.placed_leaf(marked) if page.pictures.cuts else marked


def _is_shell(page: Page, tag: str, start: int) -> bool:
    """The parser may start a block in the indentation before its mark."""
    mark = start + len(page.source[start : start + 20]) - len(page.source[start : start + 20].lstrip())
    return tag in ("List", "Item", "BlockQuote") and mark in page.shells


def _parsed(page: Page, syntax: Syntax) -> Iterator[Leaf]:
    text, source = page.text, page.source
    depths = dict.fromkeys(_CONTAINERS, 0)
    pieces: list[Piece] = []
    depth = group = base = 0
    is_raw = False
    role: Role = "paragraph"
    for name, value, start, end in events(source):
        tag = value if type(value) is str else tag_of(value)
        if name not in ("Start", "End", "Rule") or tag in _INLINE:
            if not is_raw and name != "TaskListMarker":
                if not pieces:
                    base = (
                        start - (source[start - 1] == "\\") if depths["TableCell"] else source.rfind("\n", 0, start) + 1
                    )
                pieces.append(piece_of(name, tag, start - base, end - base))
            continue
        if pieces:
            last = base + pieces[-1][2]
            # Whole sentences above a rule are not the heading that Markdown takes them for.
            if tag == "Heading" and name == "End" and not (source[last - 1] == "." and "\n" in source[last : end - 1]):
                yield Leaf("heading", base, last, tuple(pieces), group, int(value["Heading"][1]))
            elif last - base > 1000 and role in ("paragraph", "item"):
                yield from _by_line(text, Leaf(role, base, last, tuple(pieces), group))
            else:
                yield Leaf(role, base, last, tuple(pieces), group)
            pieces = []
        if page.shells and _is_shell(page, tag, start):
            continue
        is_raw = name != "End" and tag in ("CodeBlock", "HtmlBlock")
        group += depth == 0
        depth += (name == "Start") - (name == "End")
        if is_raw or name == "Rule":
            yield _raw_leaf(text, source, value, Leaf(role, start, end, (), group), syntax)
        elif tag in depths:
            depths[tag] += 1 if name == "Start" else -1
            role = next((role for tag, role in _CONTAINERS.items() if depths[tag]), "paragraph")
