"""What belongs to a report's paperwork and not to its story: form labels, sign-offs, review dates and due dates."""

import re
from bisect import bisect_right

from storylint.facts.dates import Date
from storylint.facts.entries import Entry
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.summary.mentions import Mention

_LABEL = re.compile(r"[A-Za-z][A-Za-z /()'-]{1,30}: ")
_PAPERWORK = re.compile(
    r"\b(?:authors?|owners?|lead|commander|scribe|review\w*|approv\w+|sign(?:ed)?[- ]off|attendees|number|id|ticket"
    r"|reference|status|severity|priority|version|due|deadline|eta|by when|published|updated|written|prepared|revis\w+"
    r"|(?:post-?mortem|report|document|meeting|publication|target|completion|retro\w*) date"
    r"|date of (?:report|issue))\b",
    re.IGNORECASE,
)
_DUE_OR_FILED = re.compile(
    r"\b(?:due|deadline|eta|scheduled for|planned for|(?:slipped|postponed|put back|rescheduled) (?:to|until)"
    r"|no later than|will|shall|published|last updated|written"
    r"|drafted|signed off|reviewed|(?:review|post-?mortem|retrospective|debrief)(?: meeting)?"
    r"(?: (?:was|is|held|took place|date|on|of)\b|[:,]))[^.;]{0,60}$"
)
_BY = re.compile(r"\bby (?:the )?(?:end of )?$")
_OWNED = re.compile(r"\b(?:owner|assignee|responsible:)(?!\w)", re.IGNORECASE)
_TO_DO = re.compile(
    r"\W*(?:\d+\W+)?(?:(?:corrective|preventative|preventive|remedial|follow[- ]up|open|agreed) )?"
    r"(?:actions?(?: items?| points?| plan)?|follow[- ]?ups?|next steps|to[- ]?dos?|what(?:'s| is| comes) next"
    r"|(?:post-?mortem|review|report) (?:date|meeting))\W*$",
    re.IGNORECASE,
)


@once_a_statement
def _own_label(statement: Statement) -> str:
    """The "Incident Lead: " that opens a line."""
    found = _LABEL.match(statement.terms.text)
    return found[0] if found and len(found[0].split()) <= 4 else ""


def is_label(name: Mention, ledger: Ledger) -> bool:
    """Labels have capitals, but name nobody."""
    if cell := ledger.cells.get(name.line.block):
        table, row, column = cell
        return row is table.header or (len(row) == 2 and column == min(row))
    return name.entry.end < len(_own_label(name.line.statement))


def labels_of(line: Line, ledger: Ledger) -> str:
    return " ".join([_own_label(line.statement), *(label.prose.text for label in ledger.labels_of(line))]).strip()


def is_paperwork(line: Line, ledger: Ledger) -> bool:
    """Is it the value of a field such as "Postmortem date" or "Author"?"""
    labels = labels_of(line, ledger)
    return bool(labels) and bool(_PAPERWORK.search(labels.replace("ead time", "").replace("umber of", "")))


@once_a_statement
def _due_or_filed(statement: Statement) -> frozenset[Entry]:
    text = statement.terms.text.lower()
    return frozenset(
        entry
        for entry in statement.entries
        if isinstance(entry.what, Date)
        and (
            _DUE_OR_FILED.search(text, max(entry.start - 90, 0), entry.start)
            or (entry.what.day and _BY.search(text, max(entry.start - 20, 0), entry.start))
            or _OWNED.search(text)
        )
    )


def is_diary_date(date: Mention, ledger: Ledger) -> bool:
    """A due date or a review date says nothing of when the story happened."""
    line, headings = date.line, ledger.document.headings
    if date.entry in _due_or_filed(line.statement) or is_paperwork(line, ledger):
        return True
    above = bisect_right(headings, line.prose.start, key=lambda heading: heading.start)
    return any(
        line.prose.start < heading.section_end and _TO_DO.match(heading.text)
        for heading in headings[max(above - 4, 0) : above]
    )
