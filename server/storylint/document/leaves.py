"""Walks the Markdown parser's events, and gathers the innermost blocks with their inline pieces."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, cast

import pyromark

from storylint.document.characters import BULLETS, shadow
from storylint.document.types import Syntax

# The parser's name for it, its start and end within the leaf's source, and the text of an entity.
Piece = tuple[str, int, int, str]
Role = Literal["paragraph", "item", "quote", "cell", "header", "html", "heading", "other"]

_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
)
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
_MODULE_LINE = re.compile(r"import .*['\"];?\s|export (?:const|default|function) ")


class Leaf(NamedTuple):
    role: Role
    # Its source starts with its first line, markers and all; a cell's starts with the cell.
    start: int
    end: int
    pieces: tuple[Piece, ...]
    # The leaves of one top-level block share this number.
    group: int
    level: int = 0
    # Whether it is part of a longer run of lines, each of which is a paragraph.
    by_line: bool = False


def is_paragraph_line(line: str) -> bool:
    """Too long to be hard-wrapped, and more than a sentence."""
    return len(line) > 100 and _TWO_SENTENCES.search(line) is not None


def _events(source: str) -> Iterator[tuple[str, Any, int, int]]:
    for event, at in cast("Any", _PARSER.events_with_range(source)):
        if type(event) is str:
            yield event, None, at["start"], at["end"]
        else:
            name, value = event.popitem()
            yield name, value, at["start"], at["end"]


def _piece(name: str, value: Any, start: int, end: int) -> Piece:
    if name == "Text":
        return (name, start, end, "" if len(value) >= end - start else value)
    return (name, start, end, value if name in ("Start", "End") else "")


def _inline_pieces(source: str) -> tuple[Piece, ...]:
    """Reads HTML or indented prose as if it were one line of a paragraph."""
    line = "," + source.replace("\n", " ").replace("\r", " ")
    pieces = (_piece(name, _name(value), max(start - 1, 0), end - 1) for name, value, start, end in _events(line))
    return tuple(piece for piece in pieces if piece[3] != "Paragraph" and piece[2] > 0)


def _name(value: Any) -> Any:
    return next(iter(value)) if type(value) is dict else value


def _raw_leaf(text: str, source: str, value: Any, leaf: Leaf, syntax: Syntax) -> Leaf:
    """Code, HTML or a rule, whose lines the parser does not look into."""
    own = source[leaf.start : leaf.end].rstrip()
    start, end = source.rfind("\n", 0, leaf.start) + 1, leaf.start + len(own)
    if value == "HtmlBlock":
        # A comment that is never closed hides all that follows.
        open_comment = own.find("<!--", own.rfind("-->") + 1)
        return leaf._replace(
            role="html", end=end, pieces=_inline_pieces(own if open_comment < 0 else own[:open_comment])
        )
    is_indented = value == {"CodeBlock": "Indented"} and leaf.role != "quote"
    if is_indented and (syntax == "plaintext" or _INDENTED_PROSE.match(text, start, min(end, start + 5000))):
        return leaf._replace(start=start, end=end, pieces=_inline_pieces(source[start:end]))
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


def leaves(text: str, body: int, syntax: Syntax) -> Iterator[Leaf]:
    """The leaves of `text[body:]`, in order."""
    source = "\n" * body + shadow(text[body:], syntax)
    depths = dict.fromkeys(_CONTAINERS, 0)
    pieces: list[Piece] = []
    depth = group = base = 0
    is_raw = False
    role: Role = "paragraph"
    for name, value, start, end in _events(source):
        tag = _name(value)
        if name not in ("Start", "End", "Rule") or tag in _INLINE:
            if not is_raw and name != "TaskListMarker":
                if not pieces:
                    base = (
                        start - (source[start - 1] == "\\") if depths["TableCell"] else source.rfind("\n", 0, start) + 1
                    )
                pieces.append(_piece(name, tag, start - base, end - base))
            continue
        if pieces:
            last = base + pieces[-1][2]
            # Whole sentences above a rule are not the heading that Markdown takes them for.
            if tag == "Heading" and name == "End" and not (source[last - 1] == "." and "\n" in source[last : end - 1]):
                yield Leaf("heading", base, last, tuple(pieces), group, int(value["Heading"][1]))
            elif last - base > 1000 and role in ("paragraph", "item"):
                yield from _by_line(text, Leaf(role, base, last, tuple(pieces), group))
            else:
                yield Leaf(
                    "other" if _MODULE_LINE.match(source, base, last + 1) else role, base, last, tuple(pieces), group
                )
            pieces = []
        is_raw = name != "End" and tag in ("CodeBlock", "HtmlBlock")
        group += depth == 0
        depth += (name == "Start") - (name == "End")
        if is_raw or name == "Rule":
            yield _raw_leaf(text, source, value, Leaf(role, start, end, (), group), syntax)
        elif tag in depths:
            depths[tag] += 1 if name == "Start" else -1
            role = next((role for tag, role in _CONTAINERS.items() if depths[tag]), "paragraph")
