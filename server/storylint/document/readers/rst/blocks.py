"""reStructuredText's blocks. Docutils gives no columns, and lines for only some of them, so they are read here."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from storylint.document.readers.rst import tables
from storylint.document.readers.rst.directives import Directive, names_in
from storylint.document.readers.rst.inline import Phrase
from storylint.document.readers.source import Line, joined, lines_of, trimmed
from storylint.document.readers.tree import MAX_DEPTH, Inline, Kind, Mark, Node, Page, comment, holding
from storylint.document.visible import Visible

ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*+")
_ITEM = re.compile(r"(?:[-*+•‣⁃]|\(?(?P<number>\d{1,9}|#|[a-z]|[ivx]{2,5})[.)]|[A-Z]\))(?:\s+|$)")
_FIELD = re.compile(r":([^\s:`](?:[^:`]|:(?=[^\s`])){0,80}+):(?:\s+|$)")
_EXPLICIT = re.compile(r"(?:\.\.|__)(?:\s+|$)")
_DIRECTIVE = re.compile(r"\.\.\s+([\w.+-]++(?::[\w.+-]++)*+) ?::(?:\s+|$)")
_NOTE = re.compile(r"\.\.\s+\[[^\s\]]++\]\s")
# A program's option, with its description beside it.
_OPTION = re.compile(r"--?\w.{0,60}?  ")
_SETTING = re.compile(r"\.\.\s+storylint:\s")
_LABEL = re.compile(r"\.\. _[^:]+:|\.\. (?:rst-)?class::.*|\.\. index::.*")

# A block, and the index of the line after it.
_Read = tuple[Node, int]


def _indented_end(lines: Sequence[Line], at: int, column: int) -> int:
    """The end of the lines from `at` on that lie to the right of the column."""
    end = at
    for index in range(at, len(lines)):
        if lines[index].text:
            if lines[index].column <= column:
                break
            end = index + 1
    return end


def _run_end(lines: Sequence[Line], at: int, openers: str | tuple[str, ...] = "") -> int:
    return next(
        (i for i in range(at, len(lines)) if not (lines[i].text and lines[i].text.startswith(openers))), len(lines)
    )


class Blocks:
    def __init__(self, text: str, lines: Sequence[Line]) -> None:
        self.text, self.names = text, names_in(lines)
        self.fields: dict[str, Visible] = {}
        self.styles: list[tuple[str, bool]] = []
        self.depth = 0
        self.has_prose = False

    def phrase(self, lines: Sequence[Line]) -> list[Inline]:
        return Phrase(joined(lines), self.names).read()

    def read(self, lines: Sequence[Line]) -> list[Node]:
        if not (lines := trimmed(lines)):
            return []
        if self.depth > MAX_DEPTH:
            return [Node("paragraph", lines[0].start, lines[-1].end, inline=self.phrase(lines))]
        self.depth += 1
        margin = min(line.column for line in lines if line.text)
        nodes: list[Node] = []
        at, label = 0, None
        while at < len(lines):
            if not (line := lines[at]).text:
                at += 1
                continue
            node, at = self._quote(lines, at, margin) if line.column > margin else self._block(lines, at)
            if _LABEL.fullmatch(line.text):
                label = label or node
                continue
            # A label names the block below it.
            if label:
                node = node if node.kind == "heading" else holding("bound", [node])
                node.start, label = label.start, None
            nodes.append(node)
        self.depth -= 1
        return nodes

    def hanging(self, first: Line, rest: Sequence[Line]) -> list[Node]:
        """A body that starts after a marker, and goes on at any indentation."""
        margin = min((line.column for line in rest if line.text), default=first.column)
        return self.read([first._replace(column=margin), *rest])

    def table(self, rows: Iterable[tables.Row], start: int, end: int) -> Node:
        table = Node("table", start, end, is_drawn=True)
        for lines, cells, is_header in rows:
            row = Node("header" if is_header else "row", lines[0].start, lines[-1].end)
            for blocks in map(self.read, cells):
                row.children.append(holding("cell", blocks) if blocks else Node("cell", row.start, row.start))
            table.children.append(row)
        return table

    def _block(self, lines: Sequence[Line], at: int) -> _Read:
        line = lines[at]
        if _EXPLICIT.match(line.text):
            return self._explicit(lines, at)
        if tables.GRID_BORDER.fullmatch(line.text):
            end = _run_end(lines, at, ("+", "|"))
            return self.table(tables.grid_rows(lines[at:end]), line.start, lines[end - 1].end), end
        if tables.SIMPLE_BORDER.fullmatch(line.text):
            end = tables.simple_end(lines, at)
            return self.table(tables.simple_rows(lines[at:end]), line.start, lines[end - 1].end), end
        if heading := self._heading(lines, at):
            return heading
        if len(line.text) > 3 and ADORNMENT.fullmatch(line.text):
            return Node("rule", line.start, line.end), at + 1
        if _is_item(lines, at) or _FIELD.match(line.text):
            return self._list(lines, at)
        if line.text.startswith(">>> "):
            end = _run_end(lines, at)
            return Node("code", line.start, lines[end - 1].end, inline=[joined(lines[at:end])]), end
        self.has_prose = True
        return self._line_block(lines, at) if line.text.startswith("| ") else self._paragraph(lines, at)

    def _heading(self, lines: Sequence[Line], at: int) -> _Read | None:
        has_overline = ADORNMENT.fullmatch(lines[at].text) is not None
        end = at + 2 + has_overline
        if end > len(lines):
            return None
        title, under = lines[end - 2 : end]
        if not (title.text and ADORNMENT.fullmatch(under.text) and under.column == lines[at].column):
            return None
        if len(under.text) < min(4, len(title.text)) or ADORNMENT.fullmatch(title.text):
            return None
        if (style := (under.text[0], has_overline)) not in self.styles:
            self.styles.append(style)
        level = self.styles.index(style) + 1
        return Node("heading", lines[at].start, under.end, inline=self.phrase([title]), level=level), end

    def _quote(self, lines: Sequence[Line], at: int, margin: int) -> _Read:
        end = _indented_end(lines, at, margin)
        blocks = self.read(lines[at:end])
        # Writers indent a list or a table without meaning to quote it.
        kind: Kind = "quote" if any(block.kind == "paragraph" for block in blocks) else "bound"
        # Its indentation is its markup, which must move with it and not pass to a block that is put beside it.
        first = lines[at]
        indent = self.text[max(first.start - (first.column - margin), 0) : first.start]
        return Node(kind, first.start - len(indent) + len(indent.rstrip(" \t")), lines[end - 1].end, blocks), end

    def _explicit(self, lines: Sequence[Line], at: int) -> _Read:
        line = lines[at]
        is_empty = line.text == ".." and (at + 1 == len(lines) or not lines[at + 1].text)
        end = at + 1 if is_empty else _indented_end(lines, at + 1, line.column)
        rest, last = lines[at + 1 : end], lines[end - 1].end
        if found := _DIRECTIVE.match(line.text):
            return Directive(self, found[1].lower(), line.cut(found.end()), rest, line.start, last).node(), end
        if found := _NOTE.match(line.text):
            return Node("note", line.start, last, inline=self.phrase([line.cut(found.end()), *rest])), end
        if found := _SETTING.match(line.text):
            self.fields["storylint"] = joined(trimmed([line.cut(found.end()), *rest]))
        return comment(joined([line.cut(2), *rest]), line.start, last), end

    def _list(self, lines: Sequence[Line], at: int) -> _Read:
        """Of items, or of fields."""
        column, pattern = lines[at].column, _FIELD if _FIELD.match(lines[at].text) else _ITEM
        items, end = list[Node](), at
        while at < len(lines) and lines[at].column == column and (found := pattern.match(lines[at].text)):
            if items and pattern is _ITEM and (items[0].marker != "-") != bool(found["number"]):
                break
            end = _indented_end(lines, at + 1, column)
            # Docutils takes a line that should have been indented for a new paragraph, which the writer did not mean.
            while end < len(lines) and lines[end].text[:1].isalpha() and not pattern.match(lines[end].text):
                end += 1
            items.append(self._field(lines[at:end], found) if pattern is _FIELD else self._item(lines[at:end], found))
            at = next((index for index in range(end, len(lines)) if lines[index].text), len(lines))
        return holding("list", items), end

    def _item(self, lines: Sequence[Line], found: re.Match[str]) -> Node:
        number, first = found["number"], lines[0].cut(found.end())
        marker = "-" if not number else f"{number if number.isdigit() else 1}."
        rest = [line._replace(column=max(line.column, first.column)) for line in lines[1:]]
        box = {"☐": " [ ]", "☒": " [x]", "☑": " [x]"}.get(first.text[:1], "")
        body = self.read([first.cut(1)._replace(column=first.column) if box else first, *rest])
        return Node("item", lines[0].start, lines[-1].end, body, marker=marker + box)

    def _field(self, lines: Sequence[Line], found: re.Match[str]) -> Node:
        """Those in lower case at the top are for a site generator. The others are shown, as a form."""
        line, first = lines[0], lines[0].cut(found.end())
        if found[1].lower() == "storylint" or (not self.has_prose and len(self.styles) < 2 and found[1].islower()):
            self.fields[found[1].lower()] = joined(trimmed([first, *lines[1:]]))
            return Node("hidden", line.start, lines[-1].end)
        name = line.cut(1, found.end(1) + 1)
        label = Mark("bold", line.start, name.end, [joined([name])])
        had_prose, body = self.has_prose, self.hanging(first, lines[1:])
        self.has_prose = had_prose
        if not body or body[0].kind != "paragraph":
            body.insert(0, Node("paragraph", line.start, name.end))
        body[0].start, body[0].inline = line.start, [label, Visible.of(" ", name.end, name.end), *body[0].inline]
        return Node("item", line.start, lines[-1].end, [holding("bound", body)])

    def _line_block(self, lines: Sequence[Line], at: int) -> _Read:
        column = lines[at].column
        own = list(takewhile(lambda line: line.text, (lines[index] for index in range(at, len(lines)))))
        verses: list[list[Line]] = []
        for line in own:
            if line.column == column and line.text.startswith("|"):
                verses.append([line.cut(1)])
            else:
                verses[-1].append(line)
        inline = [part for v in verses for part in (*self.phrase(v), Mark("break", v[-1].end, v[-1].end))]
        return holding("bound", [Node("paragraph", own[0].start, own[-1].end, inline=inline)]), at + len(own)

    def _paragraph(self, lines: Sequence[Line], at: int) -> _Read:
        column, end = lines[at].column, at + 1
        while end < len(lines) and lines[end].text and lines[end].column == column and not self._opens(lines, end):
            end += 1
        own, below = list(lines[at:end]), _indented_end(lines, end, column)
        paragraph = Node("paragraph", own[0].start, own[-1].end)
        if is_literal := own[-1].text.endswith("::"):
            is_glued = own[-1].text[-3:-2].strip()
            own[-1] = own[-1].cut(0, -1 if is_glued else -2)
        paragraph.inline = self.phrase(own)
        if is_literal and (code := trimmed(lines[end:below])):
            return holding(
                "bound", [paragraph, Node("code", code[0].start, code[-1].end, inline=[joined(code)])]
            ), below
        # A term, and its definition.
        if below > end and lines[end].text:
            return Node(
                "bound", paragraph.start, lines[below - 1].end, [paragraph, *self.read(lines[end:below])]
            ), below
        return holding("bound", [paragraph]) if _OPTION.match(own[0].text) else paragraph, end

    def _opens(self, lines: Sequence[Line], at: int) -> bool:
        """A writer may leave out the blank line before a list."""
        return lines[at - 1].text.endswith(":") and lines[at].text.startswith(("- ", "* ", "1. ", "#. "))


def _is_item(lines: Sequence[Line], at: int) -> bool:
    """A paragraph may open with "a." or "1999.", and then its second line is not indented."""
    found, below = _ITEM.match(lines[at].text), lines[at + 1] if at + 1 < len(lines) else None
    if not found or not found["number"] or not below or not below.text:
        return found is not None
    return below.column > lines[at].column or _ITEM.match(below.text) is not None


def read(text: str, start: int) -> Page:
    lines = lines_of(text, start)
    blocks = Blocks(text, lines)
    return Page(Node("wrapper", start, len(text), blocks.read(lines)), blocks.fields, start)
