"""Writes a page as the Markdown that says the same, in which each character keeps its place in the source."""

import re
from collections.abc import Iterator, Sequence

from storylint.document.front_matter import read_front_matter
from storylint.document.readers.phrases import at, backticks, line_of, on_one_line, paragraph_of
from storylint.document.readers.tree import Inline, Mark, Node, Page, words_of
from storylint.document.visible import Visible

# The keys of front matter that Storylint reads.
FIELDS = ("storylint", "summary", "description", "date")
_LINE = re.compile(r"[^\r\n]+|(?<=\n)(?=\r?\n)")
_NO_COLUMN_NAME = re.compile(r"^\d|[.!?:]$|(?: \S+){4}|^$")
_MOST_COLUMNS = 200
_FENCE = "::: aside"


def _lines(words: Visible) -> list[Visible]:
    return [words.cut(*line.span()) for line in _LINE.finditer(words.text)]


def _indented(lines: Sequence[Visible], first: str, rest: str, start: int) -> Iterator[Visible]:
    for index, line in enumerate(lines):
        margin = at(rest, line.starts[0] if line.text else start) if index else at(first, start)
        start = line.ends[-1] if line.text else start
        yield Visible.join([margin, line])


def _cell(cell: Node) -> Visible:
    inline: list[Inline] = []
    for node in cell.walk():
        if node.kind == "code":
            inline += [Mark("break", node.start, node.start), Mark("code", node.start, node.end, node.inline)]
        elif words_of(node.inline).text.strip():
            inline += [Mark("break", node.start, node.start), *node.inline]
    return line_of(inline[1:])


def _row(row: Node, cells: Sequence[Visible]) -> Visible:
    parts = [at("| ", row.start)]
    for cell in cells:
        parts += [cell, at(" | ", cell.ends[-1] if cell.text else parts[-1].ends[-1])]
    return Visible.join([*parts[:-1], at(" |", row.end)])


def _names_columns(rows: Sequence[Sequence[Visible]]) -> bool:
    """Google Docs has no header rows, and writers forget to mark them. Two columns are more often a form."""
    if len(rows) < 2 or any(_NO_COLUMN_NAME.search(cell.text.strip("*")) for cell in rows[0]):
        return False
    is_bold = all(cell.text.startswith(("**", "<b>")) for cell in rows[0])
    return is_bold or len(rows[0]) > 2 or rows[1][0].text.lstrip("*")[:1].isdigit()


def _table(table: Node) -> list[Visible]:
    rows = [row for row in table.children if row.children]
    if not rows:
        return []
    cells = [[_cell(cell) for cell in row.children[:_MOST_COLUMNS]] for row in rows]
    width = max(map(len, cells))
    has_header = rows[0].kind == "header" or _names_columns(cells)
    cells[0] += [at("", 0)] * (width - len(cells[0]))
    lines = [_row(row, own) for row, own in zip(rows, cells, strict=True)]
    if not has_header:
        lines.insert(0, at("|" + " |" * width, rows[0].start))
    lines.insert(1, at("|" + "-|" * width, lines[0].ends[-1]))
    return lines


def _list(node: Node) -> Iterator[Visible]:
    indent = ""
    for child in node.children:
        if child.kind == "item":
            indent = " " * (len(child.marker.partition(" ")[0]) + 1)
            # A fence cannot share a line with a bullet.
            lines = _blocks(child.children)
            lines = [at("", 0), *lines] if lines and lines[0].text == _FENCE else lines
            if lines:
                yield from _indented(lines, f"{child.marker} ", indent, child.start)
        else:
            yield from _indented(_block(child), indent, indent, child.start)


def _block(node: Node) -> list[Visible]:
    match node.kind:
        case "paragraph":
            return _lines(paragraph_of(node.inline))
        case "heading":
            words = line_of(node.inline)
            return [Visible.join([at("#" * min(node.level, 6) + " ", node.start), words])] if words.text else []
        case "code":
            code = words_of(node.inline)
            fence = backticks(code.text, 3)
            return [at(fence, node.start), *_lines(code), at(fence, node.end)]
        case "rule" | "picture":
            return [Visible.of("***" if node.kind == "rule" else "![](image)", node.start, node.end)]
        case "note":
            return [Visible.join([at("[^note]: ", node.start), line_of(node.inline)])]
        case "list":
            return list(_list(node))
        case "table":
            return _table(node)
        case "quote":
            return list(_indented(_blocks(node.children), "> ", "> ", node.start))
        case "container":
            lines, blank = _blocks(node.children), at("", 0)
            return [at(_FENCE, node.start), blank, *lines, blank, at(":::", node.end)] if lines else []
    return _blocks(node.children)


def _blocks(nodes: Sequence[Node]) -> list[Visible]:
    lines: list[Visible] = []
    deepest = -1
    for node in nodes:
        if own := _block(node):
            deepest = min(node.level, deepest + 1) if node.kind == "list" else -1
            margin = "    " * deepest
            lines += [at("", 0), *(_indented(own, margin, margin, node.start) if margin else own)]
    return lines[1:]


def _front_matter(page: Page, fenced: Visible) -> list[Visible]:
    """What is written between fences outranks a field."""
    lines = _lines(fenced)
    fields = {key: on_one_line(value) for key, value in page.fields.items() if key in FIELDS and value.text.strip()}
    if written := read_front_matter(fenced.text):
        fields = {key: value for key, value in fields.items() if key not in written.values}
    if not fields or fenced.text.startswith("+++"):
        return lines
    own = []
    for key, value in fields.items():
        is_yaml = key == "storylint" and (value.text.startswith("{") or value.text in ("true", "false"))
        own.append(Visible.join([at(f"{key}: " if is_yaml else f"{key}: |-\n  ", value.starts[0]), value]))
    first = lines[0] if lines else at("---", min(value.starts[0] for value in fields.values()))
    merged = [first, *lines[1:-1], *own, at("---", max(line.ends[-1] for line in [*lines[-1:], *own]))]
    # YAML that is indented, or in braces, takes no more keys at the margin.
    together = read_front_matter("\n".join(line.text for line in merged))
    return lines if written and not written.error and (not together or together.error) else merged


def rendition_of(text: str, page: Page) -> Visible:
    start = int(text.startswith("\ufeff"))
    lines = _front_matter(page, Visible.of(text[start : page.root.start], start, page.root.start))
    parts, end = [], 0
    for line in [*lines, at("", 0), *_block(page.root)]:
        end = line.ends[-1] if line.text else end
        parts += [line, at("\n", end)]
    return Visible.join(parts)
