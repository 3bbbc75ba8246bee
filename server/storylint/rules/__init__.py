"""The rules. Each is one module here that declares a `RULE`; nothing else lists it."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from pkgutil import walk_packages

from storylint.document import Directive
from storylint.rules.finding import Finding
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis


def _declared() -> dict[str, Rule]:
    modules = (import_module(module.name) for module in walk_packages(__path__, f"{__name__}."))
    rules: list[Rule] = [module.RULE for module in modules if hasattr(module, "RULE")]
    return {rule.name: rule for rule in sorted(rules, key=lambda rule: (rule.priority, rule.name))}


DECLARED = _declared()
# What is run, by rule or family. A program may add a check of its own.
RULES: dict[str, Callable[[Analysis], Iterable[Finding]]] = dict(DECLARED)


def rule_of(name: str) -> Rule | None:
    """The declaration behind a finding's rule. A check that a program has added has none."""
    return DECLARED.get(name) or DECLARED.get(name.partition("/")[0])


def is_about_whole_story(finding: Finding) -> bool:
    return (rule := rule_of(finding.rule)) is not None and rule.reach == "story"


def _is_disabled(finding: Finding, directives: Sequence[Directive]) -> bool:
    """By the last comment before it that names its rule; or by any, if it is about the whole story."""
    naming = [d for d in directives if not d.rules or finding.rule in d.rules or finding.family in d.rules]
    before = bisect_right(naming, finding.start, key=lambda directive: directive.start)
    is_off_for_good = is_about_whole_story(finding) and bool(naming) and not naming[-1].enables
    return is_off_for_good or (before > 0 and not naming[before - 1].enables)


def _is_off(name: str, analysis: Analysis) -> bool:
    severities = analysis.settings.severity
    level = severities.get(name) or severities.get(name.partition("/")[0])
    return level == "off" and not any(rule.startswith(f"{name}/") for rule in severities)


def find_all(analysis: Analysis, failed: list[str] | None = None) -> list[Finding]:
    """In reading order, at the severities that the settings ask for.

    Given `failed`, a rule that raises is named there, and the others still run.
    """
    severities, directives = analysis.settings.severity, analysis.document.directives
    findings = []
    for name, check in RULES.items():
        try:
            found = [] if _is_off(name, analysis) else list(check(analysis))
        except Exception:
            if failed is None:
                raise
            failed.append(name)
            continue
        for finding in found:
            severity = severities.get(finding.rule) or severities.get(finding.family) or finding.severity
            if severity != "off" and not (directives and _is_disabled(finding, directives)):
                findings.append(finding if severity == finding.severity else replace(finding, severity=severity))
    return sorted(findings, key=lambda finding: (finding.start, finding.rule))
