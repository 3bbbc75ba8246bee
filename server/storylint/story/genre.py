"""The `auto` profile: is this a case study, an incident report, of a team's own genre, or none of them?"""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean

from storylint.document import Document
from storylint.errors import StorylintError
from storylint.model.fitted import GENRE, Fitted
from storylint.model.manifest import Manifest
from storylint.model.reading import Reading
from storylint.profile.guide import GENRES, load_guide
from storylint.profile.headings import named_exactly
from storylint.profile.storage import load_profile
from storylint.profile.types import Profile
from storylint.story.own.outline import outline_of
from storylint.story.sections import promised, title_of

# Fewer sentences than this could become anything.
ENOUGH_SENTENCES = 5
# A story can open like any other text, so "neither" stands only from this length.
ENOUGH_TO_RULE_OUT = 15
# The opening settles it, so a long document can choose before it has all been read.
SAMPLE_SENTENCES = 60
# A heading that is typical of a genre counts as this many of its sentences.
_VOTES_OF_A_SECTION = 2
_VOICES = {
    "past": r"was|were|had|did|began|became|took|made|led|went|came|found|built|saw|ran|got|lost|grew|fell|knew|could"
    r"|would|(we|I|they|he|she|it|team|which|that|who) (\w+ly )?\w{2,}ed",
    "has_people": "we|our|us|team|they|their",
    "has_times": r"\d\d?:\d\d",
}
_PATTERNS = {name: re.compile(rf"\b({words})\b", re.IGNORECASE) for name, words in _VOICES.items()}


@dataclass(frozen=True)
class Choice:
    # A bundled profile's name or the path of a team's own, or None for text that is no story of any kind.
    profile: str | None
    # Whether there was enough text to tell, so that the choice can stand while the writer types.
    is_settled: bool


def _shares(readings: Sequence[Reading], manifest: Manifest) -> dict[str, float]:
    return {genre: sum(float(r.genres[column]) for r in readings) for column, genre in enumerate(manifest.genres)}


def likeliest_genre(readings: Sequence[Reading], manifest: Manifest, document: Document) -> str:
    shares = _shares(readings, manifest)
    # An outline has nothing but its headings to go by.
    headed = {genre: _VOTES_OF_A_SECTION * _sections(document, genre) for genre in GENRES}
    return max(GENRES, key=lambda genre: shares.get(genre, 0.0) + headed[genre])


def _headed(document: Document, genre: str) -> set[str]:
    profile = load_profile(load_guide(genre).profile)
    return {own for heading in document.headings[:SAMPLE_SENTENCES] for own in promised(heading.text, profile)}


def _sections(document: Document, genre: str) -> int:
    """How many of the genre's required categories have a heading, beyond the one that any text may have."""
    return max(len(_headed(document, genre).intersection(load_guide(genre).required)) - 1, 0)


def signs(document: Document, readings: Sequence[Reading], manifest: Manifest) -> dict[str, float]:
    """Of being a story. One sentence of a manual could be from a postmortem, but a whole manual tells of no events."""
    plots = [(genre, load_guide(genre).plot) for genre in GENRES]
    wanted = {(genre, category) for genre, plot in plots for category in (plot.trouble, plot.outcome)}
    columns = [column for column, output in enumerate(manifest.outputs) if output in wanted]
    return {
        "bias": 1.0,
        "other": math.log(0.01 + _shares(readings, manifest).get("other", 0.0) / len(readings)),
        "sections": max(_sections(document, genre) for genre in GENRES),
        "plot": fmean(reading.categories[columns].max(initial=0) for reading in readings),
        **{name: fmean(bool(pattern.search(r.text)) for r in readings) for name, pattern in _PATTERNS.items()},
    }


def choose_profile(document: Document, readings: Sequence[Reading], fitted: Fitted) -> Choice:
    """A logistic regression on `signs` tells a story from other text."""
    sample, manifest, weights = readings[:SAMPLE_SENTENCES], fitted.manifest, fitted.read(GENRE, dict[str, float])
    if len(sample) > 1 and sum(weights[name] * value for name, value in signs(document, sample, manifest).items()) < 0:
        return Choice(None, is_settled=len(sample) >= ENOUGH_TO_RULE_OUT)
    genre = likeliest_genre(sample, manifest, document)
    return Choice(load_guide(genre).profile, is_settled=len(sample) >= ENOUGH_SENTENCES)


def _kinship(document: Document, profile: Profile) -> int:
    """How many of a new genre's sections it has, if they are most of its own."""
    outline, headings, title = outline_of(document, profile), document.headings, title_of(document)
    levels = {headings[section.heading].level for section in outline}
    peers = sum(heading.level in levels and heading is not title for heading in headings)
    known = len({own for section in outline for own in named_exactly(headings[section.heading].text, profile)})
    return known if 2 * len(outline) >= peers else 0


def choose_own_genre(document: Document, paths: Sequence[str]) -> Choice | None:
    """Of a project's profiles, the new genre that its headings are those of, unless a bundled one's fit as well."""
    kinships = {}
    for path in paths:
        # A profile that is named in the settings reports its own faults.
        with suppress(StorylintError):
            if (profile := load_profile(path)).is_new_genre:
                kinships[path] = _kinship(document, profile)
    best = max(kinships, key=kinships.__getitem__, default=None)
    if best is None or kinships[best] < max(2, *(len(_headed(document, genre)) for genre in GENRES)):
        return None
    return Choice(best, is_settled=True)
