"""A new genre's categories, their order and their head: from finished documents, or from a template alone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import median

from storylint.document import Document
from storylint.errors import StorylintError
from storylint.library.genre.clusters import Cluster, propose_clusters
from storylint.library.genre.fitting import fit_head
from storylint.library.genre.sections import Read, shared_sections
from storylint.library.genre.template import Guided
from storylint.library.terms import MIN_DOCUMENTS
from storylint.profile.genre import NEW, Guide, Section
from storylint.profile.headings import named
from storylint.profile.own import category_name, own_advice
from storylint.profile.storage import with_advice
from storylint.profile.types import FORMAT, Advice, Distribution, Profile, Spread, metric_name
from storylint.story.own.outline import outline_of

# One category usually precedes another if it does in this share of the documents that have both.
_USUALLY = 0.9
# A required category is in at least this share of the documents, and together they may leave a finished document this
# many warnings.
_NEARLY_ALL, _WARNINGS = 0.75, 0.75
# With only a template, a section is taken to have this many sentences, and a draft to stand so.
_SECTION_LENGTH = 3
TEMPLATE_STANDING = {"depth": Spread(0.85, 0.18), "flow": Spread(1.0, 0.5)}


def _blank(name: str, model_id: str, advice: dict[str, Advice]) -> Profile:
    """With the categories evenly spread, in the order given, and no other statistic."""
    count = len(advice)
    sections = tuple(Section(next(iter(own.whole_headings), ""), (category,)) for category, own in advice.items())
    profile = Profile(
        FORMAT, name, NEW, model_id, documents=0, required=(), components=(),
        positions={own: Spread(round((i + 0.5) / count, 4), round(1 / count, 4)) for i, own in enumerate(advice)},
        metrics={}, covariance=(), fres=Spread(0, 0), standing=TEMPLATE_STANDING, trigrams={}, terms={}, advice=advice,
        guide=Guide(sections=sections), own=tuple(advice), length=_SECTION_LENGTH * count,
    )  # fmt: skip
    metrics = dict.fromkeys(map(metric_name, profile.subjects), Distribution(0, 0, 0, 0, 0, 0))
    return with_advice(replace(profile, metrics=metrics, covariance=((0.0,) * len(metrics),) * len(metrics)))


def _advice(sections: Sequence[tuple[Sequence[str], str]]) -> dict[str, Advice]:
    """From each section's headings and guidance."""
    advice: dict[str, Advice] = {}
    for headings, guidance in sections:
        category = category_name(headings[0], advice)
        advice[category] = own_advice(category, headings, guidance)
    return advice


def from_template(sections: Sequence[Guided], name: str, model_id: str) -> Profile:
    profile = _blank(name, model_id, _advice([([own.heading], own.guidance) for own in sections]))
    required = tuple(category for category, own in zip(profile.own, sections, strict=True) if not own.is_optional)
    precedes = {category: profile.own[place + 1 :] for place, category in enumerate(profile.own[:-1])}
    origins = {"metrics": "none: it was made from a template alone"}
    return replace(profile, required=required, guide=replace(profile.guide, precedes=precedes), origins=origins)


def _headed_labels(document: Document, profile: Profile) -> list[int]:
    labels = [-1] * len(document.sentences)
    for _, sentences, (category, *others) in outline_of(document, profile):
        labels[sentences.start : sentences.stop] = [-1 if others else profile.own.index(category)] * len(sentences)
    return labels


def _precedes(labelled: Sequence[Sequence[int]], categories: Sequence[str]) -> dict[str, tuple[str, ...]]:
    firsts = Counter(pair for labels in labelled for pair in combinations(dict.fromkeys(labels), 2))
    usual = {
        category: tuple(
            later
            for other, later in enumerate(categories)
            if firsts[one, other] >= max(MIN_DOCUMENTS, _USUALLY * (firsts[one, other] + firsts[other, one]))
        )
        for one, category in enumerate(categories)
    }
    return {category: later for category, later in usual.items() if later}


def _fitted(profile: Profile, documents: Sequence[Read], labelled: Sequence[Sequence[int]]) -> Profile:
    examples = [(readings, labels) for (_, readings), labels in zip(documents, labelled, strict=True)]
    return replace(
        profile,
        head=fit_head(examples, profile.own, profile.model),
        guide=replace(profile.guide, precedes=_precedes(labelled, profile.own)),
        length=median(len(readings) for _, readings in documents),
    )


def refitted(profile: Profile, documents: Sequence[Read]) -> Profile:
    """To its own headings. Where the documents have none at all, its head stays."""
    labelled = [_headed_labels(document, profile) for document, _ in documents]
    if sum(max(labels) >= 0 for labels in labelled) >= MIN_DOCUMENTS:
        return _fitted(profile, documents, labelled)
    if profile.head is None or shared_sections(documents):
        raise StorylintError(
            f"Fewer than {MIN_DOCUMENTS} of these documents have a heading of that profile. "
            "Give a folder of its kind, or learn this one with `--genre new`."
        )
    return profile


def _with_guidance(profile: Profile, template: Sequence[Guided]) -> Profile:
    guidance = {category: own.guidance for own in reversed(template) for category in named(own.heading, profile)}
    advice = {c: own_advice(c, profile.advice[c].whole_headings, guidance.get(c, "")) for c in profile.own}
    return replace(profile, advice=profile.advice | advice)


def discovered(
    documents: Sequence[Read], template: Sequence[Guided], name: str, model_id: str
) -> tuple[Profile, dict[str, Cluster]]:
    """With the clusters that stand in for categories, where the documents share no headings."""
    if sections := shared_sections(documents):
        profile = _blank(name, model_id, _advice([(headings, "") for headings in sections]))
        return refitted(_with_guidance(profile, template), documents), {}
    labelled, proposed = propose_clusters([readings for _, readings in documents])
    clusters = {f"Part_{number}": cluster for number, cluster in enumerate(proposed, 1)}
    profile = _blank(name, model_id, {category: own_advice(category) for category in clusters})
    return _fitted(profile, documents, labelled), clusters


def usually_there(found_in: Mapping[str, int], documents: int) -> tuple[str, ...]:
    """The categories to require."""
    required, warnings = set(), 0.0
    for category in sorted(found_in, key=lambda category: -found_in[category]):
        warnings += 1 - found_in[category] / documents
        if found_in[category] >= _NEARLY_ALL * documents and warnings <= _WARNINGS:
            required.add(category)
    return tuple(category for category in found_in if category in required)
