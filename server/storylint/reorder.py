""" "Reorder the story": every move that the order rule asks for, as one fix."""

from storylint.checker import Report, plan_check, run_check
from storylint.document import apply_edits, minimal_edits
from storylint.rules.finding import Fix

# Every move brings the story nearer to its usual order, so this is a bound on time and not a way out of a loop.
MAX_MOVES = 100


def reorder_story(report: Report) -> Fix | None:
    """Each move is made on the result of the one before, since it changes where the others should go."""
    original = report.plan.document
    for _ in range(MAX_MOVES):
        fixes = (fix for finding in report.findings if finding.family == "order" for fix in finding.fixes())
        if (fix := next(fixes, None)) is None:
            break
        text = apply_edits(report.plan.document.text, fix.edits)
        report = run_check(plan_check(text, original.syntax, report.plan.context), report.choice)
    edits = minimal_edits(original.text, report.plan.document.text)
    return Fix("Reorder the story", edits) if edits else None
