"""Makes the fixes that need no judgement, until none is left, so that doing it again changes nothing."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from storylint.checker import Report, check_text
from storylint.document import apply_edits
from storylint.errors import StorylintError
from storylint.rules import rule_of
from storylint.rules.finding import Finding, Fix

# Each round checks the text again, so this bounds the time.
MAX_ROUNDS = 200


class Mend(NamedTuple):
    finding: Finding
    fix: Fix
    # What their offsets count into.
    text: str


def answers(report: Report, rules: Collection[str]) -> Iterator[Mend]:
    """Each finding that has one right fix. With no rules, only a fix that is sure; with some, only theirs."""
    for finding in report.findings:
        if fix := _answer_to(finding, rules):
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
