"""What a profile says of its genre, beside its statistics. A bundled genre and a team's own have the same shape."""

from dataclasses import dataclass, field
from typing import Literal

# The genre of a profile whose categories are all a team's own.
NEW = "new"


@dataclass(frozen=True)
class Plot:
    """The categories that tell what stood in the way, what was done about it, and what came of it; or none."""

    trouble: str = ""
    remedy: str = ""
    outcome: str = ""
    # Whether the remedy is a repair after some hours of harm, and not a tool that was put to work.
    is_repair: bool = False


@dataclass(frozen=True)
class Pair:
    """A thread: the sentences of one category should answer those of another."""

    trouble: str
    answer: str


@dataclass(frozen=True)
class Section:
    """Of the template. One with no heading is only its prompts."""

    heading: str
    categories: tuple[str, ...]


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
    """In a profile's file, what is left out is as in the bundled genre."""

    # What messages call a document.
    called: str = ""
    title_prompt: str = ""
    # In their usual order.
    sections: tuple[Section, ...] = ()
    # Category -> those that it should come before. The bundled genres have fitted rankers instead.
    precedes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # A category is lacking when its sure sentences are fewer than this share of the profile's median. One that is
    # here and is not required is one that an editor would ask for.
    thin: dict[str, float] = field(default_factory=dict)
    plot: Plot = Plot()
    threads: tuple[Pair, ...] | None = None
    # The rules that suit it, of those that do not apply everywhere. Without the list, its plot decides.
    rules: tuple[str, ...] | None = None
    # What a drafted summary tells, in order.
    summary: tuple[Part, ...] = ()
    # Category -> a pattern for the headings that it is at home under. They are too loose to show that a part has
    # been written, so only order and prompts use them.
    hints: dict[str, str] = field(default_factory=dict)

    @property
    def order(self) -> list[str]:
        """Its categories as the template has them."""
        return [category for section in self.sections for category in section.categories]

    @property
    def pairs(self) -> tuple[Pair, ...]:
        return self.threads or ()
