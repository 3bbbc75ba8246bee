"""An incident's course: when it began, was noticed and ended, as far as the draft says."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import pairwise, product

from storylint.facts.ledger import Ledger
from storylint.facts.timeline import Timeline
from storylint.timing.calendar import WrongDate
from storylint.timing.instants import Instant, instants_of, length_between
from storylint.timing.sequence import Misplaced, breaks_in
from storylint.timing.stages import ENDS, STARTS, Stage

# Past this many starts or ends, only the outermost are tried.
_MOST = 24
# In seconds. A time in the prose that is further from the first alert may be of another day or zone.
_SAME_SPELL = 3 * 3600


def _outermost(instants: list[Instant]) -> list[Instant]:
    return instants if len(instants) <= _MOST else instants[: _MOST // 2] + instants[-_MOST // 2 :]


def _first(instants: Iterable[Instant], *stages: Stage) -> Instant | None:
    return next((instant for instant in instants if not instant.stages.isdisjoint(stages)), None)


def _precedes(first: Instant, second: Instant) -> bool:
    """Of two times with no dates, the earlier is that from which it is less far to the other."""
    forth, back = length_between(first, second), length_between(second, first)
    return forth is not None and (back is None or forth < back)


def _spells(entries: Sequence[Instant]) -> list[list[Instant]]:
    """Parted wherever one day's entries end in a resolution."""
    spells: list[list[Instant]] = [[*entries[:1]]]
    for above, entry in pairwise(entries):
        if "resolved" in above.stages and entry.day != above.day:
            spells.append([])
        spells[-1].append(entry)
    return spells


class Course:
    def __init__(self, ledger: Ledger, timelines: Sequence[Timeline]) -> None:
        self.ledger, self.timelines = ledger, timelines
        self.instants = instants_of(ledger, timelines)
        self.timed = [instant for instant in self.instants if instant.clock]

    @cached_property
    def by_line(self) -> dict[int, list[Instant]]:
        found: dict[int, list[Instant]] = {}
        for instant in self.instants:
            found.setdefault(instant.moment.line.index, []).append(instant)
        return found

    @cached_property
    def usual_year(self) -> int:
        """Of the dates that give one; 0 if none does."""
        years = Counter(moment.day.year for moment in self.ledger.moments if moment.day and moment.has_year)
        return years.most_common(1)[0][0] if years else 0

    @cached_property
    def breaks(self) -> list[Misplaced | WrongDate]:
        return [found for timeline in self.timelines for found in breaks_in(timeline, self.usual_year)]

    @cached_property
    def timeline(self) -> Timeline | None:
        """The fullest that gives times of day."""
        return max((t for t in self.timelines if t.has_times), key=lambda t: len(t.events), default=None)

    @cached_property
    def entries(self) -> list[Instant]:
        """Of that timeline, earliest first; without one, the times in the prose, as they are told."""
        if self.timeline is None:
            return [instant for instant in self.timed if not instant.field]
        return sorted((i for i in self.timed if i.timeline is self.timeline), key=lambda instant: instant.minute)

    @cached_property
    def fields(self) -> dict[Stage, Instant]:
        return {instant.field: instant for instant in reversed(self.timed) if instant.field}

    @cached_property
    def detected(self) -> Instant | None:
        return self.fields.get("detected") or _first(self.entries, "detected")

    @cached_property
    def _opening(self) -> list[Instant]:
        """The entries up to the first alert."""
        alert = _first(self.entries, "detected")
        return self.entries[: self.entries.index(alert) + 1] if alert else self.entries[:3]

    @cached_property
    def onset(self) -> Instant | None:
        """Where there is no word of the trouble before the alert, the draft does not say when it began."""
        told = (
            instant
            for instant in self.timed
            if instant.timeline is None and (instant.is_trouble or instant.opens_range)
        )
        failing = (
            instant
            for instant in (*self._opening, *told)
            if instant.stages - {"mitigated"} == {"onset"} and (not self.detected or _precedes(instant, self.detected))
        )
        near = (
            i
            for i in failing
            if i.timeline
            or not self.timeline
            or not self.detected
            or (length_between(i, self.detected) or 0) < _SAME_SPELL
        )
        return self.fields.get("onset") or max(near, key=lambda instant: instant.is_trouble, default=None)

    @cached_property
    def start(self) -> Instant | None:
        return self.onset or self.detected

    @cached_property
    def end(self) -> Instant | None:
        later = [i for i in self.entries if self.start and i is not self.start and _precedes(self.start, i)]
        return self.fields.get("resolved") or _first(later, "resolved") or _first(later[-1:], "mitigated")

    @cached_property
    def other_incidents(self) -> list[tuple[Instant, Instant]]:
        """In a report of several, the starts of each but the first, with its alerts and its ends."""
        found: list[tuple[Instant, Instant]] = []
        for timeline in self.timelines[:_MOST]:
            entries = sorted((i for i in self.timed if i.timeline is timeline), key=lambda instant: instant.minute)
            for spell in _spells(entries)[timeline is self.timeline : _MOST]:
                if _first(spell, "resolved"):
                    found += product(spell[:3], _outermost([e for e in spell if e.stages & {"detected", *ENDS}]))
        return found

    def at_stage(self, stages: Collection[Stage]) -> list[Instant]:
        return _outermost([instant for instant in self.timed if not instant.stages.isdisjoint(stages)])

    @cached_property
    def possible_starts(self) -> list[Instant]:
        """All that a writer might count from."""
        named = (i for i in self.timed if i.field in STARTS or (i.timeline is None and i.stages & STARTS))
        return _outermost(list(dict.fromkeys([*self._opening, *named])))

    @cached_property
    def possible_ends(self) -> list[Instant]:
        last = self.entries[-1:] if self.timeline else []
        return list(dict.fromkeys([*self.at_stage(ENDS), *last]))
