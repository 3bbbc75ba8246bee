"""What is written, not learned, about a genre: its advice, requirements and template."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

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


@cache
def load_guide(genre: str) -> Guide:
    return msgspec.toml.decode((FOLDER / f"{genre}.toml").read_bytes(), type=Guide)
