"""Fit the weights that tell a sentence which points back at something that is only introduced after it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from held_out import fit_with_threshold
from logistic import fit_signs
from model_folder import store
from planting import organisation, planted_order
from point_data import read_pairs
from workshop import Workshop, step_parser

from storylint.document import Gap, apply_edits, move, parse
from storylint.model.fitted import PREMATURE
from storylint.ordering.pointers import pointers_in
from storylint.ordering.premature import REACH, suspects
from storylint.ordering.storyline import Storyline
from storylint.story.analysis import Analysis
from storylint.story.ties import Signs

PLANTS_PER_FINAL, PENALTY = 4, 0.3
# An editor's own notes count for this many plants.
NOTED_WEIGHT = 8
# False findings on a sound text, published or model-written.
FINDINGS = 0.014


@dataclass(frozen=True)
class Case:
    source: str
    # `sound`, `planted` or `noted`.
    kind: str
    # Of every suspect in a sound text, and otherwise of the sentence at fault, if it is one.
    signs: list[Signs]


def _case(source: str, kind: str, analysis: Analysis, index: int | None = None) -> Case:
    found = suspects(Storyline(analysis))
    return Case(source, kind, [suspect.signs for suspect in found if index in (None, suspect.index)])


def _plants(source: str, final: Analysis, rng: random.Random) -> Iterator[Case]:
    """Each takes a sentence that points back to an earlier paragraph."""
    document, sentences = final.document, final.document.sentences
    pointing = [
        index
        for index, sentence in enumerate(sentences[2:], 2)
        if sentence.block == sentences[index - 1].block
        and any(pointer.kind != "definite" for pointer in pointers_in(sentence.text))
    ]
    for index in rng.choices(pointing, k=PLANTS_PER_FINAL) if pointing else ():
        after = rng.randrange(max(index - REACH, 0), index - 1)
        gap = Gap(after + 1, "before") if rng.random() < 0.2 else Gap(after, "after")
        if sentences[after].block != sentences[index].block and (edits := move(document, index, index, gap)):
            order = planted_order(len(sentences), range(index, index + 1), after)
            moved = parse(apply_edits(document.text, edits), "markdown")
            planted = replace(final, document=moved, labels=[final.labels[own] for own in order])
            yield _case(source, "planted", planted, after + 1)


def cases_of(shop: Workshop, rng: random.Random) -> Iterator[Case]:
    for pair, _ in read_pairs(shop.corpus, shop.added):
        final, draft = (shop.analysed(pair[side], pair["genre"]) for side in ("final", "draft"))
        yield _case(pair["id"], "sound", final)
        yield from _plants(pair["id"], final, rng)
        for note in (note for note in pair["notes"] if note["kind"] == "order"):
            start = pair["draft"].index(note["quotes"][0])
            index, sentence = next((i, own) for i, own in enumerate(draft.document.sentences) if own.end > start)
            if any(pointer.kind != "definite" for pointer in pointers_in(sentence.text)):
                yield _case(pair["id"], "noted", draft, index)
    for name, genre, text in shop.documents():
        yield _case(organisation(name), "sound", shop.analysed(text, genre))


def _fit(cases: Sequence[Case]) -> dict[str, float]:
    rows = [(s, c.kind != "sound") for c in cases for s in c.signs * (NOTED_WEIGHT if c.kind == "noted" else 1)]
    return fit_signs(rows, PENALTY)


def main(argv: list[str] | None = None) -> None:
    shop = Workshop.of(step_parser(__doc__).parse_args(argv))
    cases = list(cases_of(shop, random.Random(0)))
    store(shop.folder, PREMATURE, fit_with_threshold(cases, _fit, FINDINGS), indent=1)


if __name__ == "__main__":
    main()
