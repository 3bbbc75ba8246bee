"""The profile format: statistics of finished stories, and the advice that goes with them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from storylint.profile.genre import NEW, Guide
from storylint.profile.head import Detector, Head

FORMAT = 2
MARKER_KINDS = ("Skill", "Task", "Role", "Concept")

Figure = Annotated[float, Meta(ge=-1e9, le=1e9)]
Amount = Annotated[float, Meta(ge=0, le=1e12)]
Count = Annotated[int, Meta(ge=0, le=10**12)]


def metric_name(subject: str) -> str:
    """The paper's name for the density of a category or a marker kind."""
    return f"{subject}s_density" if subject in MARKER_KINDS else f"{subject}_density"


def spoken(subject: str) -> str:
    """A category's name as messages and titles spell it."""
    return subject.replace("_", " ")


@dataclass(frozen=True)
class Spread:
    mean: Figure
    deviation: Amount

    @property
    def low(self) -> float:
        return self.mean - self.deviation

    @property
    def high(self) -> float:
        return self.mean + self.deviation


@dataclass(frozen=True)
class Distribution(Spread):
    p10: Amount
    q1: Amount
    q2: Amount
    q3: Amount


@dataclass(frozen=True)
class Advice:
    """What to tell a writer about one category or marker kind."""

    # What a sentence of this kind is called: "result".
    noun: str
    advice: str
    example: str
    # What a quick fix inserts for the writer to fill in.
    prompt: str
    # Words of a heading that promise this category.
    headings: tuple[str, ...] = ()
    # Why a sentence of this kind is out of place. Without the message, it is never moved that way.
    too_early: str = ""
    too_late: str = ""
    # At least one sentence should give a figure; said on the vaguest when none does.
    needs_figure: str = ""
    # Each sentence should name an owner, a date or a ticket; said on one that does not.
    needs_owner: str = ""
    # For a marker kind: the category whose sentences usually hold it.
    home: str = ""
    # Headings that promise this category only as they stand: "Action", but not "Call to action".
    whole_headings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Profile:
    format: int
    name: str
    # Which of the model's sets of categories it uses, or `NEW` for none.
    genre: str
    # The id of the model that it was learned with.
    model: str
    documents: int
    required: tuple[str, ...]
    # The ESCM components that a summary should keep.
    components: tuple[str, ...]
    # Category -> relative position of its sentences.
    positions: dict[str, Spread]
    # By the paper's names; the covariance has the same order.
    metrics: dict[str, Distribution]
    covariance: tuple[tuple[Figure, ...], ...]
    fres: Spread
    # `depth` and `flow`: how the profile's own stories do on the parts of the overall score.
    standing: dict[str, Spread]
    # Counts of trigrams of categories, joined by spaces.
    trigrams: dict[str, Count]
    # Term -> its occurrences in a million words of the domain, and of general English.
    terms: dict[str, tuple[Amount, Amount]]
    # A file holds only the advice that differs from its genre's; loading fills in the rest.
    advice: dict[str, Advice] = field(default_factory=dict)
    # Where the figures come from, by key, when they were not all learned.
    origins: dict[str, str] = field(default_factory=dict)
    credit: str = ""
    # Whether every thin marker and category is a finding, as in Pawar et al., and not only shown in the panel.
    marks_thin: bool = False
    # A file holds only what differs from its bundled genre's.
    guide: Guide = field(default_factory=Guide)
    # The categories that the team has named, which the model does not give.
    own: tuple[str, ...] = ()
    # For each of those, how many of the documents have it.
    found_in: dict[str, Count] = field(default_factory=dict)
    # In a new genre: the median number of sentences, and what labels those that no heading does.
    length: Amount = 0.0
    head: Head | None = None
    # What finds the sentences of a category that was added by examples.
    detectors: dict[str, Detector] = field(default_factory=dict)
    # What a category was called before an edit -> its name now, so that writers' corrections keep their effect.
    former_names: dict[str, str] = field(default_factory=dict)

    @property
    def is_new_genre(self) -> bool:
        return self.genre == NEW

    @cached_property
    def modelled(self) -> "Profile":
        """Without the categories that were added to a bundled genre, of which the fitted rankers know nothing."""
        if self.is_new_genre or not self.own:
            return self
        positions = {category: band for category, band in self.positions.items() if category not in self.own}
        required = tuple(category for category in self.required if category in positions)
        return replace(self, positions=positions, required=required, own=(), detectors={})

    @property
    def categories(self) -> list[str]:
        """In the order that a story usually takes."""
        return sorted(self.positions, key=lambda category: self.positions[category].mean)

    @property
    def subjects(self) -> list[str]:
        """Everything that has a density: the categories, then the marker kinds."""
        return [*self.categories, *MARKER_KINDS]
