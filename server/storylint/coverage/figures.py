"""A figure's value, and when one figure is a fair way to say another."""

import math
from dataclasses import dataclass
from typing import Literal

from storylint.coverage.stretch import Stretch

Hedge = Literal["", "about", "nearly", "over", "under"]
# These name something, so they are never rounded.
EXACT_UNITS = frozenset({"clock", "weekday", "ordinal", "version"})
CURRENCIES = frozenset("$€£¥₹")
_HALF_DAY = 12 * 60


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

    def is_comparable(self, other: "Figure") -> bool:
        return self.unit == other.unit or {self.unit, other.unit} <= CURRENCIES

    def agrees(self, other: "Figure") -> bool:
        if self.unit != other.unit:
            return False
        if self.unit == "version":
            shorter, longer = sorted((f.text.lstrip("vV") + "." for f in (self, other)), key=len)
            return longer.startswith(shorter)
        if self.unit == "clock":
            gap = abs(self.value - other.value) % (max(self.precision, other.precision) or 2 * _HALF_DAY)
            return gap <= (15 if self.hedge or other.hedge else 0)
        if math.isclose(self.value, other.value):
            return {self.hedge, other.hedge} not in ({"over", "under"}, {"over", "nearly"})
        return self.unit not in EXACT_UNITS and (self._rounds(other.value) or other._rounds(self.value))

    def _rounds(self, exact: float) -> bool:
        excess = exact - self.value
        share = abs(excess) / self.value if self.value else math.inf
        match self.hedge:
            case "over":
                return 0 < excess < 1.5 * self.roundness and share < 0.5
            case "under":
                return 0 < -excess < self.roundness and share <= 0.3
            case "nearly":
                return 0 < -excess <= 0.6 * self.roundness and share <= 0.15
            case "about":
                return abs(excess) <= self.roundness / 2 and share <= 0.15
        return abs(excess) <= self.precision / 2 and share <= 0.07
