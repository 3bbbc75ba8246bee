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
_CONTAINERS = ("FootnoteDefinition", "TableHead", "TableCell", "BlockQuote", "Item")
_ROLES: tuple[Role, ...] = ("other", "header", "cell", "quote", "item")
_INDENTED_PROSE = re.compile(
    rf"\s*(?:[{BULLETS}]|o\t|[\"“]?[A-Z][a-z’']*,?(?: [\w’',%-]+){{3}}[^\n{{}}=]*[.!?][\"”]?\s*$)", re.M
)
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


def _events(source: str) -> Iterator[tuple[str, Any, int, int]]:
    for event, at in cast("Any", _PARSER.events_with_range(source)):
        if type(event) is str:
            yield event, None, at["start"], at["end"]
        else:
            name, value = event.popitem()
            yield name, value, at["start"], at["end"]


def _tag(value: Any) -> str:
    return value if type(value) is str else cast("str", next(iter(value)))


def _piece(name: str, value: Any, start: int, end: int) -> Piece:
    if name == "Text":
        return (name, start, end, "" if len(value) >= end - start else value)
    return (name, start, end, _tag(value) if name in ("Start", "End") else "")


def _inline_pieces(source: str) -> tuple[Piece, ...]:
    """Reads HTML or indented prose as if it were one line of a paragraph."""
    line = "," + source.replace("\n", " ").replace("\r", " ")
    pieces = (_piece(name, value, max(start - 1, 0), end - 1) for name, value, start, end in _events(line))
    return tuple(piece for piece in pieces if piece[3] != "Paragraph" and piece[2] > 0)


def leaves(text: str, body: int, syntax: Syntax) -> Iterator[Leaf]:
    """The leaves of `text[body:]`, in order."""
    source = "\n" * body + shadow(text[body:], syntax)
    depths = dict.fromkeys(_CONTAINERS, 0)
    pieces: list[Piece] = []
    depth = group = base = 0
    raw = False
    role: Role = "paragraph"
    for name, value, start, end in _events(source):
        tag = _tag(value) if name in ("Start", "End") else None
        if name != "Rule" and (tag is None or tag in _INLINE):
            if not raw and name != "TaskListMarker":
                if not pieces:
                    base = (
                        start - (source[start - 1] == "\\") if depths["TableCell"] else source.rfind("\n", 0, start) + 1
                    )
                pieces.append(_piece(name, value, start - base, end - base))
            continue
        if pieces:
            last = base + pieces[-1][2]
            # Whole sentences above a rule are not the heading that Markdown takes them for.
            if tag == "Heading" and name == "End" and not (source[last - 1] == "." and "\n" in source[last : end - 1]):
                yield Leaf("heading", base, last, tuple(pieces), group, int(value["Heading"][1]))
            else:
                yield Leaf("other" if _MODULE_LINE.match(source, base) else role, base, last, tuple(pieces), group)
            pieces = []
        if name == "End":
            depth -= 1
            raw = False
        else:
            group += depth == 0
            depth += name == "Start"
            raw = tag in ("CodeBlock", "HtmlBlock")
            if raw or name == "Rule":
                base = source.rfind("\n", 0, start) + 1
                end = start + len(source[start:end].rstrip())
                indented = value == {"CodeBlock": "Indented"} and role != "quote"
                if indented and (syntax == "plaintext" or _INDENTED_PROSE.match(text, base, min(end, base + 5000))):
                    yield Leaf(role, base, end, _inline_pieces(source[base:end]), group)
                elif tag == "HtmlBlock":
                    yield Leaf("html", start, end, _inline_pieces(_before_open_comment(source[start:end])), group)
                else:
                    yield Leaf("other", base, end, (), group)
        if tag in depths:
            depths[tag] += 1 if name == "Start" else -1
            role = next((role for role, tag in zip(_ROLES, _CONTAINERS, strict=True) if depths[tag]), "paragraph")


def _before_open_comment(html: str) -> str:
    """A comment that is never closed hides all that follows."""
    at = html.find("<!--", html.rfind("-->") + 1)
    return html if at < 0 else html[:at]
