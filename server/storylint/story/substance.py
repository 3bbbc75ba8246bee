"""A story without its repeats and its padding, so that neither can raise the overall score."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from storylint.batches import by_batch, for_each
from storylint.profile.types import MARKER_KINDS, Profile
from storylint.story.labels import Label, probabilities_of
from storylint.story.metrics.overall import Substance, flow_part, kept_order
from storylint.story.sections import Role


@for_each
def _wordings(label: Label) -> str | None:
    return None if label.content.is_padding else label.content.wording


@by_batch
def _tool_lists(labels: tuple[Label, ...]) -> NDArray[np.bool_]:
    return np.array([label.content.is_tool_list for label in labels], bool)


@by_batch
def _marker_kinds(labels: tuple[Label, ...]) -> NDArray[np.bool_]:
    """Whether each has each kind of marker."""
    kinds = ({marker.kind for marker in label.markers} for label in labels)
    return np.array([[kind in own for kind in MARKER_KINDS] for own in kinds], bool)


def tool_lists(labels: Sequence[Label]) -> NDArray[np.bool_]:
    """Whether each only names tools. That reads as work, but tells none."""
    return np.concatenate(_tool_lists(labels))


def first_tellings(labels: Sequence[Label], roles: Sequence[Role]) -> list[int]:
    """The sentences that are no padding, each once. The body's copy is the one that counts, not the summary's."""
    firsts, wordings = dict[str, int](), _wordings(labels)
    for index in sorted(range(len(labels)), key=lambda index: roles[index] != "body"):
        if (wording := wordings[index]) is not None:
            firsts.setdefault(wording, index)
    return sorted(firsts.values())


def substance_of(labels: Sequence[Label], kept: list[int], roles: Sequence[Role], profile: Profile) -> Substance:
    """Of the sentences that are `kept`. Probabilities stand in for labels, so a small edit makes a small difference.

    `labels` are each sentence's own: in context, flow would confirm itself, and padding would sway its neighbours.
    """
    categories = list(labels[0].probabilities)
    rows = np.hstack([probabilities_of(labels, len(categories)), np.concatenate(_marker_kinds(labels))]).take(kept, 0)
    # Squaring keeps the model's many faint guesses from adding up to a category that is not there.
    # A new genre's parts are set against its usual length, or cutting one would swell the others.
    densities = (rows**2).sum(0) / (profile.length or max(len(kept), 1))
    told = rows[[roles[index] != "summary" for index in kept], : len(categories)]
    if profile.is_new_genre:
        # Where headings have settled some sentences, a guess about the others must not sway the score.
        settled = told[(told == 1).any(1)]
        flow = kept_order(settled if len(settled) else told, categories, profile.guide.precedes)
    else:
        flow = flow_part(told, [profile.positions[category] for category in categories])
    return Substance(dict(zip((*categories, *MARKER_KINDS), densities.tolist(), strict=True)), flow)
