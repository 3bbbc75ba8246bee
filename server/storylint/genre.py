"""The `auto` profile: is this a case study, an incident report or neither?"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from storylint.model.manifest import Manifest
from storylint.model.reading import Reading
from storylint.profile.guide import GENRES, load_guide

# Fewer sentences than this could become anything.
ENOUGH_SENTENCES = 5
# A story can open like any other text, so "neither" stands only from this length.
ENOUGH_TO_RULE_OUT = 15
# The opening settles it, so a long document can choose before it has all been read.
SAMPLE_SENTENCES = 60


@dataclass(frozen=True)
class Choice:
    # A bundled profile's name, or None for text that is no story of any kind.
    profile: str | None
    # Whether there was enough text to tell, so that the choice can stand while the writer types.
    is_settled: bool


def _shares(readings: Sequence[Reading], manifest: Manifest) -> dict[str, float]:
    return {genre: float(np.sum([r.genres[column] for r in readings])) for column, genre in enumerate(manifest.genres)}


def likeliest_genre(readings: Sequence[Reading], manifest: Manifest) -> str:
    shares = _shares(readings, manifest)
    return max(GENRES, key=lambda genre: shares.get(genre, 0.0))


def choose_profile(readings: Sequence[Reading], manifest: Manifest) -> Choice:
    sample = readings[:SAMPLE_SENTENCES]
    shares, genre = _shares(sample, manifest), likeliest_genre(sample, manifest)
    if len(sample) >= ENOUGH_SENTENCES and shares.get("other", 0.0) > shares.get(genre, 0.0):
        return Choice(None, is_settled=len(sample) >= ENOUGH_TO_RULE_OUT)
    return Choice(load_guide(genre).profile, is_settled=len(sample) >= ENOUGH_SENTENCES)
