"""A story without its repeats and its padding, so that neither can raise the overall score."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from storylint.profile.types import MARKER_KINDS, Profile
from storylint.story.labels import Label, table_of
from storylint.story.metrics.overall import Substance, flow_part
from storylint.story.sections import Role


def tool_lists(labels: Sequence[Label]) -> NDArray[np.bool_]:
    """Whether each only names tools. That reads as work, but tells none."""
    return np.array([label.content.is_tool_list for label in labels], bool)


def first_tellings(labels: Sequence[Label], roles: Sequence[Role]) -> list[int]:
    """The sentences that are no padding, each once. The body's copy is the one that counts, not the summary's."""
    firsts: dict[str, int] = {}
    for index in sorted(range(len(labels)), key=lambda index: roles[index] != "body"):
        if not (content := labels[index].content).is_padding:
            firsts.setdefault(content.wording, index)
    return sorted(firsts.values())


def substance_of(labels: Sequence[Label], kept: Sequence[int], roles: Sequence[Role], profile: Profile) -> Substance:
    """Of the sentences that are `kept`. Probabilities stand in for labels, so a small edit makes a small difference.

    They are each sentence's own: in context, flow would confirm itself, and padding would sway its neighbours.
    """
    categories = list(labels[0].probabilities)
    rows = table_of([labels[index].alone for index in kept], len(categories))
    # Squaring keeps the model's many faint guesses from adding up to a category that is not there.
    densities = (rows**2).sum(0) / max(len(kept), 1)
    told = rows[[roles[index] != "summary" for index in kept], : len(categories)]
    flow = flow_part(told, [profile.positions[category] for category in categories])
    return Substance(dict(zip((*categories, *MARKER_KINDS), densities.tolist(), strict=True)), flow)
