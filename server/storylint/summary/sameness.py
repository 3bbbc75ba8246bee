"""When two figures say the same, and when they could be about the same thing."""

import math
import re
from dataclasses import replace

from storylint.facts.figures import Figure
from storylint.facts.statement import Statement
from storylint.facts.units import DAY, MONTH, WEEK, YEAR
from storylint.summary.measures import Measure, phrases_in

# What a figure is multiplied by when only its unit is mistaken for the next: days for weeks, or million for billion.
_UNIT_STEPS = frozenset({4, 7, 12, 24, 60, 1000})
_BOUNDS = frozenset({"over", "under"})
_USUAL_PERIODS = (DAY, WEEK, MONTH, YEAR / 4, YEAR)


def for_period(figure: Figure, period: float) -> Figure:
    """The same rate by the calendar: £180,000 a year as £15,000 a month."""
    if not (period and figure.period) or period == figure.period:
        return figure
    times = period / figure.period
    scaled = {name: getattr(figure, name) * times for name in ("value", "precision", "roundness")}
    return replace(figure, period=period, **scaled)


def _is_true_of(bound: Figure, other: Figure) -> bool:
    """For five minutes, "under ten minutes" is loose but not wrong."""
    is_within = (bound.hedge, bound.value < other.value) in (("over", True), ("under", False))
    return is_within and bound.hedge != other.hedge


def says_the_same(said: Figure, told: Figure) -> bool:
    """With units and periods converted, and within fair rounding."""
    if said.unit != told.unit:
        return False
    if said.period and told.period and said.period != told.period:
        return said.stated.meets(told.stated_for(said.period))
    if said.agrees(told) or _is_true_of(said, told):
        return True
    # One of a larger unit is loose: 47 minutes is "nearly an hour".
    if said.unit == "seconds" and said.hedge in ("nearly", "about") and said.value == said.size > told.size:
        return 0.75 <= told.value / said.value <= (1.25 if said.hedge == "about" else 1)
    is_loose = bool(said.hedge) or said.size != told.size or said.form != told.form
    return is_loose and _BOUNDS.isdisjoint((said.hedge, told.hedge)) and said.stated.meets(told.given)


def may_be_converted(said: Figure, told: Figure) -> bool:
    """Where only one names its period, does any usual period make them agree?"""
    if bool(said.period) == bool(told.period) or said.unit != told.unit:
        return False
    rate, plain = (said, told) if said.period else (told, said)
    return any(plain.stated.meets(for_period(rate, period).given) for period in _USUAL_PERIODS)


def looks_like(figure: Figure, other: Figure) -> bool:
    """The same number in the next unit, or the same digits with a nought added or two of them swapped."""
    low, high = sorted((figure.value, other.value))
    is_a_step = low and math.isfinite(high / low) and round(high / low) in _UNIT_STEPS
    if is_a_step and figure.text.split()[0] == other.text.split()[0]:
        return True
    ours, theirs = (sorted(re.sub(r"[^1-9]", "", f.text)) for f in (figure, other))
    return ours == theirs and len(ours) > 1 and figure.unit not in ("clock", "version")


def has_same_role(said: Measure, told: Measure) -> bool:
    """A plain figure may be any level, but it is no target, and a plain share is no change."""
    roles = {said.role, told.role}
    if len(roles) == 1:
        return True
    if "target" in roles or roles == {"before", "after"}:
        return False
    return "change" not in roles or (said.figure.unit != "%" and not roles.isdisjoint(("", "total")))


def _sides(statement: Statement, stem: str) -> list[tuple[str, str]]:
    """The words on each side of it within a phrase. A name or a verb does not narrow what it means."""
    sides = []
    for phrase in phrases_in(statement):
        stems = ["", *("" if w.key.endswith("ed") or (w.is_capitalised and w.start) else w.stem for w in phrase), ""]
        sides += [(stems[index], stems[index + 2]) for index, word in enumerate(phrase) if word.stem == stem]
    return sides


def is_narrowed_apart(stem: str, ours: Statement, theirs: Statement) -> bool:
    """As "costs" is in "tyre costs" and "fuel costs", and "fuel" in "fuel use" and "fuel costs"."""
    pairs = [(a, b) for a in _sides(ours, stem) for b in _sides(theirs, stem)]
    return bool(pairs) and all(
        any(x and y and x not in theirs.stems and y not in ours.stems for x, y in zip(a, b, strict=True))
        for a, b in pairs
    )
