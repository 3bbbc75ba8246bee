"""What the findings about figures and times share: their working, their links, and fixes that mend every echo."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from storylint.document import Edit, Span
from storylint.facts.lines import Cited
from storylint.facts.rewrite import refigure
from storylint.rules.finding import Finding, Fix, Related
from storylint.story.analysis import Analysis
from storylint.story.settings import Severity

# A fix mends no more echoes than this; past it, a figure is a column of data.
_MOST_ECHOES = 6


def shown(
    rule: str,
    span: Span,
    message: str,
    links: Iterable[tuple[Span, str]],
    fixes: Callable[[], Sequence[Fix]],
    severity: Severity = "warning",
) -> Finding:
    related = tuple(Related(place.start, place.end, words) for place, words in links)
    # The working as one word, so that ignoring it forgives no change to any figure in it.
    subject = re.sub(r"\W+", "_", message)
    return Finding(rule, severity, span.start, span.end, message, subject, related=related, fixes=fixes)


def _is_echo(analysis: Analysis, cited: Cited, other: Cited) -> bool:
    a, b = cited.amount, other.amount
    if other.line is cited.line or (a.figure.value, a.figure.unit) != (b.figure.value, b.figure.unit):
        return False
    is_rare = sum(map(str.isdigit, a.figure.digits.strip("0,."))) > 2
    if not a.figure.unit:
        return is_rare or (bool(a.noun) and a.noun == b.noun)
    return (a.role == "change") == (b.role == "change") and (
        analysis.only_repeats(other.line) or is_rare or bool(a.topic & b.topic)
    )


def _edit(analysis: Analysis, cited: Cited, value: float) -> Edit | None:
    return refigure(analysis.document.text, cited.line.prose, cited.figure, value)


def refigured(analysis: Analysis, cited: Cited, value: float, title: str) -> Iterator[Fix]:
    """With its echoes in the title, the summary and elsewhere; and alone, where one may be another figure."""
    if not (own := _edit(analysis, cited, value)):
        return
    same = analysis.ledger.by_value[cited.figure.value]
    echoes = [other for other in same if _is_echo(analysis, cited, other)] if len(same) <= _MOST_ECHOES else []
    if edits := list(filter(None, (_edit(analysis, other, value) for other in echoes))):
        yield Fix(f"{title}, in {'both' if len(edits) == 1 else f'all {len(edits) + 1}'} places", (own, *edits))
    if not edits or not all(analysis.only_repeats(other.line) for other in echoes):
        yield Fix(title, (own,))
