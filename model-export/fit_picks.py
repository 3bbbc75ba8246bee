"""Fit the ranker that picks a drafted summary's sentences, from the model-labelled picks in `data/picks/`.

For each part it is a softmax over a document's candidates and "none of them".
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from corpus import digest, read_rows
from model_folder import store
from point_data import read_pairs
from scipy.optimize import minimize
from workshop import Workshop, step_parser

from storylint.model.fitted import PICKS, PLAIN_PICKS
from storylint.profile.guide import GENRES, load_guide
from storylint.story.analysis import Analysis
from storylint.story.sections import summary_heading
from storylint.summary.draft.choice import gather
from storylint.summary.draft.ranker import FORMAT, Ranker, Weights
from storylint.summary.draft.signs import Signs, suits

SIGN_PENALTY, EMBEDDING_PENALTY = 3, 0.15
# What a pick after the first counts for.
RUNNER_UP = 0.4
# Most published documents are less like a draft than these are.
DRAFT_LIKE, DRAFT_WEIGHT = ("pairs", "drafts"), 3
FOLDS = 6


@dataclass(frozen=True)
class Case:
    """One part of one document, with a row for each candidate."""

    organisation: str
    names: tuple[str, ...]
    signs: np.ndarray
    embeddings: np.ndarray
    merits: np.ndarray


def versions(shop: Workshop, text: str, genre: str) -> Iterator[Analysis]:
    """A summary's sentences are good examples, but a draft that needs one has to do without them."""
    analysis = shop.analysed(text, genre, with_context=True)
    if not (heading := summary_heading(analysis.document)):
        yield analysis
        return
    before, last = text[: heading.start], analysis.document.sentences[max(analysis.summary, default=0)]
    rests = [text[heading.end :]] + [text[last.end :]] * bool(analysis.summary)
    yield from (shop.analysed(before + rest, genre, with_context=True) for rest in rests)


def labelled(shop: Workshop, genre: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each document's organisation, text and picks. The finals of one batch share a style, so they count as one."""
    finals = {pair["id"]: pair["final"] for pair, _ in read_pairs(shop.corpus, shop.added)}
    for row in read_rows(shop.added / "picks" / f"{genre}.jsonl"):
        folder, _, name = row["document"].partition("/")
        if folder == "finals":
            yield f"finals/{name.partition('-')[0]}", finals[name], row
        else:
            path = (shop.added / "picks" if folder == "drafts" else shop.corpus) / row["document"]
            yield folder if folder in DRAFT_LIKE else row["document"].partition("--")[0], path.read_text("utf-8"), row


def cases_of(shop: Workshop, genre: str) -> dict[str, list[Case]]:
    guide = load_guide(genre)
    cases: dict[str, list[Case]] = {part.name: [] for part in guide.summary}
    for organisation, text, row in labelled(shop, genre):
        for version, analysis in enumerate(versions(shop, text, genre)):
            pool, client = gather(analysis)
            if not pool:
                continue
            signs = Signs(analysis, pool, client)
            for part in guide.summary:
                picks, suited = row[part.name], [one for one in pool if suits(one, part)]
                digests = [digest(analysis.document.sentences[one.index].text) for one in suited]
                merits = np.array([1 if [one] == picks[:1] else RUNNER_UP * (one in picks) for one in digests])
                # With its picks gone, a part may yet be told by a sentence that was not worth listing.
                if not suited or (version and picks and not merits.any()):
                    continue
                rows = [signs.of(one, part) for one in suited]
                table = np.array([list(one.values()) for one in rows], float)
                embeddings = np.array([analysis.labels[one.index].embedding for one in suited], float)
                cases[part.name].append(Case(organisation, tuple(rows[0]), table, embeddings, merits))
    return cases


def fit(cases: Sequence[Case], with_embedding: bool) -> Weights:
    names = cases[0].names
    table = np.vstack(
        [np.c_[np.ones(len(c.signs)), c.signs, c.embeddings if with_embedding else c.signs[:, :0]] for c in cases]
    )
    table = table.astype(np.float32)
    merits = np.concatenate([case.merits for case in cases])
    owners = np.repeat(np.arange(len(cases)), [len(case.merits) for case in cases])
    counts = np.array([DRAFT_WEIGHT if case.organisation in DRAFT_LIKE else 1 for case in cases])
    is_untold = np.bincount(owners, merits) == 0
    penalties = np.full(table.shape[1], EMBEDDING_PENALTY)
    penalties[0], penalties[1 : len(names) + 1] = 0.01, SIGN_PENALTY

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(table @ weights.astype(np.float32), dtype=float)
        every, right = np.bincount(owners, odds) + 1, np.bincount(owners, odds * merits) + is_untold
        slopes = counts[owners] * odds * (1 / every[owners] - merits / right[owners])
        value = counts @ np.log(every / right) + penalties @ weights**2
        return value, slopes.astype(np.float32) @ table + 2 * penalties * weights

    best = minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B", options={"ftol": 1e-5})
    bias, *rest = best.x.round(2).tolist()
    return Weights(bias, dict(zip(names, rest, strict=False)), tuple(rest[len(names) :]))


def validate(cases: Sequence[Case], with_embedding: bool) -> float:
    """How often the best-ranked sentence is a pick, in organisations left out of the fit."""
    by_size = Counter(case.organisation for case in cases).most_common()
    folds = {organisation: place % FOLDS for place, (organisation, _) in enumerate(by_size)}
    hits = []
    for fold in range(FOLDS):
        weights = fit([case for case in cases if folds[case.organisation] != fold], with_embedding)
        for case in cases:
            if folds[case.organisation] == fold and case.merits.any():
                odds = case.signs @ list(weights.signs.values())
                odds += case.embeddings @ weights.embedding if with_embedding else 0
                hits.append(case.merits[odds.argmax()] > 0)
    return float(np.mean(hits))


def main(argv: list[str] | None = None) -> None:
    shop = Workshop.of(step_parser(__doc__).parse_args(argv))
    parts = {name: cases for genre in GENRES for name, cases in cases_of(shop, genre).items()}
    for name, cases in parts.items():
        print(f"{name}: {validate(cases, True):.0%} right, or {validate(cases, False):.0%} without the embedding")
    for file, model in ((PICKS, shop.model.manifest.id), (PLAIN_PICKS, "")):
        store(shop.folder, file, Ranker(FORMAT, model, {name: fit(own, bool(model)) for name, own in parts.items()}))


if __name__ == "__main__":
    main()
