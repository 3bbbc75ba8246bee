"""From readings to labels, under any profile. Checking and learning both come through here."""

from collections.abc import Sequence

from storylint.batches import for_each
from storylint.document import Document
from storylint.model.encoder import Model
from storylint.model.reading import Reading
from storylint.profile.types import Profile
from storylint.story.context import in_context
from storylint.story.labels import Label, labeller_for
from storylint.story.own.labels import Corrections, in_own_categories
from storylint.story.settings import Settings


def _in_force(corrections: Corrections, profile: Profile) -> Corrections:
    """In today's names. All new genres store theirs alike, so one that names no category here is another's."""
    renamed = {i: tuple(profile.former_names.get(name, name) for name in names) for i, names in corrections.items()}
    return {i: names for i, names in renamed.items() if not names or not profile.positions.keys().isdisjoint(names)}


def label_all(
    document: Document,
    readings: Sequence[Reading],
    model: Model,
    profile: Profile,
    settings: Settings,
    corrections: Corrections | None = None,
) -> list[Label]:
    labeller = labeller_for(model.manifest, profile.modelled, settings.skills, settings.roles)
    labels, corrections = for_each(labeller.label)(readings), _in_force(corrections or {}, profile)
    for index, categories in corrections.items():
        labels[index] = labels[index].corrected_to(categories)
    labels = in_context(labels, document, model, profile.modelled)
    return in_own_categories(labels, document, readings, profile, model.manifest.id, corrections)
