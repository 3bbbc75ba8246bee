"""Makes the fixes that need no judgement, until none is left, so that doing it again changes nothing."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from storylint.checker import Report, check_text
from storylint.document import Document, Edit, apply_edits
from storylint.errors import StorylintError
from storylint.rules import rule_of
from storylint.rules.finding import Finding, Fix

# Each round checks the text again, so this bounds the time.
MAX_ROUNDS = 200
# A table with rules and no walls, in which only a character's column tells its cell.
_SIMPLE_TABLE = re.compile(
    r"(?<![^\r\n])[ \t>]*+(?:={2,}+(?: ++=++)++|-{4,}+(?: ++-++)++) *+(?:(?:\r\n?|\n)[ \t]*+\S[^\r\n]*+)++"
)
_FRAGMENT = re.compile(r"#[\w%-]+")


class Mend(NamedTuple):
    finding: Finding
    fix: Fix
    # What their offsets count into.
    text: str


class _Hazards:
    """Where a fix that is right would break something else, which a writer at an editor would see and mend."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._tables = [table.span() for table in _SIMPLE_TABLE.finditer(document.text)]
        self._fragments = " ".join(_FRAGMENT.findall(document.text)).lower()

    def _shifts_column(self, fix: Fix) -> bool:
        inside = (edit for edit in fix.edits if any(start < edit.start < end for start, end in self._tables))
        return sum(len(edit.text) - (edit.end - edit.start) for edit in inside) != 0

    def _renames_anchor(self, edit: Edit) -> bool:
        words = re.sub(r"[^\w -]", "", self._document.text[edit.start : edit.end].lower()).replace(" ", "-")
        is_linked = bool(words) and words in self._fragments
        return is_linked and any(own.start <= edit.start and edit.end <= own.end for own in self._document.headings)

    def stop(self, fix: Fix) -> bool:
        return self._shifts_column(fix) or any(map(self._renames_anchor, fix.edits))


def answers(report: Report, rules: Collection[str]) -> Iterator[Mend]:
    """Each finding that has one right fix. With no rules, only a fix that is sure; with some, only theirs."""
    hazards = _Hazards(report.plan.document)
    for finding in report.findings:
        if (fix := _answer_to(finding, rules)) and not hazards.stop(fix):
            yield Mend(finding, fix, report.text)


def _answer_to(finding: Finding, rules: Collection[str]) -> Fix | None:
    if rules and not {finding.rule, finding.family} & set(rules):
        return None
    fixes = [fix for fix in finding.fixes() if not fix.prompt]
    if rules and len(fixes) == 1 and (rule := rule_of(finding.rule)) and rule.fixes_when_named:
        return fixes[0]
    return next((fix for fix in fixes if fix.is_sure), None)


def _round(report: Report, rules: Collection[str]) -> Iterator[Mend]:
    """Every fix within its own words; or else one other, since it may change what the rest should be."""
    wider, done = None, -1
    for answer in answers(report, rules):
        finding, edits = answer.finding, answer.fix.edits
        is_local = (rule := rule_of(finding.rule)) is not None and rule.reach == "local"
        if is_local and all(done < finding.start <= edit.start and edit.end <= finding.end for edit in edits):
            done = finding.end
            yield answer
        else:
            wider = wider or answer
    if wider and done < 0:
        yield wider


def mend(report: Report, rules: Collection[str] = ()) -> tuple[Report, list[Mend]]:
    """The report on the mended text, and what was done."""
    context, syntax = report.plan.context, report.plan.document.syntax
    made: list[Mend] = []
    seen = {report.text}
    while mends := list(_round(report, rules)):
        text = apply_edits(report.text, (edit for each in mends for edit in each.fix.edits))
        if text in seen or len(seen) > MAX_ROUNDS:
            raise StorylintError(
                f"{context.name}: is left as it was, since the fixes of `{mends[0].finding.rule}` do not come to "
                "an end. Make them one at a time in an editor."
            )
        seen.add(text)
        made += mends
        report = check_text(text, syntax, context)
    return report, made
