"""A figure's value, and the values that it may fairly stand for."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from storylint.facts.stretch import Stretch
from storylint.facts.units import CURRENCIES, conversion

Hedge = Literal["", "about", "nearly", "over", "just over", "under"]
# 40, forty, two-thirds, one in ten, doubled or halved, and 2h 10m.
Form = Literal["digits", "words", "fraction", "odds", "verb", "compound"]
# These name something, so they are never rounded.
EXACT_UNITS = frozenset({"clock", "weekday", "ordinal", "version"})
_HALF_DAY = 12 * 60
# However few its digits, nobody means a figure to be further out than this share of it.
_MOST_ROUNDING, _MOST_HEDGING, _MOST_ROUNDING_OF_TIME = 0.07, 0.15, 0.2


class Interval(NamedTuple):
    low: float
    high: float

    def meets(self, other: "Interval") -> bool:
        slack = 1e-9 * max(abs(self.low), abs(other.low), 1)
        return self.low <= other.high + slack and other.low <= self.high + slack

    def plus(self, other: "Interval") -> "Interval":
        return Interval(self.low + other.low, self.high + other.high)

    def gap(self, other: "Interval") -> "Interval":
        """How far apart the two are."""
        low, high = self.low - other.high, self.high - other.low
        return Interval(max(low, -high, 0), max(high, -low))

    def times(self, other: "Interval | tuple[float, float] | float") -> "Interval":
        low, high = other if isinstance(other, tuple) else (other, other)
        return Interval(self.low * low, self.high * high if self.high and high else 0)

    def over(self, other: "Interval") -> "Interval":
        return Interval(self.low / other.high if other.high else 0, self.high / other.low if other.low else math.inf)


@dataclass(frozen=True, slots=True)
class Figure(Stretch):
    # In its unit's base: seconds for any duration, per cent for any fraction.
    value: float
    # Empty for a count.
    unit: str
    # What the last written digit is worth: 100,000 in "1.2 million". Twelve hours in a time with no a.m. or p.m.
    precision: float = 0.0
    # What the last digit that is not a zero is worth: 10 in "40".
    roundness: float = 0.0
    hedge: Hedge = ""
    # How far before `start` the hedge begins.
    hedge_length: int = 0
    form: Form = "digits"
    # Where the numeral stands within `text`, and what one of it is worth: a million in "£1.2m".
    numeral: tuple[int, int] = (0, 0)
    size: float = 1.0
    # The seconds in the period that it is for ("a month"), or 0; and the stem of what it is for each of ("per order").
    period: float = 0.0
    per: str = ""
    # One end of a range, a negative, or a numeral that could be read two ways. No sum is done with it.
    is_unsure: bool = False

    @property
    def is_points(self) -> bool:
        return self.unit == "%" and ("point" in self.text or self.text.endswith(("pp", "ppt", "ppts")))

    @property
    def is_bound(self) -> bool:
        return self.hedge in ("over", "under")

    @property
    def digits(self) -> str:
        return self.text[self.numeral[0] : self.numeral[1]]

    def is_comparable(self, other: "Figure") -> bool:
        return self.unit == other.unit or {self.unit, other.unit} <= CURRENCIES

    def _hedged(self, slack: float) -> Interval:
        value, step = self.value, self.roundness
        wide = min(max(step / 2, 0.08 * value), _MOST_HEDGING * value)
        match self.hedge:
            case "about":
                return Interval(value - max(wide, slack), value + max(wide, slack))
            case "nearly":
                return Interval(value - max(min(0.6 * step, _MOST_HEDGING * value), wide, slack), value + slack / 4)
            case "just over":
                return Interval(value - slack / 4, value + max(_MOST_HEDGING * value, slack))
            case "over":
                return Interval(value - min(slack, 0.01 * value), math.inf)
            case "under":
                return Interval(0, value * 1.03)
        return Interval(max(value - slack, 0), value + slack)

    @property
    def given(self) -> Interval:
        """What it stands for as a term of a sum. A count such as 12 is exact, and 80,000 is good to two digits."""
        if not self.value or (not self.unit and self.precision <= 1 and not self.hedge):
            return Interval(self.value, self.value)
        is_written_out = self.form == "digits" and self.precision > self.size
        step = min(self.precision, 10 ** math.floor(math.log10(self.value) - 1)) if is_written_out else self.precision
        return self._hedged(min(step / 2, (0.12 if self.form in ("fraction", "odds") else 0.05) * self.value))

    @property
    def stated(self) -> Interval:
        """What it may fairly stand for as a result: rounded to its last digit that counts, or cut short."""
        if self.form in ("fraction", "odds", "verb"):
            return self._hedged(min(0.125 * self.value, 4.5 if self.unit == "%" else 0.4))
        is_count = not self.unit and self.value < 100
        step = self.precision if is_count else max(self.precision, min(self.roundness, 5 * self.precision))
        own = self.precision / 2 if self.unit in ("%", "times") and self.precision <= self.value / 2 else 0
        most = _MOST_ROUNDING_OF_TIME if self.unit == "seconds" else _MOST_ROUNDING
        low, high = self._hedged(max(min(step / 2, most * self.value), own))
        is_cut_short = self.unit == "%" and not self.hedge
        return Interval(low, max(high, self.value + 0.75 * self.precision) if is_cut_short else high)

    def stated_for(self, period: float) -> Interval:
        """The same rate for another period, with leeway for the hours, days and weeks that are not worked."""
        return self.stated.times(conversion(self.period, period)) if self.period and period else self.stated

    def agrees(self, other: "Figure") -> bool:
        """Is one a fair way to say the other? A loose bound, though true, is not."""
        if self.unit != other.unit:
            return False
        if self.unit == "version":
            shorter, longer = sorted((f.text.lstrip("vV") + "." for f in (self, other)), key=len)
            return longer.startswith(shorter)
        if self.unit == "clock":
            gap = abs(self.value - other.value) % (max(self.precision, other.precision) or 2 * _HALF_DAY)
            return gap < (16 if self.hedge or other.hedge else 1)
        if math.isclose(self.value, other.value):
            sides = {hedge.removeprefix("just ") for hedge in (self.hedge, other.hedge)}
            return sides not in ({"over", "under"}, {"over", "nearly"})
        return self.unit not in EXACT_UNITS and (self._rounds(other.value) or other._rounds(self.value))

    def _rounds(self, exact: float) -> bool:
        excess = exact - self.value
        share = abs(excess) / self.value if self.value else math.inf
        match self.hedge:
            case "over" | "just over":
                return 0 < excess < 1.5 * self.roundness and share < 0.5
            case "under":
                return 0 < -excess < self.roundness and share <= 0.3
            case "nearly":
                return 0 < -excess <= 0.6 * self.roundness and share <= _MOST_HEDGING
            case "about":
                return abs(excess) <= self.roundness / 2 and share <= _MOST_HEDGING
        return abs(excess) <= self.precision / 2 and share <= _MOST_ROUNDING
