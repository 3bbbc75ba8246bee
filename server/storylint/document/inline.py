"""Separates a leaf's words from its markup."""

import re
from dataclasses import dataclass, field

from storylint.document.characters import tidy
from storylint.document.pieces import Piece
from storylint.document.types import Directive
from storylint.document.visible import HARD_BREAK, WALL, Visible

_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_BLOCK_TAG = re.compile(
    "p|div|section|article|aside|header|footer|main|nav|blockquote|figure|figcaption|details|summary|center|address"
    "|[uod]l|li|d[td]|table|caption|t(?:head|body|foot|[rdh])|h[1-6r]|pre|script|style|iframe|video|audio|svg"
)
_INLINE_TAG = re.compile("[abiqsu]|em|strong|span|su[bp]|small|mark|abbr|cite|del|ins|code|kbd|tt|samp|font|img|w?br")
_COMPONENT = re.compile(r"</|<[A-Z][a-z][\w.]*>|.*(?:=|/>)", re.DOTALL)
_HIDDEN = frozenset({"Image", "pre", "script", "style", "svg", "sup", "th", "Strikethrough", "s", "del", "strike"})
_CODE = frozenset({"code", "kbd", "tt", "samp"})
_BOLD = frozenset({"Strong", "b", "strong"})
_ITALIC = frozenset({"Emphasis", "i", "em"})
_SLOT = re.compile(r"<\w+ (?:of|to|the|an?|for|and|here|name|title)\b[^=]*>")
_DIRECTIVE = re.compile(r"<!--\s*storylint-(disable|enable)(?=\s|-->)(.*)-->", re.DOTALL)


@dataclass(slots=True)
class Markup:
    """What surrounds the words. Offsets are into the leaf's source."""

    # From just after each opening mark to its start, and from each closing mark to just after it.
    openers: dict[int, int] = field(default_factory=dict)
    closers: dict[int, int] = field(default_factory=dict)
    # Stretches that must stay whole, marks included.
    spans: list[tuple[int, int]] = field(default_factory=list)
    bold: set[tuple[int, int]] = field(default_factory=set)
    italic: list[tuple[int, int]] = field(default_factory=list)
    # The level of each HTML heading, by where its tag starts.
    heading_levels: dict[int, int] = field(default_factory=dict)
    directives: list[Directive] = field(default_factory=list)
    # Where the first line of a grid table's cell ends, if it has more. The next cell starts before the second.
    wraps_at: int | None = None

    def around(self, words: Visible) -> tuple[int, int]:
        """The extent of these words with the marks that touch them."""
        start, end = words.starts[0], words.ends[-1]
        while self.openers.get(start, start) < start:
            start = self.openers[start]
        while self.closers.get(end, end) > end:
            end = self.closers[end]
        return start, end


def is_inline_tag(name: str) -> bool:
    return _INLINE_TAG.fullmatch(name) is not None


def is_read_as_words(html: str) -> bool:
    """`<name>` is something that the writer means us to read."""
    tag = _TAG.match(html)
    name = tag[2].lower() if tag else ""
    return bool(_SLOT.fullmatch(html)) or not (
        _BLOCK_TAG.fullmatch(name) or is_inline_tag(name) or _COMPONENT.match(html)
    )


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = tidy(source)
        self.markup = Markup()
        self.parts: list[Visible] = []
        self.open: dict[str, list[int]] = {}
        self.hidden = self.code = 0

    def add(self, text: str, start: int, end: int, *, verbatim: bool = False) -> None:
        if not self.hidden:
            self.parts.append(Visible.of(text, start, end, verbatim=verbatim or self.code > 0))

    def enter(self, name: str, start: int, end: int) -> None:
        self.markup.openers[end] = start
        self.open.setdefault(name, []).append(start)
        self.hidden += name in _HIDDEN
        self.code += name in _CODE

    def leave(self, name: str, start: int, end: int) -> None:
        self.markup.closers[start] = end
        if self.open.get(name):
            opened = self.open[name].pop()
            self.markup.spans.append((opened, end))
            self.hidden -= name in _HIDDEN
            self.code -= name in _CODE
            if name in _HIDDEN:
                self.markup.closers[opened] = end
            if name in _BOLD:
                self.markup.bold.add((opened, end))
            if name in _ITALIC:
                self.markup.italic.append((opened, end))

    def read_text(self, start: int, end: int, entity: str) -> None:
        if self.source[start - 1 : start] == "\\":
            self.markup.openers[start] = start - 1
        is_entity = entity and self.source.startswith("&", start)
        self.add(tidy(entity) if is_entity else self.source[start:end], start, end)

    def read_code(self, start: int, end: int) -> None:
        code = self.source[start:end]
        inner = code.strip("`").strip()
        first = start + len(code) - len(code.lstrip("`").lstrip())
        self.markup.openers[first], self.markup.closers[first + len(inner)] = start, end
        for line in re.finditer(r"(\n[ >]*)|[^\n]+", inner):
            self.add(" " if line[1] else line[0], first + line.start(), first + line.end(), verbatim=True)

    def read_hidden(self, start: int, end: int) -> None:
        """A dialect's mark goes with the words that it follows, or else with those that follow it."""
        if self.parts and not self.parts[-1].text[-1:].isspace():
            self.markup.closers[start] = end
        else:
            self.markup.openers[end + self.source.startswith(" ", end)] = start

    def read_html(self, start: int, end: int) -> None:
        html = self.source[start:end]
        tag = _TAG.match(html)
        if tag is None:
            if found := _DIRECTIVE.match(html):
                rules = tuple(re.findall(r"[^\s,>]+", found[2]))
                self.markup.directives.append(Directive(start, end, found[1] == "enable", rules))
            return
        name = tag[2].lower()
        if is_read_as_words(html):
            self.add(html, start, end)
            return
        if name == "br":
            self.add(HARD_BREAK, start, end)
        elif _BLOCK_TAG.fullmatch(name):
            self.parts.append(Visible.of(WALL, start, end))
        if tag[1]:
            self.leave(name, start, end)
        elif name in ("br", "img") or html.endswith("/>"):
            self.markup.spans.append((start, end))
        else:
            self.enter(name, start, end)
            if re.fullmatch("h[1-6]", name):
                self.markup.heading_levels[start] = int(name[1])


def _style(name: str, mark: str) -> str:
    """One tilde on each side is more often a subscript than words struck out."""
    return "sub" if name == "Strikethrough" and "~~" not in mark else name


def read_inline(source: str, pieces: tuple[Piece, ...]) -> tuple[Visible, Markup]:
    reader = _Reader(source)
    done = 0
    for index, (kind, start, end, detail) in enumerate(pieces):
        if kind == "Text":
            reader.read_text(start, end, detail)
        elif kind == "Code":
            reader.read_code(start, end)
        elif kind == "InlineHtml":
            reader.read_html(start, end)
        elif kind == "Start":
            end = pieces[index + 1][1]
            reader.enter(_style(detail, source[start:end]), start, end)
        elif kind == "End":
            reader.leave(_style(detail, source[done:end]), done, end)
        elif kind == "Hidden":
            reader.read_hidden(start, end)
        elif kind == "Verbatim":
            reader.add(reader.source[start:end], start, end, verbatim=True)
        elif kind == "Wrap":
            reader.add(" ", start, start + 1)
            reader.markup.wraps_at = reader.markup.wraps_at or start
        elif kind in ("SoftBreak", "HardBreak"):
            reader.add("\n" if kind == "SoftBreak" else HARD_BREAK, start, end)
        elif kind != "Apart":
            # A footnote mark or a formula goes with the words that it touches.
            reader.markup.closers[start] = end
            if kind == "InlineMath":
                reader.markup.openers[end + 1] = start
        done = end
    return Visible.join(reader.parts).normalised(), reader.markup
