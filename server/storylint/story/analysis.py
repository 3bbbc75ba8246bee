"""The one pipeline: a document, what the model read in it, and a profile give an Analysis."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from itertools import compress, count, repeat
from operator import attrgetter, contains
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from storylint.batches import places_where
from storylint.document import Document
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Line
from storylint.facts.statement import Statement
from storylint.facts.timeline import Timeline
from storylint.model.fitted import Fitted
from storylint.profile.genre import Plot
from storylint.profile.types import Profile, metric_name
from storylint.story.groundwork import Groundwork
from storylint.story.labels import Label, counts_of, each_alone, meanings_of, probabilities_of
from storylint.story.metrics import sequence
from storylint.story.metrics.depth import Grade, dist_mean, grade, z_sum
from storylint.story.metrics.flow import outside_band
from storylint.story.metrics.overall import OpenPoints, Substance, after_points, standing
from storylint.story.metrics.readability import fres
from storylint.story.own.outline import Headed, outline_of
from storylint.story.quotations import Quotation, Quoted
from storylint.story.sections import Role, promised
from storylint.story.settings import Settings
from storylint.story.stage import Stage, is_long_enough, required_in_order, waiting_categories
from storylint.story.substance import first_tellings, substance_of, tool_lists
from storylint.timing.course import Course

T = TypeVar("T")
_with_foci = places_where(attrgetter("foci"))


class _Unread:
    def __len__(self) -> int:
        raise TypeError("The labels were asked for before the model had read.")


# In place of the labels, while the model is still reading. Any use of it raises, so nothing can come to rest on it.
UNREAD = cast(Sequence[Label], _Unread())


@dataclass(frozen=True)
class Metric:
    # The category or marker kind that it counts.
    subject: str
    count: int
    value: float | None
    grade: Grade | None


@dataclass(frozen=True)
class Scores:
    """None where a score cannot be computed. `overall` is made of `depth` and `flow`, less the open points."""

    overall: int | None
    depth: int | None
    flow: int | None
    dist_mean: float | None
    z_sum: float | None
    scf: Mapping[str, int]
    scf_all: int | None
    fres: float | None
    perplexity: float | None
    entropy: float | None


@dataclass(frozen=True, eq=False)
class Analysis:
    """Figures are worked out when first asked for, so a keystroke pays only for what the rules use."""

    document: Document
    profile: Profile
    settings: Settings
    # One for each of the document's sentences.
    labels: Sequence[Label]
    is_story: bool = True
    # The model's weights for ties between sentences.
    ties: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    open_points: OpenPoints = field(default_factory=OpenPoints)
    # The model's other fitted numbers.
    fitted: Fitted = field(kw_only=True, repr=False)

    @cached_property
    def notes(self) -> dict[object, Any]:
        """What the layers above have worked out from it. See `once_an_analysis`."""
        return {}

    @cached_property
    def groundwork(self) -> Groundwork:
        return Groundwork(self.document)

    @property
    def plot(self) -> Plot:
        return self.profile.guide.plot

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.document.sentences]

    @cached_property
    def alone(self) -> list[Label]:
        """Each label before any context."""
        return each_alone(self.labels)

    @cached_property
    def ledger(self) -> Ledger:
        return self.groundwork.ledger

    @cached_property
    def statements(self) -> list[Statement]:
        """What each sentence states."""
        return self.groundwork.statements

    @cached_property
    def quotations(self) -> list[Quotation]:
        return self.groundwork.quotations

    @cached_property
    def quoted(self) -> Quoted:
        return Quoted(self.document, self.quotations)

    @property
    def has_heads(self) -> bool:
        return bool(self.labels and self.labels[0].points and self.ties)

    @cached_property
    def raising(self) -> Mapping[str, list[int]]:
        """For each of an editor's points, the sentences that raise it."""
        found = defaultdict(list)
        for index in _with_foci(self.alone):
            for point in self.alone[index].foci:
                found[point].append(index)
        return dict(found)

    @cached_property
    def meanings(self) -> NDArray[np.float32]:
        """A row for each sentence. It needs the heads."""
        return meanings_of(self.alone)

    def likeness(self, index: int) -> NDArray[np.float32]:
        """How alike in meaning each sentence is to this one, up to 1."""
        return np.asarray(self.meanings @ self.meanings[index])

    @cached_property
    def timelines(self) -> list[Timeline]:
        return self.groundwork.timelines

    @cached_property
    def course(self) -> Course:
        return self.groundwork.course

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        return self.groundwork.roles

    @cached_property
    def promises(self) -> list[tuple[str, ...]]:
        """For each heading, the categories that it promises."""
        return [promised(heading.text, self.profile) for heading in self.document.headings]

    def only_repeats(self, line: Line) -> bool:
        """Whether it is a heading or in the summary, which only repeat the story."""
        return self.roles[line.sentence] == "summary" if line.sentence >= 0 else line.block not in self.ledger.cells

    @cached_property
    def outline(self) -> list[Headed]:
        """The sections of the team's own categories."""
        return outline_of(self.document, self.profile)

    @cached_property
    def summary(self) -> tuple[int, ...]:
        """The sentences in a summary section."""
        return tuple(compress(count(), map("summary".__eq__, self.roles)))

    @cached_property
    def probabilities(self) -> NDArray[np.float64]:
        """A row for each sentence, and a column for each of the profile's categories."""
        return probabilities_of(self.labels, len(self.profile.positions))

    def column(self, category: str) -> NDArray[np.float64]:
        """Each sentence's probability of being of a category. A plot may name none."""
        return (
            self.probabilities[:, self.profile.categories.index(category)] if category else np.zeros(len(self.labels))
        )

    def members(self, category: str) -> list[int]:
        """The sentences that are labelled with a category."""
        return list(compress(count(), map(contains, map(attrgetter("categories"), self.labels), repeat(category))))

    def likely(self, category: str, least: float) -> frozenset[int]:
        """The sentences that are at least this likely to be of a category."""
        return frozenset(np.flatnonzero(self.column(category) >= least).tolist())

    @cached_property
    def unfinished(self) -> frozenset[int]:
        """The sentences that still hold a leftover, such as "Savings so far: TBD"."""
        sentences, held = self.document.sentences, set()
        for placeholder in self.document.placeholders:
            index = bisect_right(sentences, placeholder.start, key=lambda sentence: sentence.start) - 1
            if index >= 0 and placeholder.end <= sentences[index].end:
                held.add(index)
        return frozenset(held)

    @cached_property
    def counts(self) -> Counter[str]:
        """Sentences by category, and mentions by marker kind."""
        return counts_of(self.labels)

    @cached_property
    def waiting(self) -> list[str]:
        """While a template is being filled in, the required categories whose sections are still to write."""
        return waiting_categories(self.document, self.profile, self.outline) if self.is_story else []

    @cached_property
    def stage(self) -> Stage:
        if not self.is_story:
            return "other"
        is_complete = not self.waiting and is_long_enough(len(self.labels), self.counts, self.profile)
        return "complete" if is_complete else "begun"

    @property
    def is_scored(self) -> bool:
        return self.stage == "complete"

    @property
    def upcoming(self) -> str | None:
        """In a draft that is only begun, the category that usually comes next."""
        missing = self.waiting or [c for c in required_in_order(self.profile) if not self.counts[c]]
        return missing[0] if missing and self.stage == "begun" else None

    @property
    def reason(self) -> str | None:
        """Why it has no overall score."""
        if self.stage == "other":
            return "This reads as neither a case study nor an incident report. Choose a profile to check it as one."
        if self.stage == "complete":
            return None
        if not self.labels:
            return "There are no sentences to check yet."
        after = f" The {self.profile.advice[self.upcoming].noun} usually comes next." if self.upcoming else ""
        return f"This draft is only begun, so it has no score yet.{after}"

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        """The densities, by the paper's names."""
        metrics = {}
        for subject in self.profile.subjects:
            name, number = metric_name(subject), self.counts[subject]
            value = number / len(self.labels) if self.labels else None
            is_graded = value is not None and self.is_story
            metrics[name] = Metric(
                subject, number, value, grade(value or 0, self.profile.metrics[name]) if is_graded else None
            )
        return metrics

    @cached_property
    def outside_band(self) -> dict[str, tuple[int, ...]]:
        """For each category, the sentences that the paper's flow rule marks."""
        bands = {category: self.profile.positions[category] for category in self.profile.categories}
        return outside_band([label.categories for label in self.labels], bands)

    @cached_property
    def fres(self) -> float | None:
        return fres(self.texts)

    @cached_property
    def is_tool_list(self) -> NDArray[np.bool_]:
        return tool_lists(self.alone)

    @cached_property
    def tellings(self) -> list[int]:
        """The sentences that are neither padding nor a copy of another."""
        return first_tellings(self.alone, self.roles)

    @cached_property
    def substance(self) -> Substance:
        return substance_of(self.alone, self.tellings, self.roles, self.profile.modelled)

    @cached_property
    def standing(self) -> int | None:
        """The overall score before its open points are taken off."""
        return standing(self.substance, self.profile.modelled)[0] if self.is_scored else None

    @property
    def overall(self) -> int | None:
        return None if self.standing is None else after_points(self.standing, self.open_points)

    def _succeeded_by(self, later: "Analysis") -> "Analysis":
        """Nothing that has been worked out is worked out again."""
        vars(later).update({name: value for name, value in vars(self).items() if name not in vars(later)})
        vars(later).pop("scores", None)
        # A note may refer to this analysis, and such a cycle would keep each keystroke's until the next collection.
        vars(self).pop("notes", None)
        return later

    def with_labels(self, labels: Sequence[Label]) -> "Analysis":
        """One whose labels were `UNREAD`, once the model has read."""
        return self._succeeded_by(replace(self, labels=labels))

    def with_points(self, points: OpenPoints) -> "Analysis":
        """The same, once the rules have run."""
        return self._succeeded_by(replace(self, open_points=points))

    @cached_property
    def scores(self) -> Scores:
        profile = self.profile
        if not (self.labels and self.is_story):
            return Scores(None, None, None, None, None, {}, None, self.fres, None, None)
        values = {name: metric.value or 0.0 for name, metric in self.metrics.items()}
        scf = {category: len(indices) for category, indices in self.outside_band.items()}
        symbols = sequence.symbols([label.categories for label in self.labels])
        _, depth, flow = standing(self.substance, profile.modelled) if self.is_scored else (None, None, None)
        return Scores(
            overall=self.overall,
            depth=depth,
            flow=flow,
            dist_mean=dist_mean(values, profile.metrics, profile.covariance),
            z_sum=z_sum(values, profile.metrics),
            scf=scf,
            scf_all=sum(scf.values()),
            fres=self.fres,
            perplexity=sequence.perplexity(symbols, profile.trigrams, len(profile.positions)),
            entropy=sequence.entropy(symbols),
        )


def once_an_analysis(work: Callable[[Analysis], T]) -> Callable[[Analysis], T]:
    """Keeps the result with the analysis, for the next rule or the panel. It must not depend on the open points."""

    @wraps(work, updated=())
    def noted(analysis: Analysis) -> T:
        if work not in (notes := analysis.notes):
            notes[work] = work(analysis)
        result: T = notes[work]
        return result

    return noted
