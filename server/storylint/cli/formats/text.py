"""The report for a terminal."""

import os
import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable

from storylint.checker import Report
from storylint.cli.drafts import STDIN, STDIN_NAME, Outcome
from storylint.cli.output import printable
from storylint.cli.places import Places
from storylint.rules.finding import Finding
from storylint.story.analysis import Analysis
from storylint.summary import checklist
from storylint.views import wording
from storylint.views.contents import density
from storylint.views.wording import counted

BOLD, FAINT, RED, GREEN, YELLOW, BLUE = 1, 2, 31, 32, 33, 34
_COLOURS = {"warning": YELLOW, "info": BLUE, "Good": GREEN, "Bad": RED, "kept": GREEN, "changed": RED}
_WIDEST, _BAR = 100, 20


def _painted(text: str, colour: int | None) -> str:
    """Colour only for a terminal that shows it, which Windows' old console does not."""
    shows_colour = sys.stdout.isatty() and (os.name != "nt" or "WT_SESSION" in os.environ)
    return f"\x1b[{colour}m{text}\x1b[0m" if colour and shows_colour and not os.environ.get("NO_COLOR") else text


def _print_wrapped(text: str, indent: int, colour: int | None = None) -> None:
    for line in textwrap.wrap(printable(text), max(min(shutil.get_terminal_size().columns, _WIDEST) - indent, 30)):
        print(" " * indent + _painted(line, colour))


def _print_scores(analysis: Analysis, overall: int) -> None:
    print(f"\n  {_painted(f'Score {overall}', BOLD)}: {wording.verdict(overall).lower()}", end=" ")
    print(_painted(f"(finished stories average {wording.USUAL_SCORE})", FAINT))
    for name, score in (("Depth", analysis.scores.depth or 0), ("Flow", analysis.scores.flow or 0)):
        filled = round(score * _BAR / 100)
        print(f"  {name:5} {score:3}  {'█' * filled}{_painted('░' * (_BAR - filled), FAINT)}")
    rows = [density(analysis, subject) for subject in analysis.profile.subjects]
    width = max(len(row.name) for row in rows)
    print("\n" + _painted(f"  {'':{width}}  count  usual       density  grade", FAINT))
    for row in rows:
        grade = _painted(str(row.metric.grade), _COLOURS.get(str(row.metric.grade)))
        print(f"  {row.name:{width}}  {row.metric.count:5}  {row.usual:10}  {row.metric.value:7.2f}  {grade}")


def _print_checklist(analysis: Analysis) -> None:
    summary = checklist(analysis)
    if summary and summary.score is not None:
        print(f"\n  The summary keeps {summary.score:.0f}% of the key facts")
        for fact in summary.facts:
            status = _painted(f"{wording.FACT_STATUSES[fact.status]:7}", _COLOURS.get(fact.status))
            print(f"    {status}  {fact.question}: {printable(wording.excerpt(fact.value, 60))}")


def _print_finding(finding: Finding, name: str, text: str, places: Places) -> None:
    line, column = places.of(finding.start)
    severity = _painted(finding.severity, _COLOURS.get(finding.severity))
    print(f"\n  {name}:{line}:{column}: {severity} {_painted(printable(finding.rule), FAINT)}")
    if marked := wording.marked_words(finding, text):
        _print_wrapped(f"> {marked}", 4, FAINT)
    _print_wrapped(finding.message, 4)
    for related in places.elsewhere(finding):
        _print_wrapped(related, 4, FAINT)
    for fix in wording.fix_lines(finding):
        _print_wrapped(fix, 4, GREEN)


def _print_report(name: str, report: Report) -> None:
    analysis, text = report.analysis, report.plan.document.text
    about = "checked for wording only" if analysis else "skipped"
    if analysis and report.profile_name:
        about = (
            f"{report.profile_name}{' (auto)' if report.choice else ''}, {counted(len(analysis.labels), 'sentence')}"
        )
    print(f"{_painted(name, BOLD)}  {_painted(printable(about), FAINT)}")
    if report.reason:
        _print_wrapped(report.reason, 2)
    if analysis and (overall := analysis.overall) is not None:
        _print_scores(analysis, overall)
        _print_checklist(analysis)
    places = Places(text)
    for finding in report.findings:
        _print_finding(finding, name, text, places)
    print(flush=True)


def write(outcomes: Iterable[Outcome]) -> None:
    files: Counter[str] = Counter()
    findings: Counter[str] = Counter()
    for outcome in outcomes:
        files[outcome.status] += 1
        findings.update(finding.severity for finding in outcome.findings)
        if outcome.report:
            _print_report(STDIN_NAME if outcome.path == STDIN else printable(outcome.path), outcome.report)
    nouns = {"warning": "warning", "info": "suggestion", "hint": "hint"}
    found = ", ".join(counted(findings[level], noun) for level, noun in nouns.items() if findings[level])
    others = (f" {files[s]} {words}." for s, words in (("skipped", "skipped"), ("error", "failed")) if files[s])
    print(f"Checked {counted(files['checked'], 'file')}: {found or 'no findings'}.{''.join(others)}")
