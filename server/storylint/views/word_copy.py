"""The review as comments in a copy of a Word file."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from storylint.checker import Report, check_text
from storylint.document.files import is_word_file, read_word
from storylint.document.word import Extract
from storylint.document.word.comments import Comment, with_comments
from storylint.errors import StorylintError
from storylint.files import require_file_name, write_atomically
from storylint.filetypes import WORD
from storylint.rules.finding import Finding
from storylint.settings.resolve import Context
from storylint.views import wording
from storylint.views.verdict import FEW, NOUNS, tally, verdict_on

# A comment has only the margin.
_MOST_RELATED = 3


def _on_review(report: Report) -> Comment:
    """It marks the title, or else the first sentence."""
    document, analysis = report.plan.document, report.analysis
    if analysis and (verdict := verdict_on(report)):
        points = [wording.split_message(point.finding.message)[0] for point in report.review.points[:FEW]]
        lines = [
            f"Review: {verdict.title}. {verdict.why}",
            *(f"{rank}. {point}" for rank, point in enumerate(points, 1)),
            f"Score {analysis.overall}: {verdict.sum}. "
            f"Finished {wording.finished(analysis.profile)} stand at about {wording.USUAL_SCORE}.",
        ]
    else:
        found = ", ".join(tally(Counter(finding.severity for finding in report.findings)))
        lines = [f"Review: {found or 'no points to raise'}.", *filter(None, [report.reason])]
    start, end = min(
        ((own.start, own.end) for own in (*document.headings[:1], *document.sentences[:1])), default=(0, 0)
    )
    return Comment(start, end, (*lines, *wording.own_notices(report)))


def _lines(finding: Finding, extract: Extract) -> Iterator[str]:
    """The point comes first, since a crowded margin shows only a comment's opening."""
    yield f"{NOUNS[finding.severity].capitalize()}: {finding.message}"
    for place in finding.related[:_MOST_RELATED]:
        words = extract.words(place.start, place.end)
        said = wording.related_words(place, words)
        if said not in finding.message:
            yield f"Elsewhere: {said}" if said == place.message else said
    # Only an editor can insert a prompt, and the message already says what it would ask for.
    titles = [fix.title for fix in wording.offered_fixes(finding) if fix.prompt is None]
    yield from (f"{'Or' if rank else 'Fix'}: {title}" for rank, title in enumerate(titles))
    yield f"Rule: {finding.rule}"


def _check_names(draft: Path, copy: Path) -> None:
    if not is_word_file(draft.name):
        raise StorylintError(f"{draft}: is not a .docx file. Save it as one, or use `storylint check --format html`.")
    require_file_name(copy)
    target = os.path.realpath(copy)
    # Unlike `Path`'s, this test never raises.
    if os.path.exists(draft) and os.path.exists(target) and draft.samefile(target):  # noqa: PTH110
        raise StorylintError(f"{copy}: is the draft itself, which is never changed. Give the copy another name.")
    if not is_word_file(copy.name):
        raise StorylintError(f"{copy}: would not open in Word. Give the copy a name that ends in .docx.")


def write_commented_copy(draft: Path, copy: Path, context: Context) -> Report:
    _check_names(draft, copy)
    extract = read_word(draft)
    report = check_text(extract.text, WORD.syntax, replace(context, file=draft.resolve()))
    if report.analysis is None:
        raise StorylintError(f"{draft}: was not checked, so no copy was written. {report.reason}")
    comments = (Comment(own.start, own.end, tuple(_lines(own, extract))) for own in report.findings)
    write_atomically(copy, with_comments(extract, [_on_review(report), *comments]))
    return report


def outcome_of(report: Report, name: object) -> str:
    verdict = verdict_on(report)
    said = f"Wrote {name}, with the review and {wording.counted(len(report.findings), 'finding')} as comments."
    return f"{said} {verdict.title}. {verdict.why}" if verdict else said
