"""Figures that the body does not state, but that a writer may fairly reckon from it."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from storylint.facts.figures import Figure
from storylint.facts.lines import Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.units import DAY, MINUTE
from storylint.summary.body import Body
from storylint.summary.measures import Measure, measure_of, measures_in
from storylint.summary.mentions import Mention, mentions_in
from storylint.summary.sameness import for_period, says_the_same

# With more terms than these, some sum of them would fit any figure.
_MOST_LINES, _MOST_TERMS, _MOST_TIMES = 40, 6, 60


def _reckoned(figures: Sequence[Figure]) -> Iterator[Figure]:
    """From 40 to 10 is 30 fewer, a fall of 75%, a quarter as many and four times less."""
    for a, b in combinations(figures[:_MOST_TERMS], 2):
        if a.unit == b.unit and a.value and b.value:
            low, high = sorted((a.value, for_period(b, a.period).value))
            for value in (high - low, high + low):
                yield Figure(0, 0, "", value, a.unit, period=a.period or b.period)
            yield Figure(0, 0, "", high / low, "times")
            for share in (low / high, 1 - low / high, high / low - 1):
                yield Figure(0, 0, "", 100 * share, "%")
    for figure in figures:
        if figure.unit == "times" and figure.value > 1:
            yield Figure(0, 0, "", 100 * (figure.value - 1), "%")
            yield Figure(0, 0, "", 100 - 100 / figure.value, "%")


@once_a_statement
def _workings(statement: Statement) -> tuple[Figure, ...]:
    shares = (a.figure for a in statement.amounts if a.figure.unit == "%" and a.role != "change")
    # If 48% were late, 52% were on time.
    rest = (Figure(0, 0, "", 100 - share.value, "%") for share in shares if share.value < 100)
    return (*_reckoned([amount.figure for amount in statement.amounts]), *rest)


def _in_row(line: Line, body: Body) -> Iterator[Figure]:
    ledger = body.ledger
    if cell := ledger.cells.get(line.block):
        cells = (other for block in cell[1].values() for other in ledger.by_block.get(block, ()))
        measures = (measure_of(mention, ledger) for mention in mentions_in(cells))
        yield from _reckoned([measure.figure for measure in measures if measure])


def _over_time(said: Mention, figure: Figure, rivals: Sequence[Mention]) -> Iterator[Figure]:
    """£180,000 a year is £540,000 over three years, and the other way round."""
    for line, entry in rivals:
        if isinstance(told := entry.what, Figure) and bool(told.period) != bool(figure.period):
            for amount in (said.line if told.period else line).statement.amounts:
                if amount.figure.unit == "seconds" and (length := amount.figure.value):
                    times = length / told.period if told.period else figure.period / length
                    yield Figure(0, 0, "", told.value * times, told.unit, period=figure.period)


def _changed(measure: Measure, levels: Sequence[object], lines: Sequence[Line]) -> Iterator[Figure]:
    """18% in one sentence and a fall of 42% in another leave 10%."""
    measures = (m for line in lines for m in measures_in(line.statement).values())
    # "One in six" is a share, whatever else in its sentence rose or fell.
    changes = (m for m in measures if m.role == "change" and m.figure.form != "odds")
    for change in (m for m in changes if measure.role in ("before", "after") and m.topic & measure.topic):
        for level in (level for level in levels if isinstance(level, Figure)):
            values = []
            if change.figure.unit == "%" and (times := 1 + (change.way or -1) * change.figure.value / 100):
                values += [level.value * times, level.value / times]
            if change.figure.unit == level.unit:
                values += [level.value - change.figure.value, level.value + change.figure.value]
            yield from (Figure(0, 0, "", value, level.unit, period=level.period) for value in values)


def is_worked_out(said: Mention, measure: Measure, rivals: Sequence[Mention], body: Body) -> bool:
    """From the figures of a rival's sentence or row, of a sentence on the same topic, or of its own sentence."""
    figure = measure.figure
    lines = [*(rival.line for rival in rivals), *islice(body.measuring(measure.topic), _MOST_LINES)]
    found = [working for line in lines for working in _workings(line.statement)]
    found += (working for rival in rivals for working in _in_row(rival.line, body))
    found += _changed(measure, [rival.entry.what for rival in rivals], lines)
    found += _over_time(said, figure, rivals)
    if figure.unit in ("%", "times"):
        found += _reckoned([a.figure for a in said.line.statement.amounts if a.figure.start != figure.start])
    return any(
        says_the_same(figure, other) if other.period != figure.period else figure.agrees(other) for other in found
    )


def is_between_stamps(length: Figure, body: Body) -> bool:
    """Could it be the time between two of the body's times of day, or two of its days?"""
    low, high = length.given
    if low >= DAY or length.size >= DAY:
        days = {moment.day.toordinal() * DAY for moment in body.ledger.moments if moment.day}
        gaps = [b - a + last for a, b in combinations(sorted(days)[:_MOST_TIMES], 2) for last in (0, DAY)]
        return any(low <= gap <= high for gap in gaps)
    times = {entry.what.value * MINUTE for _, entry in body.of_kind("clock") if isinstance(entry.what, Figure)}
    spans = (span for a, b in combinations(sorted(times)[:_MOST_TIMES], 2) for span in (b - a, DAY - b + a))
    return any(low <= span <= high for span in spans)
