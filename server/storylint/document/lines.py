"""Groups a leaf's lines into blocks. Text from a word processor has headings, bullets and paragraphs with no markup."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from storylint.document import headings
from storylint.document.characters import BULLETS
from storylint.document.inline import Markup
from storylint.document.leaves import Role
from storylint.document.visible import HARD_BREAK, WALL, Visible

MARKER = rf"[{BULLETS}]|(?:[-*+–]|\d{{1,9}}[.)]|\(?[a-z\d]\))(?=[^\S\r\n])|[o§Ø](?=\t|\s\s)|[a-z]\.(?=\t)"
_MARKER = re.compile(MARKER)
_LINE = re.compile(r"\S(?:[^\n\v\f]*\S)?")
_CLOSED = re.compile(r"[.!?:。][\"')\]]*$")
_DANGLING = re.compile(r"(?:[,;(&–—-]|\b(?:an?|the|and|or|but|of|to|in|on|at|by|for|with|from|as|that|is|was|our))$")
_TWO_SENTENCES = re.compile(r"[a-z\d][.!?]\"? \"?[A-Z]")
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


@dataclass(slots=True)
class Group:
    kind: Literal["paragraph", "item", "same", "heading"]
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
    marker: int
    is_bold: bool
    level: int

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


def line_start(source: str, offset: int, floor: int = 0) -> int:
    newline = source.rfind("\n", floor, offset) + 1
    return max(newline, source.rfind("\r", max(floor, newline), offset) + 1, floor)


def _lines(source: str, words: Visible, markup: Markup) -> list[_Line]:
    lines = []
    done = 0
    for found in _LINE.finditer(words.mask):
        start, end = found.span()
        first, last = extent = markup.around(words.cut(start, end))
        marker = _MARKER.match(source, first)
        lines.append(
            _Line(
                start,
                end,
                found[0],
                after=words.mask[start - 1 : start],
                source=source[line_start(source, first, done) : last],
                marker=len(marker[0]) if marker and found[0].startswith(marker[0]) else 0,
                is_bold=extent in markup.bold or (first, last - found[0].endswith(":")) in markup.bold,
                level=markup.heading_levels.get(first, 0),
            )
        )
        done = last
    return lines


def _runs_on(above: _Line, below: _Line) -> bool:
    """Whether the words show that a sentence goes on from one line to the next."""
    if below.after == WALL or below.marker or above.is_closed or headings.is_section_name(above.text):
        return False
    return below.text.split(" ", 1)[0].islower() or _DANGLING.search(above.text[-8:]) is not None


def _is_heading(line: _Line, context: Context, *, is_first: bool, is_last: bool, is_short: bool) -> bool:
    if line.is_plainly_heading:
        return True
    if context.marks_headings and not is_first:
        return False
    if headings.is_title_case(line.text):
        return is_first or not is_last
    if is_first and not is_last and is_short and not line.text.endswith((":", '"', "?")):
        return headings.could_be_title(line.text, 16)
    return headings.is_label(line.text)


def group_lines(source: str, words: Visible, markup: Markup, context: Context) -> list[Group]:
    lines = _lines(source, words, markup)
    if not lines:
        return []
    if context.role in ("heading", "cell", "header"):
        return [Group("heading" if context.level else "same", lines[0].start, lines[-1].end, context.level)]
    width = max(len(line.source) for line in lines)
    runs_on = [_runs_on(above, below) for above, below in pairwise(lines)]
    is_wrapped = any(runs_on)

    def is_full(above: _Line, below: _Line) -> bool:
        return width <= _WIDEST_WRAP and len(above.source) + 1 + len(below.source.split(None, 1)[0]) > 0.85 * width

    def wraps(above: _Line, below: _Line) -> bool:
        if above.is_closed or below.after == WALL or below.text[0] in BULLETS or (above.is_record and below.is_record):
            return False
        if (above.marker and below.marker) or headings.is_section_name(below.text.partition(":")[0]):
            return False
        return is_full(above, below) and (is_wrapped or len(above.source) >= 50)

    continued = [False, *(on or wraps(*pair) for on, pair in zip(runs_on, pairwise(lines), strict=True)), False]
    groups: list[Group] = []
    # A word processor gives each paragraph one line.
    by_line = not is_wrapped and any(
        line.marker or line.is_plainly_heading or (len(line.source) > 100 and _TWO_SENTENCES.search(line.text))
        for line in lines
    )
    for index, line in enumerate(lines):
        above, below = lines[index - 1], lines[min(index + 1, len(lines) - 1)]
        is_free = context.role == "paragraph" or (context.role == "item" and index > 0 and not line.source[0].isspace())
        is_short = line is below or not is_full(line, below) or below.is_plainly_heading
        is_first, is_last = context.is_first and index == 0, context.is_last and line is below
        if continued[index]:
            groups[-1].end = line.end
        elif _RULE.fullmatch(line.text):
            groups.append(Group("paragraph", line.start, line.end))
        elif line.level or (
            (is_free or _is_numbered_section(line, below))
            and not continued[index + 1]
            and (not line.marker or _is_numbered_section(line, below))
            and _is_heading(line, context, is_first=is_first, is_last=is_last, is_short=is_short)
        ):
            level = line.level or int(is_first and not headings.is_section_name(line.text))
            groups.append(Group("heading", line.start, line.end, level))
        elif line.marker and context.role != "quote":
            groups.append(Group("item", line.start + line.marker, line.end))
        elif is_free and (label := _label(line, words, markup)):
            groups.append(Group("heading", line.start, line.start + label))
            groups.append(Group("paragraph", line.start + label, line.end))
        elif not groups:
            groups.append(Group("same", line.start, line.end))
        elif _stands_apart(above, line, groups[-1], context, by_line=by_line):
            groups.append(Group("paragraph" if is_free else "same", line.start, line.end))
        else:
            groups[-1].end = line.end
    return groups


def _is_numbered_section(line: _Line, below: _Line) -> bool:
    """`2. Approach` with a paragraph on the next line, which no list would have."""
    is_over_paragraph = below is not line and not below.marker and not below.source[0].isspace()
    return is_over_paragraph and line.source[0].isdigit() and headings.is_section_name(line.text)


def _label(line: _Line, words: Visible, markup: Markup) -> int:
    """The length of the section name that starts the line, if any. One that ends in a full stop must be bold."""
    label = headings.run_in_label(line.text) or ""
    if label.endswith(".") and markup.around(words.cut(line.start, line.start + len(label))) not in markup.bold:
        return 0
    return len(label)


def _stands_apart(above: _Line, line: _Line, group: Group, context: Context, *, by_line: bool) -> bool:
    if line.after == WALL or group.kind == "heading" or _RULE.fullmatch(above.text):
        return True
    if group.kind == "item" or (group.kind == "same" and context.role == "item"):
        if line.source[0].isspace():
            return line.after == HARD_BREAK and not above.is_closed
        return by_line or group.kind == "item" or not above.is_closed
    if above.is_record and line.is_record:
        return True
    return (by_line and context.role != "quote") or (line.after == HARD_BREAK and not above.is_closed)
