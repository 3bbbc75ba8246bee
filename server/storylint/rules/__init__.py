"""The rules. Each is a module with `check(analysis)`, which yields findings."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from storylint.analysis import Analysis
from storylint.document import Directive
from storylint.rules import coverage, depth, detail, order, placeholder, readability, spelling
from storylint.rules.finding import Finding

RULES: dict[str, Callable[[Analysis], Iterable[Finding]]] = {
    "depth": depth.check,
    "order": order.check,
    "detail": detail.check,
    "placeholder": placeholder.check,
    "readability": readability.check,
    "spelling": spelling.check,
    "coverage": coverage.check,
}


def _is_disabled(finding: Finding, directives: Sequence[Directive]) -> bool:
    """By the last comment before it that names its rule. A depth finding is about the whole story, so any will do."""
    naming = [d for d in directives if not d.rules or finding.rule in d.rules or finding.family in d.rules]
    before = bisect_right(naming, finding.start, key=lambda directive: directive.start)
    is_off_for_good = finding.family == "depth" and bool(naming) and not naming[-1].enables
    return is_off_for_good or (before > 0 and not naming[before - 1].enables)


def find_all(analysis: Analysis) -> list[Finding]:
    """In reading order, at the severities that the settings ask for."""
    severities, directives = analysis.settings.severity, analysis.document.directives
    findings = []
    for family, check in RULES.items():
        if severities.get(family) == "off" and not any(rule.startswith(f"{family}/") for rule in severities):
            continue
        for finding in check(analysis):
            severity = severities.get(finding.rule) or severities.get(family) or finding.severity
            if severity != "off" and not (directives and _is_disabled(finding, directives)):
                findings.append(finding if severity == finding.severity else replace(finding, severity=severity))
    return sorted(findings, key=lambda finding: (finding.start, finding.rule))
