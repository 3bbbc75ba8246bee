"""The review in plain words: ready or not, why, and how the score comes about."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from storylint.checker import Report
from storylint.rules.finding import Finding
from storylint.views.wording import counted, finished

# How many points are put to the writer at once.
FEW = 3
# Under this, a standing is plainly short of the finished stories'.
_SLIGHT = 60
NOUNS = {"warning": "warning", "info": "suggestion", "hint": "hint"}


@dataclass(frozen=True)
class Verdict:
    title: str
    why: str
    # The score's working.
    sum: str


def tally(severities: Counter[str]) -> list[str]:
    """Such as "2 warnings", the gravest first."""
    return [counted(severities[level], noun) for level, noun in NOUNS.items() if severities[level]]


def _why(findings: Iterable[Finding], standing: int, others: str) -> str:
    severities: Counter[str] = Counter(finding.severity for finding in findings)
    if warnings := severities.pop("warning", 0):
        rest = f", then {counted(severities.total(), 'smaller point')}" if severities else ""
        return f"Mend {counted(warnings, 'warning')}{rest}."
    why = f"No warnings, and {' and '.join(tally(severities))} to weigh." if severities else "No points to raise."
    return f"{why} Most finished {others} stand higher on depth and flow." if standing < _SLIGHT else why


def verdict_on(report: Report) -> Verdict | None:
    """None for a text with no score."""
    analysis = report.analysis
    if analysis is None or analysis.standing is None or analysis.overall is None:
        return None
    lost = analysis.standing - analysis.overall
    return Verdict(
        "Ready" if report.review.is_ready else "Not ready",
        _why(report.findings, analysis.standing, finished(analysis.profile)),
        f"{analysis.standing} for depth and flow, " + (f"less {lost} for open points" if lost else "with nothing off"),
    )
