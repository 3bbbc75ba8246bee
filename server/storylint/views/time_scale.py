"""The geometry of a timeline drawn to scale. Horizontal measures are percentages, so it fits any width."""

from dataclasses import dataclass
from typing import NamedTuple

from storylint.views.timeline import Entry, Incident, spoken_span

# An incident that takes less than this share of its timeline is drawn again, by itself.
_CRAMPED = 0.2


class Bar(NamedTuple):
    kind: str
    x: float
    width: float


@dataclass(frozen=True)
class Scale:
    first: Entry
    last: Entry
    length: str
    # The stages come last, to be drawn on top.
    marks: list[tuple[float, Entry]]
    bars: list[Bar]


def _scale(incident: Incident, minutes: dict[Entry, float], first: Entry, last: Entry) -> Scale:
    low, high = minutes[first], minutes[last]
    places = {entry: 100 * (minute - low) / (high - low) for entry, minute in minutes.items() if low <= minute <= high}
    # Marks that would cover each other are drawn once.
    marks = {(round(2 * x), entry.stage): (x, entry) for entry, x in reversed(places.items())}
    bars = [
        Bar(length.kind, places[length.start], places[length.end] - places[length.start])
        for length in incident.lengths
        if length.start in places and length.end in places and places[length.start] < places[length.end]
    ]
    in_layers = sorted(marks.values(), key=lambda mark: (bool(mark[1].stage), mark[0]))
    return Scale(first, last, spoken_span(60 * (high - low)), in_layers, bars)


def scales(incident: Incident) -> list[Scale]:
    ends = [entry for length in incident.lengths for entry in (length.start, length.end)]
    minutes = {entry: entry.minute for entry in (*incident.entries, *ends) if entry.minute is not None}
    found: list[Scale] = []
    widest = float("inf")
    for entries in (list(minutes), [entry for entry in ends if entry in minutes]):
        entries.sort(key=minutes.__getitem__)
        if entries and 0 < (width := minutes[entries[-1]] - minutes[entries[0]]) < _CRAMPED * widest:
            found.append(_scale(incident, minutes, entries[0], entries[-1]))
            widest = width
    return found
