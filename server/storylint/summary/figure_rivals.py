"""The figures in the body that differ from one in the summary, and may measure the same thing."""

import math
from collections.abc import Iterator, Sequence

from storylint.facts.clocks import Clock
from storylint.facts.entries import HEADLINE_KINDS, likeness
from storylint.facts.figures import EXACT_UNITS, Figure
from storylint.summary.body import Body
from storylint.summary.forms import is_paperwork
from storylint.summary.measures import Measure, measure_of
from storylint.summary.mentions import Mention, Rival
from storylint.summary.sameness import (
    for_period,
    has_same_role,
    is_narrowed_apart,
    looks_like,
    may_be_converted,
    says_the_same,
)
from storylint.summary.workings import is_between_stamps, is_worked_out

# The likeness at which a mention in the body is taken to be about the same thing, by kind. A story has few shares and
# sums of money, so these need little; it has many plain counts.
_NEEDED = {"": 2.5, "ordinal": 4.0, "version": 3.5, "clock": 2.5, "%": 1.0, "money": 1.0, "times": 1.0}
_NEEDED_OTHERWISE = 1.9
# When the body also has the summary's value, a rival must fit this much better. Past `_SURE_FIT`, none does.
_HANDICAP = 1.1
_SURE_FIT = 5.0
# A figure this many times another is of something else, unless it looks like it.
_FAR = 20


def needed_for(kind: str, agreeing: Sequence[float]) -> float:
    """What a rival must reach, given how well the places fit where the body agrees."""
    handicap = max(agreeing) + _HANDICAP if agreeing else 0
    return _NEEDED.get(kind, _NEEDED_OTHERWISE) + (handicap if handicap < _SURE_FIT else math.inf)


def _could_rival(ours: Measure, theirs: Measure) -> bool:
    a, b = ours.figure, theirs.figure
    # "One node" is as often an article as a count.
    if a.is_unsure or b.is_unsure or "one" in (a.text.lower(), b.text.lower()):
        return False
    is_same_rate = a.per == b.per and (bool(b.period) or not a.period or looks_like(a, b))
    return is_same_rate and a.is_points == b.is_points and has_same_role(ours, theirs)


def _fit(said: Mention, ours: Measure, told: Mention, theirs: Measure) -> float:
    """A cell has no words beside it, so its labels stand for them."""
    by_label = len(ours.labels & theirs.topic | theirs.labels & ours.topic)
    counts_the_same = bool(ours.noun) and ours.noun in theirs.labels
    is_same_part = ours.role == theirs.role and ours.role in ("before", "after", "change")
    return likeness(said.entry, told.entry) + by_label + counts_the_same + 0.6 * is_same_part


def _doubt(said: Mention, ours: Measure, told: Mention, theirs: Measure) -> float:
    """Two changes are told in the same words whatever they are of, so the subject has to match too."""
    shared, is_moving = ours.topic & theirs.topic, ours.role in ("before", "after", "change")
    if is_moving or ours.figure.unit == "%":
        is_apart = (is_narrowed_apart(stem, said.line.statement, told.line.statement) for stem in shared)
        if ours.topic and all(is_apart) and not (ours.noun and ours.noun == theirs.noun):
            return math.inf if is_moving else 1.5
    low, high = sorted((ours.figure.value, for_period(theirs.figure, ours.figure.period).value))
    counts_another = bool(ours.noun and theirs.noun) and ours.noun != theirs.noun
    is_other_way = ours.way * theirs.way < 0 and not ours.topic <= theirs.topic
    # In words of likeness, as is every weight here: each sign of another subject takes more words to outweigh.
    return 1.5 * (counts_another + (high > _FAR * low) + is_other_way) + 1.0 * (not shared)


def _amount_rivals(said: Mention, ours: Measure, body: Body) -> Iterator[Rival]:
    figure, kind = ours.figure, said.entry.kind
    measured = [(told, theirs) for told in body.nearest(said.entry) if (theirs := measure_of(told, body.ledger))]
    agreeing, differing = [], []
    for told, theirs in measured:
        is_akin = not ours.topic.isdisjoint(theirs.topic)
        if says_the_same(figure, theirs.figure) or (is_akin and may_be_converted(figure, theirs.figure)):
            # The same value as a target, or before the change, vouches for it only weakly.
            agreeing.append(_fit(said, ours, told, theirs) if has_same_role(ours, theirs) else 0)
        elif _could_rival(ours, theirs):
            differing.append((told, theirs))
    needed = needed_for(kind, agreeing)
    if needed == math.inf or not differing:
        return
    is_timed = figure.unit == "seconds" and is_between_stamps(figure, body)
    # Where the body has few shares, or few durations in hours, each is likelier to be the one meant.
    alike = {m.figure.value for _, m in measured if kind != "seconds" or m.figure.precision == figure.precision}
    # An outage's length is told in many ways, but a report that gives only one means that one.
    is_the_outage = ours.is_outage and len({m.figure.value for _, m in measured if m.is_outage}) == 1
    for told, theirs in differing:
        merit = _fit(said, ours, told, theirs) - needed - 1.5 * is_timed
        merit += 0.7 / len(alike) if theirs.figure.value in alike and kind in HEADLINE_KINDS else 0
        # A likely slip of the pen, or the one length of an outage, needs few words in common or none.
        if not (agreeing or figure.hedge == "under") and looks_like(figure, theirs.figure):
            yield merit + 2.5, told
        elif is_the_outage and theirs.is_outage and not (agreeing or is_timed):
            yield merit + 2, told
        elif merit >= 0:
            yield merit - _doubt(said, ours, told, theirs), told


def _is_other_day(said: Mention, told: Mention) -> bool:
    """A weekday or a time that comes with its date answers only to one on that date."""
    ours, theirs = (stamp.date if stamp else None for stamp in (said.stamp, told.stamp))
    return bool(ours and not (ours.agrees(theirs) if theirs else said.entry.kind == "clock"))


def _is_other_zone(said: Figure, told: Figure, body: Body) -> bool:
    """Times that are whole half-hours apart may be one moment, unless they are known to share a zone."""
    if not (isinstance(said, Clock) and isinstance(told, Clock) and said.zone):
        return False
    if told.zone:
        return told.zone.name != said.zone.name
    return (said.value - told.value) % 30 == 0 and not body.has(said.zone.name.lower())


def _label_rivals(said: Mention, figure: Figure, body: Body) -> Iterator[Rival]:
    """Times, weekdays, versions and numbers that name something, as in "zone 4"."""
    agreeing, differing = [], []
    for told in body.nearest(said.entry):
        if isinstance(other := told.entry.what, Figure):
            if figure.agrees(other):
                agreeing.append(likeness(said.entry, told.entry))
            elif not (_is_other_zone(figure, other, body) or _is_other_day(said, told)):
                differing.append(told)
    needed = needed_for(said.entry.kind, agreeing)
    for told in differing:
        if figure.unit in EXACT_UNITS or not measure_of(told, body.ledger):
            yield likeness(said.entry, told.entry) - needed, told


def figure_rivals(said: Mention, figure: Figure, body: Body) -> list[Rival]:
    ours = measure_of(said, body.ledger)
    weighed = _amount_rivals(said, ours, body) if ours else _label_rivals(said, figure, body)
    rivals = [(merit, told) for merit, told in weighed if merit >= 0 and not is_paperwork(told.line, body.ledger)]
    return [] if ours and rivals and is_worked_out(said, ours, [told for _, told in rivals], body) else rivals
