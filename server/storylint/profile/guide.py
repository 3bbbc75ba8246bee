"""The bundled genres. Each is one file in `guides/`, and the model gives its categories."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from storylint.profile.genre import Guide
from storylint.profile.types import Advice

FOLDER = Path(__file__).parent / "guides"


@dataclass(frozen=True, kw_only=True)
class BundledGuide(Guide):
    """With what a profile of the genre starts from."""

    # The bundled profile that `auto` takes for it.
    profile: str
    required: tuple[str, ...]
    components: tuple[str, ...]
    advice: dict[str, Advice]


@cache
def load_guide(genre: str) -> BundledGuide:
    return msgspec.toml.decode((FOLDER / f"{genre}.toml").read_bytes(), type=BundledGuide)


# Where nothing tells them apart, `auto` takes the first.
GENRES = ("story", "incident")
