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
    # The category whose sentences should answer the trouble's.
    answer: str
    # Whether the remedy is a repair after some hours of harm, and not a tool that was put to work.
    is_repair: bool = False


@dataclass(frozen=True)
class Part:
    """One sentence of a drafted summary."""

    # The ranker's weights go by this name.
    name: str
    category: str
    # What the sentence for it has to hold, if anything: the client, or a length of time.
    seeks: Literal["", "client", "duration"] = ""
    # Where the draft does not tell a needed part, its prompt stands in the summary.
    is_needed: bool = True
    # Whether a second sentence may help to tell it.
    may_run_on: bool = False
    # Whether it tells what the writers did, so that a note such as "Restarted the pod" can be given its "We".
    is_deed: bool = False
    # What introduces a note that is no sentence, such as "Limiter switched off". Without it, notes are not used.
    label: str = ""
    # Whether the title can tell it, where nothing else does.
    is_in_title: bool = False


@dataclass(frozen=True)
class Guide:
    # The bundled profile that `auto` takes for this genre.
    profile: str
    required: tuple[str, ...]
    # A category is lacking when its sure sentences are fewer than this share of the profile's median. One that is
    # here and is not required is one that an editor would ask for.
    thin: dict[str, float]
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
