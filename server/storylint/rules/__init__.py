"""The rules. Each is one module here that declares a `RULE`; nothing else lists it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from operator import attrgetter
from pkgutil import walk_packages

from storylint.document import Directive, Document, overlaps, safe_fix
from storylint.document.guard import is_guarded
from storylint.rules.finding import Finding, Fix, Related
from storylint.rules.proof import proven
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis


def _declared() -> dict[str, Rule]:
    modules = (import_module(module.name) for module in walk_packages(__path__, f"{__name__}."))
    rules: list[Rule] = [module.RULE for module in modules if hasattr(module, "RULE")]
    return {rule.name: rule for rule in sorted(rules, key=lambda rule: (rule.priority, rule.name))}


DECLARED = _declared()
# What is run, by rule or family. A program may add a check of its own.
RULES: dict[str, Callable[[Analysis], Iterable[Finding]]] = dict(DECLARED)
_PROVING = tuple(name for name, rule in DECLARED.items() if rule.proves_fixes)
_RECHECKED = tuple(dict.fromkeys(name for own in _PROVING for name in (own, *DECLARED[own].yields_to)))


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


def rules_needing_heads(analysis: Analysis) -> list[str]:
    """Whatever the draft's genre, so that a run over many drafts has one thing to say."""
    names = (name for name, rule in DECLARED.items() if rule.needs_heads and not _is_off(name, analysis))
    return sorted(names) if analysis.is_story else []


def work_ahead(analysis: Analysis) -> None:
    """Whatever the rules can do before the analysis has its labels."""
    analysis.groundwork.lay()
    for name, rule in DECLARED.items():
        if rule.ahead and rule.applies_to(analysis) and not _is_off(name, analysis):
            rule.ahead(analysis)


def _found(analysis: Analysis, names: Iterable[str], failed: list[str] | None) -> dict[str, list[Finding]]:
    found = {}
    for name in names:
        try:
            found[name] = [] if _is_off(name, analysis) else list(RULES[name](analysis))
        except Exception:
            if failed is None:
                raise
            failed.append(name)
    for name, findings in found.items():
        if findings and name in DECLARED and (betters := DECLARED[name].yields_to):
            found[name] = _unmade(findings, [other for better in betters for other in found.get(better, ())])
    return found


def _unmade(findings: list[Finding], others: list[Finding]) -> list[Finding]:
    """Those whose point none of the others makes. A hint makes no point."""
    marked = sorted((other for other in others if other.severity != "hint"), key=attrgetter("start"))

    def is_marked(place: Finding | Related) -> bool:
        index = bisect_left(marked, place.end, key=attrgetter("start"))
        return any(overlaps(place, other) for other in marked[max(index - 3, 0) : index])

    return [finding for finding in findings if not (is_marked(finding) or any(map(is_marked, finding.related)))]


def _provable(found: Mapping[str, list[Finding]]) -> list[Finding]:
    return [f for name in _RECHECKED for f in found.get(name, ()) if f.severity == "warning"]


def _recheck(analysis: Analysis) -> list[Finding]:
    return _provable(_found(analysis, (name for name in _RECHECKED if name in RULES), []))


def _safe_fixes(document: Document, finding: Finding) -> list[Fix]:
    return [safe for fix in finding.fixes() if (safe := safe_fix(document, fix))]


def find_all(analysis: Analysis, failed: list[str] | None = None) -> list[Finding]:
    """In reading order, at the severities that the settings ask for.

    Given `failed`, a rule that raises is named there, and the others still run.
    """
    severities, directives = analysis.settings.severity, analysis.document.directives
    found, findings = _found(analysis, RULES, failed), []
    provable = _provable(found)
    needs_guard = is_guarded(analysis.document)
    for name, own in found.items():
        for finding in own:
            severity = severities.get(finding.rule) or severities.get(finding.family) or finding.severity
            if severity == "off" or (directives and _is_disabled(finding, directives)):
                continue
            if needs_guard:
                finding = replace(finding, fixes=partial(_safe_fixes, analysis.document, finding))
            if name in _PROVING and finding.severity == "warning":
                finding = replace(finding, fixes=partial(proven, finding, analysis, provable, _recheck))
            findings.append(finding if severity == finding.severity else replace(finding, severity=severity))
    return sorted(findings, key=lambda finding: (finding.start, finding.rule))
