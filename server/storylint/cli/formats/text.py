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
from storylint.document import Document
from storylint.rules.finding import Finding
from storylint.story.analysis import Analysis
from storylint.summary import checklist
from storylint.views import wording
from storylint.views.contents import density, room_for_more
from storylint.views.verdict import FEW, Verdict, tally, verdict_on
from storylint.views.wording import counted

BOLD, FAINT, RED, GREEN, YELLOW, BLUE = 1, 2, 31, 32, 33, 34
_COLOURS = {"warning": YELLOW, "info": BLUE, "kept": GREEN, "changed": RED}
_WIDEST, _BAR = 100, 20


def _painted(text: str, colour: int | None) -> str:
    """Colour only for a terminal that shows it, which Windows' old console does not."""
    shows_colour = sys.stdout.isatty() and (os.name != "nt" or "WT_SESSION" in os.environ)
    return f"\x1b[{colour}m{text}\x1b[0m" if colour and shows_colour and not os.environ.get("NO_COLOR") else text


def _print_wrapped(text: str, indent: int, colour: int | None = None, hanging: int = 0) -> None:
    width = max(min(shutil.get_terminal_size().columns, _WIDEST) - indent, 30)
    for line in textwrap.wrap(printable(text), width, subsequent_indent=" " * hanging):
        print(" " * indent + _painted(line, colour))


def _print_review(report: Report, analysis: Analysis, verdict: Verdict, places: Places) -> None:
    print(f"\n  {_painted(f'{verdict.title}.', GREEN if report.review.is_ready else YELLOW)} {verdict.why}")
    for rank, point in enumerate(report.review.points[:FEW], 1):
        where = f"line {places.of(point.finding.start)[0]}" + (f", costs {point.cost}" if point.cost else "")
        _print_wrapped(f"{rank}. {wording.split_message(point.finding.message)[0]} ({where})", 4, hanging=3)
    print(f"\n  {_painted(f'Score {analysis.overall}', BOLD)}: {verdict.sum}", end=" ")
    print(_painted(f"(finished {wording.finished(analysis.profile)} stand at about {wording.USUAL_SCORE})", FAINT))
    for name, score in (("Depth", analysis.scores.depth or 0), ("Flow", analysis.scores.flow or 0)):
        filled = round(score * _BAR / 100)
        print(f"  {name:5} {score:3}  {'█' * filled}{_painted('░' * (_BAR - filled), FAINT)}")


def _print_comparison(report: Report, analysis: Analysis) -> None:
    if not analysis.profile.documents:
        return
    rows = [density(analysis, subject) for subject in analysis.profile.subjects]
    width = max(len(row.name) for row in rows)
    print(f"\n  Beside finished {wording.finished(analysis.profile)} (a comparison, not a list of faults)")
    print(_painted(f"  {'':{width}}  count  usual       density  grade", FAINT))
    for row in rows:
        print(
            f"  {row.name:{width}}  {row.metric.count:5}  {row.usual:10}  {row.metric.value:7.2f}  {row.metric.grade}"
        )
    if thin := room_for_more(analysis, report.findings):
        print("\n  If you want to add more")
        for row in thin:
            _print_wrapped(f"{row.name}: {analysis.profile.advice[row.metric.subject].advice}", 4, hanging=2)


def _print_checklist(analysis: Analysis) -> None:
    summary = checklist(analysis)
    if summary and summary.score is not None:
        print(f"\n  The summary keeps {summary.score:.0f}% of the key facts")
        for fact in summary.facts:
            status = _painted(f"{wording.FACT_STATUSES[fact.status]:7}", _COLOURS.get(fact.status))
            print(f"    {status}  {fact.question}: {printable(wording.excerpt(fact.value, 60))}")


def _print_finding(finding: Finding, name: str, document: Document, places: Places) -> None:
    line, column = places.of(finding.start)
    severity = _painted(finding.severity, _COLOURS.get(finding.severity))
    print(f"\n  {name}:{line}:{column}: {severity} {_painted(printable(finding.rule), FAINT)}")
    if marked := wording.marked_words(finding, document):
        _print_wrapped(f"> {marked}", 4, FAINT)
    _print_wrapped(finding.message, 4)
    for related in places.elsewhere(finding, document):
        _print_wrapped(related, 4, FAINT)
    for fix in wording.fix_lines(finding):
        _print_wrapped(fix, 4, GREEN)


def _print_report(name: str, report: Report) -> None:
    analysis, document = report.analysis, report.plan.document
    about = "checked for wording only" if analysis else "skipped"
    if analysis and report.profile_name:
        about = (
            f"{report.profile_name}{' (auto)' if report.choice else ''}, {counted(len(analysis.labels), 'sentence')}"
        )
    print(f"{_painted(name, BOLD)}  {_painted(printable(about), FAINT)}")
    if report.reason:
        _print_wrapped(report.reason, 2)
    places = Places(document.text)
    if analysis and (verdict := verdict_on(report)):
        _print_review(report, analysis, verdict, places)
        _print_checklist(analysis)
        _print_comparison(report, analysis)
    for finding in report.findings:
        _print_finding(finding, name, document, places)
    print(flush=True)


def write(outcomes: Iterable[Outcome]) -> None:
    files: Counter[str] = Counter()
    findings: Counter[str] = Counter()
    for outcome in outcomes:
        files[outcome.status] += 1
        findings.update(finding.severity for finding in outcome.findings)
        if outcome.report:
            _print_report(STDIN_NAME if outcome.path == STDIN else printable(outcome.path), outcome.report)
    found = ", ".join(tally(findings))
    others = (f" {files[s]} {words}." for s, words in (("skipped", "skipped"), ("error", "failed")) if files[s])
    print(f"Checked {counted(files['checked'], 'file')}: {found or 'no findings'}.{''.join(others)}")
