"""The story in an HTML page."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from storylint.document.readers.html import exports
from storylint.document.readers.html.elements import Element, decoded, elements_of
from storylint.document.readers.html.looks import Looks
from storylint.document.readers.html.tables import is_layout, table_of
from storylint.document.readers.html.typed_lists import as_item, in_lists
from storylint.document.readers.tree import (
    Inline,
    Kind,
    Mark,
    Node,
    Page,
    comment,
    holding,
    marks_of,
    stripped,
    words_of,
)
from storylint.document.visible import Visible

_KINDS: dict[str, Kind] = {"blockquote": "quote", "hr": "rule"}
_LISTS = ("ul", "ol", "ac:task-list")
_HEADING = re.compile("h([1-6])")
_CONTENT = re.compile(r"""\scontent\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*))""", re.IGNORECASE)
_SPACE = re.compile(r"[\r\n]")


class _Story:
    def __init__(self, text: str, root: Element) -> None:
        self.text, self.looks = text, Looks(text, root)
        # Under a title of the page's own, the highest heading is a section.
        headings = [own for own in root.walk() if own.tag == "h1" or exports.is_title(own)]
        self.title = next(filter(exports.is_title, headings), None)
        self.shift = int(self.title is not None and len(headings) > 1)

    def _shown(self, parent: Element) -> list[Element]:
        return [c for c in parent.children if not (exports.is_furniture(c, parent) or self.looks.is_unseen(c))]

    def inline(self, elements: Sequence[Element], *, keeps_lines: bool = False) -> Iterator[Inline]:
        for element in elements:
            start, end = element.start, element.end
            if element.tag == "#text":
                words = decoded(self.text, start, end)
                flat = words.text if keeps_lines else _SPACE.sub(" ", words.text)
                yield Visible(flat, flat, words.starts, words.ends)
            elif element.tag == "#data":
                yield Visible.of(self.text[start + len("<![CDATA[") : end - 3], start + len("<![CDATA["), end - 3)
            elif element.tag == "#comment":
                yield from comment(decoded(self.text, min(start + 4, end), end), start, end).inline
            else:
                yield self._mark(element, keeps_lines)

    def _mark(self, element: Element, keeps_lines: bool) -> Mark:
        start, end, styles = element.start, element.end, self.looks.styles_of(element)
        is_opaque = "note" in styles or "image" in styles
        inner = [] if is_opaque else list(self.inline(self._shown(element), keeps_lines=keeps_lines))
        if not inner and (stand_in := element.attributes.get("datetime") or "@someone" * (element.tag == "ri:user")):
            inner = [Visible.of(stand_in, start, end)]
        if element.tag == "a" and "href" in element.attributes:
            inner = [Mark("link", start, end, inner, element.attributes["href"])]
        mark = Mark(styles[0] if styles else "plain", start, end, inner)
        for style in styles[1:]:
            mark = Mark(style, start, end, [mark])
        return mark

    def blocks(self, parent: Element) -> list[Node]:
        nodes: list[Node] = []
        for is_block, run in groupby(self._shown(parent), lambda child: child.is_block):
            if is_block:
                nodes += map(self._block, run)
            elif loose := self._loose_text(list(run)):
                nodes.append(loose)
        return list(in_lists(nodes))

    def _loose_text(self, elements: list[Element]) -> Node | None:
        """Words that no paragraph of their own is around."""
        inline = list(self.inline(elements))
        if not words_of(inline).text.strip() and not any(m.style in ("image", "comment") for m in marks_of(inline)):
            return None
        source = self.text[elements[0].start : elements[-1].end]
        start = elements[0].start + len(source) - len(source.lstrip())
        return Node("paragraph", start, start + len(source.strip()), inline=inline)

    def _block(self, element: Element) -> Node:
        node = Node(_KINDS.get(element.tag, "wrapper"), element.start, element.end)
        if element is self.title or _HEADING.fullmatch(element.tag):
            return self._heading(element)
        if element.tag in ("pre", "ac:plain-text-body"):
            node.kind, node.inline = "code", list(self.inline(element.children, keeps_lines=True))
        elif element.tag == "p" and not any(child.is_block for child in element.children):
            node.kind, node.inline = "paragraph", list(self.inline(self._shown(element)))
            return holding("quote", [node]) if exports.is_quotation(element) else as_item(element, node)
        elif element.tag in _LISTS:
            node.kind, node.level, node.children = "list", exports.list_level(element), list(self._items(element))
        elif element.tag == "table" and not is_layout(element):
            return table_of(element, self.blocks)
        else:
            node.kind = "container" if exports.is_container(element) else node.kind
            node.children = self.blocks(element)
        return node

    def _heading(self, element: Element) -> Node:
        inline = list(self.inline(self._shown(element)))
        words = words_of(inline)
        if start := exports.space_name_end(element, words.text):
            inline = [words.cut(start, len(words.text))]
        level = 1 if element is self.title else int(element.tag[1]) + self.shift
        return Node("heading", element.start, element.end, inline=inline, level=level)

    def _items(self, parent: Element) -> Iterator[Node]:
        first = parent.attributes.get("start", "")
        number = int(first) if re.fullmatch("[0-9]{1,6}", first) else 1
        for element in self._shown(parent):
            if element.tag in _LISTS:
                yield self._block(element)
            elif element.tag != "#text" or self.text[element.start : element.end].strip():
                own = self.blocks(element) if element.is_block else list(filter(None, [self._loose_text([element])]))
                marker = (f"{number}." if parent.tag == "ol" else "-") + exports.tick_box(element, parent, self.text)
                yield Node("item", element.start, element.end, own, marker=marker)
                number += bool(own)


def _fields(text: str, root: Element) -> Iterator[tuple[str, Visible]]:
    for element in root.walk():
        if element.tag == "meta" and (found := _CONTENT.search(text, element.start, element.end)):
            yield element.attributes.get("name", "").lower(), stripped(decoded(text, *found.span(found.lastindex or 0)))


def _without_surroundings(nodes: list[Node], main: Element) -> list[Node]:
    """Of all that is outside the page's main part, only a title above it and a comment to Storylint count."""
    kept = []
    for node in nodes:
        is_comment = any(mark.style == "comment" for mark in marks_of(node.inline))
        is_title = node.kind == "heading" and node.level == 1 and node.end <= main.start
        if not (is_comment or is_title or main.start <= node.start < main.end):
            node.children = _without_surroundings(node.children, main)
            if not node.children:
                continue
        kept.append(node)
    return kept


def read(text: str, start: int) -> Page:
    root = elements_of(text, start)
    nodes = _Story(text, root).blocks(root)
    if main := next(filter(exports.is_main, root.walk()), None):
        nodes = _without_surroundings(nodes, main)
    openers = {own.tag: own.inner or own.end for own in reversed(list(root.walk()))}
    head = openers.get("head") or openers.get("html") or openers.get("#declaration") or start
    return Page(Node("wrapper", start, len(text), nodes), dict(_fields(text, root)), head)
