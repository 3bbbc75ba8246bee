"""Times that are given in several zones, with none in common."""

import re
from collections import Counter
from datetime import date
from typing import NamedTuple

from storylint.facts.chronology import DAY
from storylint.facts.clocks import Clock
from storylint.facts.ledger import Ledger
from storylint.facts.moments import Moment
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.zones import Zone, zone_at

_DECLARES = re.compile(
    r"\b(?:times?(?:tamps)?(?: \w+){0,4}? (?:are |is )?(?:in )?|time ?zone:? |time(?:line)? \((?:in )?)(?=[A-Z])",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\([^()]*\)")


class MixedZones(NamedTuple):
    # The first time that is in another zone than most are, and the first in each further zone.
    stray: Moment
    others: tuple[Moment, ...]
    usual: Zone
    names: tuple[str, ...]
    # Every time that is not in the usual zone.
    strays: tuple[Moment, ...]
    # Of the events, if the draft gives it.
    day: date | None
    # Whether it writes a.m. and p.m. anywhere, so that a bare 10:20 may be either.
    has_meridiem: bool

    def in_usual_zone(self, moment: Moment) -> int | None:
        """Minutes from midnight. None where that is unsure, or on another day."""
        clock, day = moment.stamp.clock, (moment.knows_year and moment.day) or self.day
        if not (clock and clock.zone and day) or (clock.is_vague and self.has_meridiem):
            return None
        minutes = int(clock.value) - clock.zone.offset(day) + self.usual.offset(day)
        return minutes if 0 <= minutes < DAY else None


@once_a_statement
def _declared(statement: Statement) -> Zone | None:
    """As in "All times are UTC"."""
    text = statement.terms.text
    zones = (
        (zone_at(text, found.end()) for found in _DECLARES.finditer(text))
        if "ime" in text and not statement.stamps
        else ()
    )
    return next(filter(None, zones), None)


def _is_one_moment(one: Clock | None, other: Clock | None) -> bool:
    """As are 7:56 UTC and 2:56 EST."""
    if not (one and other and one.zone and other.zone):
        return False
    shifts = (b - a for a in one.zone.offsets(None) for b in other.zone.offsets(None))
    return any((one.value + shift - other.value) % DAY == 0 for shift in shifts)


def _zones_of(moment: Moment) -> list[Zone]:
    """A time in brackets gives another in its sentence over again, so the sentence has both zones."""
    stamp, statement = moment.stamp, moment.line.statement
    clocks: list[Clock | None] = [stamp.clock, *stamp.twins]
    aside = [found.span() for found in _BRACKETS.finditer(statement.terms.text)]
    if any(start < other.start < end for start, end in aside for other in statement.stamps if other.clock):
        clocks += (clock for other in statement.stamps for clock in (other.clock, *other.twins))
    clocks += (other.clock for other in statement.stamps if _is_one_moment(stamp.clock, other.clock))
    return [clock.zone for clock in clocks if clock and clock.zone]


def mixed_zones(ledger: Ledger) -> MixedZones | None:
    # A quotation, such as an alert's own text, is not the writer's to convert.
    timed = [m for m in ledger.moments if m.stamp.clock and getattr(m.line.prose, "kind", "") != "quote"]
    zoned = {moment: zones for moment in timed if (zones := _zones_of(moment))}
    if not zoned:
        return None
    declared = next(filter(None, (_declared(line.statement) for line in ledger.lines)), None)
    counts = Counter(zone for zones in zoned.values() for zone in dict.fromkeys(zones))
    if declared:
        counts[declared] += len(timed) - len(zoned)
    day = next((moment.day for moment in ledger.moments if moment.day and moment.knows_year), None)

    def strays(common: Zone) -> list[Moment]:
        return [m for m, zones in zoned.items() if not any(zone.is_like(common, day) for zone in zones)]

    usual = declared or min(list(counts)[:12], key=lambda zone: (len(strays(zone)), zone.key != "UTC"))
    if not (found := strays(usual)):
        return None
    firsts = {zoned[moment][0].name: moment for moment in reversed(found)}
    names = (usual.name, *reversed(firsts))
    return MixedZones(
        found[0],
        tuple(m for m in reversed(firsts.values()) if m is not found[0]),
        usual,
        names,
        tuple(found),
        day,
        any(m.stamp.clock and m.stamp.clock.text[-1] in "mM." for m in timed),
    )
