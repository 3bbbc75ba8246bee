"""The table of figures: each before with its after, and the change that they give."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from storylint.document import Span
from storylint.facts.lines import Cited
from storylint.reckoning.changes import Pair
from storylint.reckoning.headline import pairs_in, topic_of
from storylint.rules.finding import Finding
from storylint.story.analysis import Analysis
from storylint.views.measures import measure_of


@dataclass
class Change:
    name: str
    before: str
    after: str
    # Empty where the two figures give none.
    change: str
    span: Span
    # Where its sentence or cell starts.
    anchor: int
    # The index of a finding that disputes what the draft makes of it.
    finding: int | None


def _signed(value: float, least_places: int = 0) -> str:
    size = abs(value)
    # A fall of 99.8% is not one of 100%.
    places = next((n for n in range(least_places, 5) if round(size, n) not in (0, 100) or size == 100), 5)
    digits = f"{size:,.{places}f}"
    return ("+" if value > 0 else "−") + (digits.rstrip("0").rstrip(".") if places else digits)


def change_of(pair: Pair) -> str:
    (old, new), figures = pair.values, (pair.before.figure, pair.after.figure)
    # A temperature's zero is arbitrary, so a share of one means nothing.
    if any(figure.is_unsure or figure.is_bound or "°" in figure.text for figure in figures):
        return ""
    if old == new:
        return "none"
    about = "about " * any(figure.hedge for figure in figures)
    if figures[0].unit == "%":
        points = _signed(new - old, 2)
        return f"{about}{points} point{'s' * (points[1:] != '1')}"
    if not old:
        return ""
    share = 100 * (new - old) / old
    return f"{about}{_signed(share, int(abs(share) < 10))}%"


def _with_unit(own: Cited, other: Cited) -> str:
    """In "from 26 to 9 days", the first is in days too."""
    figure, model = own.figure, other.figure
    is_bare = figure.unit == "seconds" and figure.text == figure.digits and own.phrase == own.text
    unit = re.fullmatch(r" ([a-z]{3,}?)s?", model.text[model.numeral[1] :])
    if is_bare and unit and figure.size == model.size:
        return f"{own.text} {unit[1]}{'s' * (figure.value != figure.size)}"
    return own.phrase


def _originals(analysis: Analysis) -> dict[Pair, list[Pair]]:
    """Each change once, with every telling of it. A table's is the best, and then the story's own."""
    ledger = analysis.ledger
    found: dict[Pair, list[Pair]] = {}
    alike: dict[object, list[Pair]] = {}
    for pair in sorted(
        pairs_in(ledger), key=lambda p: (p.before.line is p.after.line, analysis.only_repeats(p.after.line))
    ):
        others = alike.setdefault((pair.before.figure.unit, pair.values), [])
        told = others if pair.before.line is pair.after.line else []
        is_echo, topic = analysis.only_repeats(pair.after.line), topic_of(pair, ledger)
        original = next((other for other in told if is_echo or topic & topic_of(other, ledger)), pair)
        found.setdefault(original, []).append(pair)
        if original is pair:
            others.append(pair)
    return found


def changes(analysis: Analysis, findings: Sequence[Finding]) -> list[Change]:
    """In reading order."""
    disputes: dict[int, set[int]] = {}
    for index, finding in enumerate(findings):
        for place in finding.related if finding.rule == "figures/arithmetic" else ():
            disputes.setdefault(place.start, set()).add(index)

    def disputing(pair: Pair) -> set[int]:
        return disputes.get(pair.before.span.start, set()) & disputes.get(pair.after.span.start, set())

    rows = []
    for pair, tellings in _originals(analysis).items():
        first, last = sorted(pair, key=lambda cited: cited.span.start)
        rows.append(
            Change(
                measure_of(pair, analysis.ledger),
                _with_unit(pair.before, pair.after),
                _with_unit(pair.after, pair.before),
                change_of(pair),
                Span(first.span.start, last.span.end),
                first.line.prose.start,
                min((index for telling in tellings for index in disputing(telling)), default=None),
            )
        )
    return sorted(rows, key=lambda row: row.span.start)
