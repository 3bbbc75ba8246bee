"""A piece of a text, with its place in it."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Stretch:
    start: int
    end: int
    text: str


def blank_out(text: str, stretches: Iterable[Stretch]) -> str:
    """Hide what is already read from later patterns. Nothing moves."""
    pieces, done = [], 0
    for stretch in sorted(stretches, key=lambda stretch: stretch.start):
        pieces += [text[done : stretch.start], "\0" * (stretch.end - stretch.start)]
        done = stretch.end
    return "".join(pieces) + text[done:]
