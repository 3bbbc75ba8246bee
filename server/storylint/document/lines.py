"""Groups a leaf's lines into blocks. Text from a word processor has headings, bullets and paragraphs with no markup."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Literal, NamedTuple

from storylint.document import headings
from storylint.document.characters import BULLETS
from storylint.document.inline import Markup
from storylint.document.leaves import is_paragraph_line
from storylint.document.logs import log_lines
from storylint.document.pieces import Role
from storylint.document.tabbed import Row, cells_of, is_header
from storylint.document.visible import HARD_BREAK, WALL, Visible

MARKER = rf"[{BULLETS}]|(?:[-*+–]|\d{{1,9}}[.)]|\(?[a-z\d]\))(?=[^\S\r\n])|[o§Ø](?=\t|\s\s)|[a-z]\.(?=\t)"
_MARKER = re.compile(MARKER)
_LINE = re.compile(r"\S(?:[^\n\v\f]*\S)?")
_CLOSED = re.compile(r"[.!?:。][\"')\]]*$")
_DANGLING = re.compile(r"(?:[,;(&–—-]|\b(?:an?|the|and|or|but|of|to|in|on|at|by|for|with|from|as|that|is|was|our))$")
_RECORD = re.compile(r"\[?\d\d?:\d\d|\[?\d{4}-\d\d-\d\d|[A-Z][\w-]*(?: \w+){0,2}: ")
_RULE = re.compile(r"[-=_*~ ]{3,}")
_WIDEST_WRAP = 130


class Context(NamedTuple):
    """What the rest of the document says about a leaf."""

    role: Role
    level: int
    is_first: bool
    is_last: bool
    # Whether the writer marks sections with `##`, so that a line without needs more evidence to be a heading.
    marks_headings: bool
    is_only_item: bool
    by_line: bool


@dataclass(slots=True)
class Group:
    kind: Literal["paragraph", "item", "same", "heading", "cell", "header", "log"]
    # Offsets into the visible text.
    start: int
    end: int
    # A heading's level; 0 where the document must decide.
    level: int = 0


@dataclass(slots=True)
class _Line:
    start: int
    end: int
    text: str
    # The break before it, and its source.
    after: str
    source: str
    # The lengths of the bullet, and of the run-in label, that it starts with.
    marker: int
    label: int
    is_bold: bool
    level: int
    cells: Row

    @property
    def is_closed(self) -> bool:
        return _CLOSED.search(self.text[-8:]) is not None

    @property
    def is_record(self) -> bool:
        return _RECORD.match(self.text) is not None or "\t" in self.source.strip()

    @property
    def is_plainly_heading(self) -> bool:
        is_bold_title = self.is_bold and headings.could_be_title(self.text, 10)
        return is_bold_title or headings.is_section_name(self.text) or headings.is_capitals(self.text)

    @property
    def is_from_word_processor(self) -> bool:
        """Such text gives each paragraph one line."""
        return bool(self.marker) or self.is_plainly_heading or is_paragraph_line(self.source)


def line_start(source: str, offset: int, floor: int = 0) -> int:
    newline = source.rfind("\n", floor, offset) + 1
    return max(newline, source.rfind("\r", max(floor, newline), offset) + 1, floor)


def _label(line: Visible, markup: Markup) -> int:
    """The length of the section name that starts the line, if any. One that ends in a full stop must be bold."""
    label = headings.run_in_label(line.mask) or ""
    return 0 if label.endswith(".") and markup.around(line.cut(0, len(label))) not in markup.bold else len(label)


def _lines(source: str, words: Visible, markup: Markup) -> list[_Line]:
    lines = []
    done = 0
    for found in _LINE.finditer(words.mask):
        start, end = found.span()
        line = words.cut(start, end)
        first, last = extent = markup.around(line)
        marker = _MARKER.match(source, first)
        has_marker = marker is not None and found[0].startswith(marker[0])
        lines.append(
            _Line(
                start,
                end,
                found[0],
                after=words.mask[start - 1 : start],
                source=source[line_start(source, first, done) : last],
                marker=len(marker[0]) + found[0].startswith(" ", len(marker[0])) if marker and has_marker else 0,
                label=_label(line, markup),
                is_bold=extent in markup.bold or (first, last - found[0].endswith(":")) in markup.bold,
                level=markup.heading_levels.get(first, 0),
                cells=cells_of(source, words, start, end) if not has_marker and "\t" in source[first:last] else [],
            )
        )
        done = last
    return lines


def _runs_on(above: _Line, below: _Line, width: int) -> bool:
    """Whether the words show that a sentence goes on from one line to the next."""
    if below.after == WALL or below.marker or above.is_closed or headings.is_section_name(above.text):
        return False
    if above.is_plainly_heading and width > _WIDEST_WRAP:
        return False
    return below.text.split(" ", 1)[0].islower() or _DANGLING.search(above.text[-8:]) is not None


def _reaches_margin(above: _Line, below: _Line, width: int) -> bool:
    return width <= _WIDEST_WRAP and len(above.source) + 1 + len(below.source.split(None, 1)[0]) > 0.85 * width


def _may_wrap(above: _Line, below: _Line, width: int) -> bool:
    """Whether the length of a line suggests that its sentence goes on."""
    if above.is_closed or below.after == WALL or below.text[0] in BULLETS or (above.is_record and below.is_record):
        return False
    if (above.marker and below.marker) or headings.is_section_name(below.text.partition(":")[0]):
        return False
    return _reaches_margin(above, below, width) and not headings.is_section_name(above.text)


class _Grouper:
    def __init__(self, lines: list[_Line], words: Visible, context: Context) -> None:
        self.lines, self.words, self.context = lines, words, context
        self.width = max(len(line.source) for line in lines)
        # A table has two rows or more. There is one more entry, for the end.
        tabbed = [False, *(bool(line.cells) and context.role == "paragraph" for line in lines), False]
        self.is_row = [*(tabbed[i + 1] and (tabbed[i] or tabbed[i + 2]) for i in range(len(lines))), False]
        is_prose = [not any(self.is_row[i : i + 2]) for i in range(len(lines) - 1)]
        runs_on = [is_prose[i] and _runs_on(*pair, self.width) for i, pair in enumerate(pairwise(lines))]
        may_wrap = [is_prose[i] and _may_wrap(*pair, self.width) for i, pair in enumerate(pairwise(lines))]
        is_wrapped = any(runs_on) or (sum(may_wrap) > 1 and self.width > 30)
        wraps = (
            on or (may and (is_wrapped or len(line.source) >= 50))
            for on, may, line in zip(runs_on, may_wrap, lines, strict=False)
        )
        # Whether each line goes on with the sentence above, and one more for the end.
        self.continued = [False, *wraps, False]
        self.by_line = context.by_line or (not is_wrapped and any(line.is_from_word_processor for line in lines))

    def groups(self) -> list[Group]:
        groups: list[Group] = []
        role = self.context.role
        for index, line in enumerate(self.lines):
            # Markdown takes an unindented line below an item for more of the item.
            is_free = role == "paragraph" or (role == "item" and index > 0 and not line.source[0].isspace())
            if self.continued[index]:
                groups[-1].end = line.end
            elif self.is_row[index]:
                is_top = not self.is_row[index - 1] and is_header(line.cells, self.words)
                groups += (Group("header" if is_top else "cell", *cell) for cell in line.cells)
            elif _RULE.fullmatch(line.text):
                groups.append(Group("paragraph", line.start, line.end))
            elif line.level or self._is_numbered_section(index) or (is_free and self._is_heading(index)):
                is_title = self.context.is_first and index == 0 and not headings.is_section_name(line.text)
                groups.append(Group("heading", line.start, line.end, line.level or int(is_title)))
            elif line.marker and role != "quote":
                groups.append(Group("item", line.start + line.marker, line.end))
            elif is_free and line.label:
                groups.append(Group("heading", line.start, line.start + line.label))
                groups.append(Group("paragraph", line.start + line.label + 1, line.end))
            elif not groups or self._stands_apart(self.lines[index - 1], line, groups[-1]):
                groups.append(Group("paragraph" if is_free else "same", line.start, line.end))
            else:
                groups[-1].end = line.end
        return groups

    def _is_heading(self, index: int) -> bool:
        line, below = self.lines[index], self.lines[min(index + 1, len(self.lines) - 1)]
        is_first, is_last = self.context.is_first and index == 0, self.context.is_last and line is below
        if line.marker or self.continued[index + 1]:
            return False
        if line.is_plainly_heading:
            return True
        if self.context.marks_headings and not is_first:
            return False
        if headings.is_title_case(line.text):
            return is_first or not is_last
        if is_first and not is_last and not line.text.endswith((":", '"', "?")) and not line.is_record:
            is_short = line is below or below.is_plainly_heading or not _reaches_margin(line, below, self.width)
            return is_short and headings.could_be_title(line.text, 16)
        return headings.is_label(line.text)

    def _is_numbered_section(self, index: int) -> bool:
        """`2. Approach` with no more of a list around it."""
        line, below = self.lines[index], self.lines[index + 1 : index + 2]
        if not line.source[0].isdigit() or not headings.is_section_name(line.text):
            return False
        return not below[0].marker and not below[0].source[0].isspace() if below else self.context.is_only_item

    def _stands_apart(self, above: _Line, line: _Line, group: Group) -> bool:
        if line.after == WALL or group.kind in ("heading", "cell") or _RULE.fullmatch(above.text):
            return True
        is_forced = line.after == HARD_BREAK and not above.is_closed
        if group.kind == "item" or (group.kind == "same" and self.context.role == "item"):
            return (
                is_forced if line.source[0].isspace() else self.by_line or group.kind == "item" or not above.is_closed
            )
        return is_forced or (above.is_record and line.is_record) or (self.by_line and self.context.role != "quote")


def group_lines(source: str, words: Visible, markup: Markup, context: Context) -> list[Group]:
    lines = _lines(source, words, markup)
    if not lines:
        return []
    if context.role in ("heading", "cell", "header", "property"):
        return [Group("heading" if context.level else "same", lines[0].start, lines[-1].end, context.level)]
    groups: list[Group] = []
    # The first line of an item starts with its marker, so a timeline in bullets is never taken for a log.
    for is_log, run in groupby(zip(log_lines([line.source for line in lines]), lines, strict=True), itemgetter(0)):
        own = [line for _, line in run]
        rest = context._replace(is_first=False) if groups else context
        groups += [Group("log", own[0].start, own[-1].end)] if is_log else _Grouper(own, words, rest).groups()
    return groups
