"""AsciiDoc's lists, whose depth is told by their markers and not by indentation."""

import re
from collections.abc import Sequence
from typing import Protocol

from storylint.document.readers.source import Line
from storylint.document.readers.tree import MAX_DEPTH, Inline, Mark, Node, holding
from storylint.document.visible import Visible

_ITEM = re.compile(
    r"(?P<marker>\*{1,9}|[-•]|\.{1,9}|(?P<number>[0-9]{1,9})\.|[a-z]\.|<[0-9.]{1,2}>)\s+"
    r"(?:\[(?P<box>[ x*])\]\s+)?(?=\S)"
    r"|(?!//)(?P<term>[^:;\s](?:[^:;]|:(?!:)){0,200}+)(?P<colons>:{2,4}|;;)(?:\s+|$)"
)


class Blocks(Protocol):
    depth: int

    def phrase(self, lines: Sequence[Line]) -> list[Inline]: ...
    def block(self, lines: Sequence[Line], at: int) -> tuple[Node, int]: ...
    def text_end(self, lines: Sequence[Line], at: int, *, in_list: bool) -> int: ...


def item_at(line: Line) -> re.Match[str] | None:
    return _ITEM.match(line.text)


def _family(found: re.Match[str]) -> str:
    """Items of one family are of one depth."""
    return found["colons"] or re.sub("[a-z]", "a", re.sub("[0-9]+", "1", found["marker"]))


def _next_filled(lines: Sequence[Line], at: int) -> int:
    return next((index for index in range(at, len(lines)) if lines[index].text), len(lines))


def _item(blocks: Blocks, lines: Sequence[Line], at: int, found: re.Match[str], count: int) -> tuple[Node, int]:
    line, end = lines[at], blocks.text_end(lines, at + 1, in_list=True)
    # A term's description may stand below a blank line.
    is_bare = found["term"] and end == at + 1 and found.end() == len(line.text)
    if is_bare and (below := _next_filled(lines, end)) < len(lines) and lines[below].text[0].isalnum():
        stop = blocks.text_end(lines, below, in_list=True)
        end = stop if stop > below else end
    own = [part for part in (line.cut(found.end()), *lines[at + 1 : end]) if part.text]
    last = lines[end - 1].end
    text = Node("paragraph", own[0].start if own else last, last, inline=blocks.phrase(own))
    if found["term"]:
        term = line.cut(0, found.end("term"))
        colon, after = Visible.of(":", term.end, term.end + 1), line.start + found.end("colons")
        label = Mark("bold", line.start, after, [*blocks.phrase([term]), colon])
        text.start, text.inline = line.start, [label, Visible.of(" ", after, after), *text.inline]
        return Node("item", line.start, last, [holding("bound", [text])]), end
    marker = "-" if found["marker"][0] in "*-•" else f"{found['number'] or count}."
    box = f" [{found['box'].replace('*', 'x')}]" if found["box"] else ""
    return Node("item", line.start, last, [text], marker=marker + box), end


def read_list(blocks: Blocks, lines: Sequence[Line], at: int, above: tuple[str, ...] = ()) -> tuple[Node, int]:
    """`above` are the families of the lists that it is in."""
    items: list[Node] = []
    family, end = "", at
    blocks.depth += 1
    while at < len(lines):
        found = item_at(lines[at])
        if found and family in ("", _family(found)):
            item, end = _item(blocks, lines, at, found, len(items) + 1)
            items.append(item)
            family = _family(found)
        elif blocks.depth > MAX_DEPTH:
            break
        elif found and _family(found) not in above:
            part, end = read_list(blocks, lines, at, (*above, family))
            items[-1].children.append(part)
        elif lines[at].text == "+" and (below := _next_filled(lines, at + 1)) < len(lines):
            part, end = blocks.block(lines, below)
            items[-1].children.append(Node("bound", lines[at].start, part.end, [part]))
        else:
            break
        items[-1].end = lines[end - 1].end
        at = _next_filled(lines, end)
    blocks.depth -= 1
    return holding("list", items), end
