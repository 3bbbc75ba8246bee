"""Scores the context stage on stories that neither the encoder, the head nor the stage was fitted on."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from context_cases import Case
from fit_context import fit_context
from stories import FOLDS

from storylint.story.labels import categories_of
from storylint.story.surroundings import Table, within_evidence


def _scores(tables: Mapping[Case, Table], cases: Sequence[Case], thresholds: Mapping[str, float]) -> str:
    hits, sizes = Counter[str](), Counter[str]()
    for case in cases:
        for row, probabilities in zip(case.story.rows, tables[case].tolist(), strict=True):
            found = categories_of(dict(zip(thresholds, probabilities, strict=True)), thresholds)
            hits.update(set(found) & set(row["categories"]))
            sizes.update([*found, *row["categories"]])
    return f"{2 * hits.total() / sizes.total():.3f} / {fmean(2 * hits[name] / sizes[name] for name in sizes):.3f}"


def score_rows(cases: Sequence[Case], thresholds: Mapping[str, float]) -> Iterator[str]:
    """For each group, micro and macro F1: without context, as plain paragraphs, and with headings."""
    tables = {}
    for fold in range(FOLDS):
        weights = fit_context([case for case in cases if case.story.fold != fold])
        for case in (case for case in cases if case.story.fold == fold):
            tables[case] = within_evidence(weights.probabilities(case.signals), case.said)
    for group in dict.fromkeys(case.story.group for case in cases if not case.story.is_seen):
        own = [case for case in cases if case.story.group == group and not case.story.is_seen]
        plain, headed = ([case for case in own if case.shape == shape] for shape in ("plain", "headed"))
        alone = _scores({case: case.said for case in plain}, plain, thresholds)
        in_context = " | ".join(_scores(tables, shaped, thresholds) for shaped in (plain, headed))
        yield f"| {own[0].story.genre} | {group} | {alone} | {in_context} |"
