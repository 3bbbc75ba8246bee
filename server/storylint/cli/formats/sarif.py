"""SARIF 2.1.0, for code scanning."""

import json
import os
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from storylint import __version__
from storylint.cli.drafts import Outcome
from storylint.cli.output import print_json_array
from storylint.cli.places import Places, repository_path
from storylint.rules import rule_of
from storylint.rules.finding import Finding

Json = dict[str, object]


def _artifact(path: str) -> Json:
    file = repository_path(path)
    return {"uri": file.as_uri() if file.is_absolute() else quote(os.fsencode(file.as_posix()))}


def _region(places: Places, start: int, end: int) -> Json:
    return dict(
        zip(("startLine", "startColumn", "endLine", "endColumn"), places.of(start) + places.of(end), strict=True)
    )


def _message(text: str) -> Json:
    """Unescaped, square brackets would start a link."""
    return {"text": text.replace("[", r"\[").replace("]", r"\]")}


def _level(severity: str) -> str:
    return "warning" if severity == "warning" else "note"


def _descriptor(name: str) -> Json:
    if (rule := rule_of(name)) is None:
        return {"id": name}
    return {
        "id": name,
        "shortDescription": {"text": rule.line},
        "help": {"text": rule.about, "markdown": rule.about},
        "defaultConfiguration": {"level": _level(rule.severity)},
    }


def _result(finding: Finding, artifact: Json, places: Places | None) -> Json:
    """Text made from a Word file has no `places`, since its lines are not the file's."""

    def location(start: int, end: int) -> Json:
        region = {"region": _region(places, start, end)} if places else {}
        return {"physicalLocation": {"artifactLocation": artifact, **region}}

    result: Json = {
        "ruleId": finding.rule,
        "level": _level(finding.severity),
        "message": _message(finding.message),
        "locations": [location(finding.start, finding.end)],
    }
    if places:
        result["relatedLocations"] = [
            {"id": index, "message": _message(related.message), **location(related.start, related.end)}
            for index, related in enumerate(finding.related)
        ]
        result["fixes"] = [
            {
                "description": _message(fix.title),
                "artifactChanges": [
                    {
                        "artifactLocation": artifact,
                        "replacements": [
                            {"deletedRegion": _region(places, e.start, e.end), "insertedContent": {"text": e.text}}
                            for e in fix.edits
                        ],
                    }
                ],
            }
            for fix in finding.fixes()
        ]
    return result


def write(outcomes: Iterable[Outcome]) -> None:
    rules: set[str] = set()
    errors: dict[str, Json] = {}

    def results() -> Iterator[Json]:
        for outcome in outcomes:
            artifact, report = _artifact(outcome.path), outcome.report
            if outcome.error:
                errors.setdefault(outcome.error, {"physicalLocation": {"artifactLocation": artifact}})
            places = Places(report.plan.document.text) if report and not outcome.is_extracted else None
            for finding in outcome.findings:
                rules.add(finding.rule)
                yield _result(finding, artifact, places)

    # The results go first, as they are found; the rules that they use are known only afterwards.
    print('{"version": "2.1.0", "runs": [{"columnKind": "unicodeCodePoints", "results": ', end="")
    print_json_array(results())
    driver = {"name": "Storylint", "version": __version__, "rules": list(map(_descriptor, sorted(rules)))}
    notifications = [{"level": "error", "message": _message(text), "locations": [at]} for text, at in errors.items()]
    invocation = {"executionSuccessful": not errors, "toolExecutionNotifications": notifications}
    print(f', "tool": {json.dumps({"driver": driver})}, "invocations": {json.dumps([invocation])}}}]}}')
