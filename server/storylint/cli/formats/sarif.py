"""SARIF 2.1.0, for code scanning."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from textwrap import indent
from urllib.parse import quote

from storylint import __version__
from storylint.cli.drafts import Outcome
from storylint.cli.output import print_json_array
from storylint.cli.places import Places, repository_path
from storylint.rules import rule_of
from storylint.rules.finding import Finding
from storylint.rules.rule import Rule

Json = dict[str, object]
SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# To another of our pages, which a reader of the log does not have.
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")


def _artifact(path: str) -> Json:
    file = repository_path(path)
    return {"uri": file.as_uri() if file.is_absolute() else quote(os.fsencode(file.as_posix()))}


def _region(places: Places, start: int, end: int) -> Json:
    return dict(
        zip(("startLine", "startColumn", "endLine", "endColumn"), places.of(start) + places.of(end), strict=True)
    )


def _literal(text: str) -> str:
    """A single brace would start a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")


def _message(text: str) -> Json:
    """Unescaped, square brackets would start a link."""
    return {"text": _literal(text).replace("[", r"\[").replace("]", r"\]")}


def _level(severity: str) -> str:
    return "warning" if severity == "warning" else "note"


def _plain(markdown: str) -> str:
    return markdown.replace("**", "").replace("`", "")


def _help(rule: Rule, about: str) -> Json:
    examples = (("It marks:", rule.failing), ("It leaves alone:", rule.passing))
    shown = "".join(f"\n\n{title}\n\n{indent(example.strip(), '    ')}" for title, example in examples)
    return {"text": _literal(_plain(about) + shown), "markdown": _literal(about + shown)}


def descriptor(name: str) -> Json:
    if (rule := rule_of(name)) is None:
        return {"id": name}
    about = _LINK.sub(r"\1", rule.about.strip())
    opening = " ".join(_plain(about).partition("\n\n")[0].split())
    return {
        "id": name,
        "shortDescription": _message(rule.line),
        "fullDescription": _message(f"{rule.line} {opening}"),
        "help": _help(rule, about),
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
    print(f'{{"$schema": "{SCHEMA}", "version": "2.1.0", ', end="")
    print('"runs": [{"columnKind": "unicodeCodePoints", "results": ', end="")
    print_json_array(results())
    driver = {"name": "Storylint", "version": __version__, "rules": list(map(descriptor, sorted(rules)))}
    notifications = [{"level": "error", "message": _message(text), "locations": [at]} for text, at in errors.items()]
    invocation = {"executionSuccessful": not errors, "toolExecutionNotifications": notifications}
    print(f', "tool": {json.dumps({"driver": driver})}, "invocations": {json.dumps([invocation])}}}]}}')
