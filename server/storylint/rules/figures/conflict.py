"""`figures/conflict`: one quantity with two values."""

from collections.abc import Iterator

from storylint.reckoning.conflicts import Conflict
from storylint.rules.finding import Finding, Fix
from storylint.rules.rule import Rule
from storylint.rules.working import refigured, shown
from storylint.story.analysis import Analysis

NAME = "figures/conflict"


def _finding(analysis: Analysis, conflict: Conflict) -> Finding:
    said, other = conflict
    where = "earlier" if other.span.start < said.span.start else "further on"
    message = f"This says “{said.phrase}”, but it is “{other.phrase}” {where}. Use one figure, or say how they differ."

    def fixes() -> list[Fix]:
        here = refigured(analysis, said, other.figure.value, f"Change {said.text} to {other.figure.text}")
        there = refigured(analysis, other, said.figure.value, f"Change {other.text} to {said.figure.text}")
        return [*here, *there]

    return shown(NAME, said.span, message, [(other.span, f"“{other.phrase}” is here.")], fixes)


def check(analysis: Analysis) -> Iterator[Finding]:
    return (_finding(analysis, conflict) for conflict in analysis.groundwork.conflicts)


RULE = Rule(
    name=NAME,
    severity="warning",
    line="One quantity has two values.",
    about="""\
A count or a sum is marked when it comes back with another value, has two digits swapped, or differs from the title or
a table. There is a fix for each value, since only you know which is right.

A before and its after, a target and its outcome, and a part and its whole are left alone.
""",
    failing="The order system ran on 140 servers in Slough.\n\nAll 120 servers were moved with no loss of data.",
    passing="The order system ran on 140 servers in Slough.\n\nThe remaining 120 servers were moved in May.",
    check=check,
    suits="prose",
    priority=2,
    proves_fixes=True,
    yields_to=("coverage", "figures/arithmetic", "time/duration"),
)
