"""`storylint check`: a report on each draft."""

import argparse
from collections.abc import Iterator
from importlib import import_module
from typing import get_args

from storylint.cli import ERROR
from storylint.cli.drafts import Checker, Outcome, add_setting_arguments, read_flags
from storylint.story.settings import Severity

FORMATS = ("text", "json", "sarif", "github", "html")
# The gravest first.
SEVERITIES = get_args(Severity)
NEVER = "never"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    add_setting_arguments(parser)
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    parser.add_argument(
        "--fail-on",
        choices=(*SEVERITIES, NEVER),
        default="warning",
        help="exit with 1 if a finding is at least this grave (default: warning)",
    )


def run(arguments: argparse.Namespace) -> int:
    flags, checker = read_flags(arguments.profile, arguments.model), Checker()
    found: set[str] = set()

    def outcomes() -> Iterator[Outcome]:
        for outcome in checker.check_all(arguments.paths, flags):
            found.update(finding.severity for finding in outcome.findings)
            yield outcome

    import_module(f"storylint.cli.formats.{arguments.format}").write(outcomes())
    failing = () if arguments.fail_on == NEVER else SEVERITIES[: SEVERITIES.index(arguments.fail_on) + 1]
    return ERROR if checker.has_failed else int(not found.isdisjoint(failing))
