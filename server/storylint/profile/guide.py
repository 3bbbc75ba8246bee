"""What is written, not learned, about a genre: its advice, requirements and template."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from storylint.profile.types import Advice

FOLDER = Path(__file__).parent / "guides"
GENRES = ("story", "incident")


@dataclass(frozen=True)
class Plot:
    """Where a summary's key facts are to be found."""

    # The categories that tell what stood in the way, what was done about it, and what came of it.
    trouble: str
    remedy: str
    outcome: str
    # Whether the remedy is a repair after some hours of harm, and not a tool that was put to work.
    is_repair: bool = False


@dataclass(frozen=True)
class Part:
    """One sentence of a drafted summary."""

    category: str
    # What the best sentence for it holds: the client, a figure, a before and after, or a length of time.
    seeks: Literal["", "client", "figure", "change", "duration"] = ""
    # An extra is taken only if there is room, and it holds what it seeks.
    is_extra: bool = False
    # With nothing to say for a needed part, no summary is drafted.
    is_needed: bool = False
    # Words that mark the main sentence of its kind, and words that mark a side issue. A final * stands for any ending.
    cues: tuple[str, ...] = ()
    asides: tuple[str, ...] = ()
    # What a cue counts for, where a figure counts for 1.
    cue_worth: float = 1.0
    # Where a story gives several, whether the first or the last is likelier to be the main one.
    favours: Literal["first", "last"] = "first"
    # The main one seldom comes after the story has reached the category `before`, or before it has reached `after`.
    before: str = ""
    after: str = ""
    # Whether it tells what the writers did, so that a note such as "Restarted the pod" can be given its "We".
    is_deed: bool = False


@dataclass(frozen=True)
class Guide:
    # The bundled profile that `auto` takes for this genre.
    profile: str
    required: tuple[str, ...]
    # A required category is thin when its sure sentences are fewer than this share of the profile's median.
    thin: float
    components: tuple[str, ...]
    plot: Plot
    advice: dict[str, Advice]
    title_prompt: str
    # The template's headings, each with the categories that it prompts for.
    sections: dict[str, tuple[str, ...]]
    # What a drafted summary tells, in order.
    summary: tuple[Part, ...]


@cache
def load_guide(genre: str) -> Guide:
    return msgspec.toml.decode((FOLDER / f"{genre}.toml").read_bytes(), type=Guide)
