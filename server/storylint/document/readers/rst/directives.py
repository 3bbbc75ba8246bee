"""What the directives of Docutils and Sphinx hold."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import unescape
from typing import Protocol

from storylint.document.readers.rst import tables
from storylint.document.readers.source import Line, joined, trimmed
from storylint.document.readers.tree import Inline, Kind, Mark, Node, stripped
from storylint.document.visible import Visible

_OPTION = re.compile(r":([\w -]{1,40}):(?:\s+|$)")
_TARGET = re.compile(r"\.\. (_[^:]+): +(\S+)")
_SUBSTITUTION = re.compile(r"\.\. \|([^|]+)\| +([\w-]+):: *(.*)")
_CODE_POINT = re.compile(r"(?:U\+|0?x|\\u)([0-9a-fA-F]{2,6})\b")
_CODE = frozenset(
    "code code-block sourcecode parsed-literal doctest testcode testoutput ipython prompt console".split()
)
# Settings and marks, of which nothing is shown where they stand.
_UNSEEN = frozenset(
    "contents index meta title header footer sectnum role default-role default-domain highlight tabularcolumns "
    "sectionauthor moduleauthor codeauthor module currentmodule program tags".split()
)
_QUOTES = ("epigraph", "pull-quote", "highlights")
# Their prose may start on the directive's own line.
_ADMONITIONS = frozenset("note warning tip hint important caution attention danger error seealso".split())
# Their first line is a title or a condition. Any directive that is not listed may hold anything, and is not read.
_TITLED = frozenset(
    "admonition topic sidebar container compound only ifconfig dropdown collapse toggle card grid grid-item "
    "grid-item-card tab tabs tab-set tab-item group-tab margin post update versionadded versionchanged deprecated "
    "glossary hlist class rst-class".split()
)


class Blocks(Protocol):
    fields: dict[str, Visible]

    def phrase(self, lines: Sequence[Line]) -> list[Inline]: ...
    def read(self, lines: Sequence[Line]) -> list[Node]: ...
    def hanging(self, first: Line, rest: Sequence[Line]) -> list[Node]: ...
    def table(self, rows: Iterable[tables.Row], start: int, end: int) -> Node: ...


def names_in(lines: Sequence[Line]) -> dict[str, str]:
    """The address of each `_target`, and the words of each substitution, of which a picture has none."""
    names = {}
    for line in lines:
        if found := _TARGET.fullmatch(line.text):
            names[found[1].lower().replace("`", "")] = found[2]
        elif (found := _SUBSTITUTION.fullmatch(line.text)) and len(found[3]) <= 80:
            name, kind, value = found.groups()
            if kind == "unicode":
                names[name] = "".join(unescape(f"&#x{code};") for code in _CODE_POINT.findall(value))
            elif kind != "replace":
                names[name] = ""
            elif not re.search(r"[`*|\\]", value):
                names[name] = value
    return names


class Directive:
    def __init__(self, blocks: Blocks, name: str, first: Line, rest: Sequence[Line], start: int, end: int) -> None:
        self.blocks, self.name, self.first, self.start, self.end = blocks, name, first, start, end
        blank = next((index for index, line in enumerate(rest) if not line.text), len(rest))
        opening = next((index for index in range(blank) if _OPTION.match(rest[index].text)), blank)
        self.options: dict[str, list[Line]] = {}
        value: list[Line] = []
        for line in rest[opening:blank]:
            if found := _OPTION.match(line.text):
                value = self.options[found[1]] = [line.cut(found.end())]
            else:
                value.append(line)
        self.body = [*rest[:opening], *rest[blank:]]

    def _holding(self, kind: Kind, children: list[Node]) -> Node:
        return Node(kind, self.start, self.end, children)

    def node(self) -> Node:
        name, blocks = self.name, self.blocks
        if name in _CODE:
            return Node("code", self.start, self.end, inline=[joined(trimmed(self.body))])
        if name in _ADMONITIONS:
            return self._holding("container", blocks.hanging(self.first, self.body))
        if name in _QUOTES:
            return self._holding("quote", blocks.hanging(self.first, self.body))
        if name in _TITLED or name == "table":
            return self._holding("bound" if name == "table" else "container", blocks.read(self.body))
        if name in ("list-table", "csv-table"):
            return self._list_table() if name == "list-table" else self._csv_table()
        if name == "rubric" and self.first.text == "Footnotes":
            return self._holding("hidden", [])
        if name in ("rubric", "todo"):
            return self._holding("bound", self._rubric() if name == "rubric" else self._prompt())
        if name == "meta":
            blocks.fields.update({key: joined(value) for key, value in self.options.items()})
        return self._holding("hidden" if name in _UNSEEN else "picture", [])

    def _rubric(self) -> list[Node]:
        title = Mark("bold", self.first.start, self.first.end, self.blocks.phrase([self.first]))
        return [Node("paragraph", self.start, self.end, inline=[title])]

    def _prompt(self) -> list[Node]:
        words = stripped(joined([line for line in (self.first, *self.body) if line.text]))
        inline = [Visible.of("[TODO: ", self.start, self.start), words, Visible.of("]", self.end, self.end)]
        return [Node("paragraph", self.start, self.end, inline=inline)]

    def _header_rows(self) -> int:
        count = joined(self.options.get("header-rows", ())).text.strip()
        return int(count) if re.fullmatch("[0-9]{1,3}", count) else 0

    def _list_table(self) -> Node:
        table, headers = self._holding("table", []), self._header_rows()
        for rows in self.blocks.read(self.body):
            for item in rows.children if rows.kind == "list" else ():
                cells = [cell for own in item.children if own.kind == "list" for cell in own.children]
                row = Node("header" if len(table.children) < headers else "row", item.start, item.end)
                row.children = [Node("cell", cell.start, cell.end, cell.children) for cell in cells]
                table.children.append(row)
        return table

    def _csv_table(self) -> Node:
        lines, headers = [line for line in self.body if line.text], self._header_rows()
        rows = [tables.csv_row(line, is_header=True) for line in self.options.get("header", ())[:1] if line.text]
        rows += [tables.csv_row(line, is_header=index < headers) for index, line in enumerate(lines)]
        return replace(self.blocks.table(rows, self.start, self.end), is_drawn=False)
