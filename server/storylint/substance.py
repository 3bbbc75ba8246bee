"""A story without its repeats and its padding, so that neither can raise the overall score."""

from collections.abc import Sequence

import numpy as np

from storylint.document import Sentence
from storylint.labels import Label
from storylint.metrics.overall import Substance, flow_part
from storylint.profile.types import MARKER_KINDS, Profile
from storylint.sections import Role


def substance_of(
    sentences: Sequence[Sentence], labels: Sequence[Label], roles: Sequence[Role], profile: Profile
) -> Substance:
    categories = profile.categories
    rows = np.array([[label.probabilities[c] for c in categories] for label in labels])
    densities = dict(zip(categories, rows.mean(0).tolist(), strict=True))
    densities |= {
        kind: sum(m.kind == kind for label in labels for m in label.markers) / len(labels) for kind in MARKER_KINDS
    }
    return Substance(densities, flow_part(rows, [profile.positions[c] for c in categories]))
