"""`storylint fix`: makes the fixes that have one right answer, in the files themselves."""

import argparse
import os
import sys
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from storylint.checker import Report
from storylint.cli import ERROR
from storylint.cli.diff import print_diff
from storylint.cli.drafts import STDIN, Checker, add_setting_arguments, read_flags
from storylint.cli.output import printable, reader_has_gone, warn
from storylint.cli.places import Places
from storylint.document import SUFFIXES
from storylint.document.files import encode_draft
from storylint.errors import StorylintError
from storylint.files import CHECK_NAME, read_bytes, write_atomically
from storylint.mending import Mend, answers, mend
from storylint.rules import rule_of
from storylint.settings.context import Context
from storylint.settings.layer import require_rule
from storylint.settings.project import known_categories
from storylint.story.settings import AUTO
from storylint.views.wording import counted, excerpt


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file or a folder")
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        dest="rules",
        metavar="NAME",
        help="only this rule or family; may be repeated. Moves (order) and figures change only when named",
    )
    parser.add_argument("--diff", action="store_true", help="print the changes, and write nothing")
    add_setting_arguments(parser)


def _save(path: str, before: str, after: str, *, as_diff: bool) -> None:
    file = Path(path)
    original = read_bytes(file, CHECK_NAME, 4 * (len(before) + 1))
    if encode_draft(original, before, path) != original:
        raise StorylintError(f"{path}: has changed since it was read, so it is left as it is. Run this again.")
    if as_diff:
        mark = "\ufeff" * original.startswith(BOM_UTF8)
        print_diff(path, mark + before, mark + after)
    # Replacing a file asks only for its folder's permission.
    elif os.access(file, os.W_OK):
        write_atomically(file, encode_draft(original, after, path))
    else:
        raise StorylintError(f"{path}: is read-only, so it is left as it is. Make it writable, or use --diff.")


def _print_mends(path: str, mends: Sequence[Mend]) -> None:
    places = {text: Places(text) for text in {each.text for each in mends}}
    for finding, fix, text in mends:
        line, column = places[text].of(finding.start)
        words = excerpt(text[finding.start : finding.end], 50)
        print(printable(f"{path}:{line}:{column}: {finding.rule} “{words}”: {fix.title}"))


class _Run:
    def __init__(self, rules: Sequence[str], as_diff: bool) -> None:
        self._rules, self._as_diff = rules, as_diff
        self._files = self._fixes = self._left = 0
        # How many more fixes each rule would make if it were named.
        self._on_request: Counter[str] = Counter()

    def fix(self, path: str, report: Report) -> None:
        if Path(path).suffix.lower() not in SUFFIXES:
            raise StorylintError(
                f"{path}: is not named as a draft, so it is left as it is. Give it a suffix such as .md."
            )
        mended, mends = mend(report, self._rules)
        if mends:
            _save(path, report.text, mended.text, as_diff=self._as_diff)
            self._files, self._fixes = self._files + 1, self._fixes + len(mends)
            if not self._as_diff:
                _print_mends(path, mends)
        self._left += len(mended.findings)
        offered = answers(mended, {finding.rule for finding in mended.findings})
        self._on_request.update(rule.name for each in offered if (rule := rule_of(each.finding.rule)))

    def summary(self) -> str:
        made = f"{counted(self._fixes, 'fix', 'fixes')} in {counted(self._files, 'file')}"
        parts = [f"{'Would make' if self._as_diff else 'Made'} {made}." if self._fixes else "Nothing to fix."]
        if self._left:
            parts.append(f"`storylint check` lists {counted(self._left, 'other finding')}.")
        if self._on_request:
            offers = ", ".join(f"--rule {name} ({count})" for name, count in sorted(self._on_request.items()))
            parts.append(f"These can be fixed if you ask: {offers}.")
        return " ".join(parts)


def _require_rules(rules: Sequence[str], paths: Sequence[str], profile: str) -> None:
    """A team's own category has rules too, as in `order/Drawbacks`."""
    folders = {path if path.is_dir() else path.parent for path in map(Path, paths)} if rules else set()
    contexts = (Context("", workspace=folder.resolve()) for folder in folders)
    categories = {category for context in contexts for category in known_categories(context, profile)}
    for rule in rules:
        require_rule(rule, "--rule", categories)


def run(arguments: argparse.Namespace) -> int:
    if STDIN in arguments.paths:
        raise StorylintError("`fix` changes files, and does not read standard input. Give a file or a folder.")
    flags, checker = read_flags(arguments.profile, arguments.model), Checker()
    _require_rules(arguments.rules, arguments.paths, flags.profile or AUTO)
    fixing = _Run(arguments.rules, arguments.diff)
    for outcome in checker.check_all(arguments.paths, flags):
        path, report = outcome.path, outcome.report
        if not (report and report.analysis):
            continue
        if outcome.is_extracted:
            advice = f"{path}: a Word file is not changed. `storylint comment` writes its findings into a copy."
            if path in arguments.paths:
                checker.failure(path, StorylintError(advice))
            else:
                warn(advice)
            continue
        try:
            fixing.fix(path, report)
        except Exception as error:
            if reader_has_gone(error):
                raise
            checker.failure(path, error)
    print(fixing.summary(), file=sys.stderr if arguments.diff else sys.stdout)
    return ERROR if checker.has_failed else 0
