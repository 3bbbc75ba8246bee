"""What a sentence says, under one profile: its categories and its markers."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from storylint.batches import by_batch, for_each
from storylint.errors import StorylintError
from storylint.memory import remembered
from storylint.model.manifest import Manifest
from storylint.model.reading import Reading
from storylint.profile.types import MARKER_KINDS, Profile
from storylint.story.markers.finder import Marker, MarkerFinder
from storylint.story.padding import Content, content_of

# Most sentences have a category, so the likeliest needs only this share of its threshold.
LIKELIEST_DISCOUNT = 0.65
# Probabilities in context are whole percentages, so that most labels outlast an edit nearby.
_STEPS = 100


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class Label:
    # The likeliest first.
    categories: tuple[str, ...]
    # In the order of the profile's categories.
    probabilities: Mapping[str, float]
    markers: tuple[Marker, ...]
    content: Content
    places: NDArray[np.float32]
    embedding: NDArray[np.float16]
    # Whether the writer set the categories.
    corrected: bool = False
    # Empty under a model with no heads. For each of an editor's points, its probability; and for those that the
    # sentence raises, the offset of the word most at fault.
    points: Mapping[str, float] = field(default_factory=dict)
    foci: Mapping[str, int] = field(default_factory=dict)
    meaning: NDArray[np.float16] | None = None
    # As in its reading.
    considered: NDArray[np.float32] | None = None
    # What the sentence says by itself, where its neighbours have since had their say.
    before_context: "Label | None" = None

    @property
    def alone(self) -> "Label":
        """Order is judged from this, since flow would otherwise confirm itself."""
        return self.before_context or self

    def corrected_to(self, categories: Sequence[str]) -> "Label":
        kept = tuple(category for category in categories if category in self.probabilities)
        certain = {category: float(category in kept) for category in self.probabilities}
        return replace(self, categories=kept, probabilities=certain, corrected=True, before_context=None)


each_alone: Callable[[Sequence[Label]], list[Label]] = for_each(attrgetter("alone"))


@by_batch
def _probabilities(labels: tuple[Label, ...]) -> NDArray[np.float64]:
    return np.array([share for label in labels for share in label.probabilities.values()], float)


def probabilities_of(labels: Sequence[Label], categories: int) -> NDArray[np.float64]:
    """A row for each label, and a column for each category."""
    return np.concatenate(_probabilities(labels)).reshape(-1, categories)


@by_batch
def _meanings(labels: tuple[Label, ...]) -> NDArray[np.float32]:
    return np.array([label.meaning for label in labels], np.float32)


def meanings_of(labels: Sequence[Label]) -> NDArray[np.float32]:
    return np.concatenate(_meanings(labels))


@by_batch
def _counts(labels: tuple[Label, ...]) -> Counter[str]:
    categories = [category for label in labels for category in label.categories]
    return Counter(categories + [marker.kind for label in labels for marker in label.markers])


def counts_of(labels: Sequence[Label]) -> Counter[str]:
    """Sentences by category, and mentions by marker kind."""
    counts = Counter[str]()
    for batch in _counts(labels):
        counts.update(batch)
    return counts


def in_steps(probabilities: NDArray[np.floating]) -> list[bytes]:
    """Each row as whole percentages, which can key a cache."""
    steps = np.ascontiguousarray(np.rint(_STEPS * probabilities), np.uint8)
    rows: list[bytes] = steps.view(f"V{steps.shape[1]}").ravel().tolist()
    return rows


def from_steps(categories: Sequence[str], steps: bytes) -> dict[str, float]:
    return {category: step / _STEPS for category, step in zip(categories, steps, strict=True)}


def categories_of(probabilities: Mapping[str, float], thresholds: Mapping[str, float]) -> tuple[str, ...]:
    first, *rest = sorted(probabilities, key=lambda category: -probabilities[category])
    if probabilities[first] < LIKELIEST_DISCOUNT * thresholds[first]:
        return ()
    return (first, *(category for category in rest if probabilities[category] >= thresholds[category]))


class Labeller:
    def __init__(self, manifest: Manifest, profile: Profile, skills: frozenset[str], roles: frozenset[str]) -> None:
        self._thresholds = manifest.thresholds.get(profile.genre, {})
        given = [category for category in profile.categories if category not in profile.own]
        if set(self._thresholds) != set(given) or set(manifest.tag_biases) != set(MARKER_KINDS):
            raise StorylintError(
                f"The model {manifest.id} does not give the categories of the profile '{profile.name}'. "
                "Change the `model` or the `profile` setting."
            )
        self._points = manifest.points
        self._columns = {category: manifest.outputs.index((profile.genre, category)) for category in given}
        self._finder = MarkerFinder(manifest.tag_biases, profile.terms, skills, roles)

    def label(self, reading: Reading) -> Label:
        probabilities = {category: float(reading.categories[column]) for category, column in self._columns.items()}
        categories = categories_of(probabilities, self._thresholds) if probabilities else ()
        markers = self._finder.find(reading)
        content = content_of(reading.text, markers)
        label = Label(
            categories,
            probabilities,
            markers,
            content,
            reading.places,
            reading.embedding,
            considered=reading.considered,
        )
        if reading.points is None or reading.foci is None:
            return label
        points = dict(zip(self._points, reading.points.tolist(), strict=True))
        peaks = zip(points, reading.foci.tolist(), strict=True)
        foci = {point: focus for point, focus in peaks if points[point] >= self._points[point]}
        return replace(label, points=points, foci=foci, meaning=reading.meaning)


labeller_for = remembered(Labeller)
