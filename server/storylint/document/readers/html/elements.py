"""HTML as a tree of elements that know their place in the source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser

from storylint.document.characters import COLOUR_CODE
from storylint.document.limits import too_long
from storylint.document.visible import Visible

BLOCKS = frozenset(
    "html head body main article section aside header footer nav div p h1 h2 h3 h4 h5 h6 ul ol li dl dt dd table thead "
    "tbody tfoot tr td th caption blockquote pre hr figure figcaption details summary address center form fieldset "
    "ac:layout ac:layout-section ac:layout-cell ac:rich-text-body ac:plain-text-body ac:task-list ac:task".split()
)
_VOID = frozenset("area base br col embed hr img input link meta source track wbr".split())
# What a start tag closes, where its end tag is left out, and what shields that from it.
_CLOSES = {
    "li": ({"li"}, {"ul", "ol"}),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl"})),
    **dict.fromkeys(("td", "th"), ({"td", "th"}, {"table"})),
    "tr": ({"tr"}, {"table"}),
    **dict.fromkeys(("tbody", "tfoot"), ({"thead", "tbody"}, {"table"})),
    "body": ({"head"}, set[str]()),
}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "head"}
MAX_TAGS = 150_000
_DEEPEST = 100
_ENTITY = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,6};?|[a-zA-Z][a-zA-Z0-9]{1,31};|nbsp|amp)")
# The parser raises on Word's `<![if ...]>`, and a number of thousands of digits is too long for Python to read.
_UNPARSED = re.compile(r"(?<=<!)\[(?!CDATA\[)|(?<=&)#(?=[0-9]{9})")


@dataclass(slots=True, eq=False)
class Element:
    """Text has the tag `#text`, and a comment `#comment`."""

    tag: str
    start: int
    end: int
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element"] = field(default_factory=list)
    # Where its start tag ends.
    inner: int = 0
    is_block: bool = False

    @property
    def names(self) -> set[str]:
        """As a style sheet selects it."""
        classes = self.attributes.get("class", "").split()
        return {self.tag, *(f".{name}" for name in classes), f"#{self.attributes.get('id')}"}

    def walk(self) -> Iterator["Element"]:
        waiting = [self]
        while waiting:
            yield (element := waiting.pop())
            waiting += reversed(element.children)


def decoded(text: str, start: int, end: int) -> Visible:
    words = Visible.of(text[start:end], start, end)
    words = words.replace(COLOUR_CODE.finditer(words.text), lambda _: "")
    return words.replace(_ENTITY.finditer(words.text), lambda found: unescape(found[0]))


class _Builder(HTMLParser):
    def __init__(self, text: str, start: int) -> None:
        super().__init__()
        self.text = text
        self.line_starts = [start, *(found.end() for found in re.compile("\n").finditer(text, start))]
        self.open = [Element("#root", start, len(text), is_block=True)]
        # What ends where the next thing starts.
        self.unended: Element | None = None

    def _here(self) -> int:
        line, column = self.getpos()
        at = min(self.line_starts[line - 1] + column, len(self.text))
        if self.unended:
            self.unended.end, self.unended = at, None
        return at

    def _add(self, tag: str) -> Element:
        at = self._here()
        element = self.unended = Element(tag, at, at)
        self.open[-1].children.append(element)
        return element

    def close_from(self, depth: int, at: int) -> None:
        for element in reversed(self.open[depth:]):
            element.end = (
                element.start + len(self.text[element.start : at].rstrip()) if self.text[at - 1].isspace() else at
            )
            element.is_block |= any(child.is_block for child in element.children)
        del self.open[depth:]

    def _depth_of(self, tags: set[str], shields: set[str] | frozenset[str]) -> int:
        for depth in range(len(self.open) - 1, 0, -1):
            if (tag := self.open[depth].tag) in tags or tag in shields:
                return depth if tag in tags else 0
        return 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_startendtag(tag, attrs)
        if tag not in _VOID and (len(self.open) < _DEEPEST or tag in self.CDATA_CONTENT_ELEMENTS):
            self.open.append(self.open[-1].children[-1])

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        at = self._here()
        for rule in ([(_PARAGRAPHS, BLOCKS)] if tag in BLOCKS else []) + ([_CLOSES[tag]] if tag in _CLOSES else []):
            if depth := self._depth_of(*rule):
                self.close_from(depth, at)
        end = at + len(self.get_starttag_text() or "")
        attributes = {name: value or "" for name, value in attrs}
        self.open[-1].children.append(Element(tag, at, end, attributes, [], end, tag in BLOCKS))

    def handle_endtag(self, tag: str) -> None:
        at = self._here()
        if depth := self._depth_of({tag}, BLOCKS if tag not in BLOCKS and ":" not in tag else set()):
            self.unended = self.open[depth]
            self.close_from(depth, at)

    def handle_data(self, data: str) -> None:
        self._add("#text")

    def handle_comment(self, data: str) -> None:
        self._add("#comment")

    def handle_decl(self, decl: str) -> None:
        self._add("#declaration")

    def handle_pi(self, data: str) -> None:
        self._add("#declaration")

    def unknown_decl(self, data: str) -> None:
        self._add("#data")


def elements_of(text: str, start: int) -> Element:
    # The limit on lines holds no page back, since all of it may be one line.
    if text.count("<") > MAX_TAGS:
        raise too_long(MAX_TAGS, "tags")
    builder = _Builder(text, start)
    root = builder.open[0]
    # The last tag makes the parser hand over the text before it. `close` would too, but in quadratic time.
    builder.feed(_UNPARSED.sub("?", text[start:]) + "</end>")
    builder.close_from(1, len(text))
    return root
