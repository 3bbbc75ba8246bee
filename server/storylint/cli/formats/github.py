"""GitHub Actions workflow commands, which become annotations on a pull request."""

from collections.abc import Iterable

from storylint.cli.drafts import Outcome
from storylint.cli.places import Places, repository_path

_DATA = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_PROPERTY = _DATA | {ord(":"): "%3A", ord(","): "%2C"}


def _command(level: str, message: str, properties: dict[str, str | int]) -> None:
    listed = ",".join(f"{name}={str(value).translate(_PROPERTY)}" for name, value in properties.items())
    print(f"::{level} {listed}::{message.translate(_DATA)}")


def write(outcomes: Iterable[Outcome]) -> None:
    errors = set()
    for outcome in outcomes:
        file = repository_path(outcome.path).as_posix()
        if outcome.error and outcome.error not in errors:
            errors.add(outcome.error)
            _command("error", outcome.error, {"title": "storylint", "file": file})
        places = Places(outcome.report.plan.document.text if outcome.report else "")
        for finding in outcome.findings:
            properties: dict[str, str | int] = {"title": f"storylint {finding.rule}", "file": file}
            lines = [finding.message]
            if outcome.report and not outcome.is_extracted:
                lines += places.elsewhere(finding, outcome.report.plan.document)
                (line, column), (end_line, end_column) = places.of(finding.start), places.of(finding.end)
                properties |= {"line": line, "endLine": end_line}
                # GitHub takes columns only within one line.
                if line == end_line:
                    properties |= {"col": column, "endColumn": end_column}
            _command("warning" if finding.severity == "warning" else "notice", "\n".join(lines), properties)
