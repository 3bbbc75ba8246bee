"""Word saves a list as paragraphs, each of which opens with its bullet or number."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from storylint.document.readers.html.elements import Element
from storylint.document.readers.tree import Inline, Mark, Node, holding, words_of

_LIST_STYLE = re.compile(r"mso-list:\s*l\d+\s+level([1-9])|\bMsoList[A-Za-z]*+([2-5])?")
_MARKER = re.compile(r"\s*(?:(?P<number>\d{1,9})[.)]|(?P<count>\(?\w{1,4}[.)]|\d[\d.]{0,12})|\S) ?\u00a0\s*(?=\S)")


def _from(inline: Sequence[Inline], offset: int) -> Iterator[Inline]:
    """Without what stands before that place in the source."""
    for part in inline:
        if not isinstance(part, Mark):
            yield part.cut(sum(start < offset for start in part.starts), len(part.text))
        elif part.end > offset:
            yield part._replace(inner=list(_from(part.inner, offset)))


def as_item(element: Element, paragraph: Node) -> Node:
    """The paragraph itself, unless it is an item."""
    style = _LIST_STYLE.search(f"{element.attributes.get('style')} {element.attributes.get('class')}")
    if not style or not (found := _MARKER.match((words := words_of(paragraph.inline)).text)):
        return paragraph
    paragraph.inline = list(_from(paragraph.inline, words.starts[found.end()]))
    is_counted = bool(found["number"] or found["count"])
    item = holding("item", [paragraph])
    item.marker, item.level = f"{found['number'] or 1}." if is_counted else "-", int(style[1] or style[2] or 1) - 1
    item.has_fixed_number = is_counted
    return item


def in_lists(nodes: Sequence[Node]) -> Iterator[Node]:
    """With a list around each run of items of one depth."""
    for level, run in groupby(nodes, lambda node: node.level if node.kind == "item" else None):
        if level is None:
            yield from run
        else:
            own = holding("list", list(run))
            own.level = level
            yield own
