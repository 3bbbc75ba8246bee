"""The profile format: statistics of finished stories, and the advice that goes with them."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

FORMAT = 1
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
    # Which of the model's sets of categories it uses.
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

    @property
    def categories(self) -> list[str]:
        """In the order that a story usually takes."""
        return sorted(self.positions, key=lambda category: self.positions[category].mean)

    @property
    def subjects(self) -> list[str]:
        """Everything that has a density: the categories, then the marker kinds."""
        return [*self.categories, *MARKER_KINDS]
