"""Fit the weights that tell a summary's wrong name, on sound summaries and on ones with a name changed."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from held_out import fit_with_threshold
from logistic import fit_signs
from model_folder import store
from planting import organisation
from point_data import read_pairs
from workshop import Workshop, step_parser

from storylint.document import parse
from storylint.facts.ledger import Ledger
from storylint.model.fitted import NAMES, Fitted
from storylint.story.sections import sentence_roles
from storylint.story.ties import Signs
from storylint.summary.body import Body
from storylint.summary.cast import sort_of
from storylint.summary.forms import is_label, is_paperwork
from storylint.summary.halves import divide
from storylint.summary.mentions import Mention, mentions_in
from storylint.summary.name_rivals import suspected

PLANTS_PER_SUMMARY, PENALTY = 6, 2
# Few sound summaries have a name that their body lacks, so each counts this often.
SOUND_WEIGHT = 4
# The share of sound summaries that may draw a finding.
FINDINGS = 0.02


@dataclass(frozen=True)
class Case:
    source: str
    # `sound` or `planted`.
    kind: str
    # For each name of the body that a name of the summary may stand for: its signs, and whether it does.
    rivals: list[tuple[Signs, bool]]

    @property
    def signs(self) -> list[Signs]:
        return [signs for signs, _ in self.rivals]


def _summarised(shop: Workshop) -> Iterator[tuple[str, str]]:
    """Each source and text. A story that has a brief takes it as its summary."""
    texts = {name: text for name, _, text in shop.documents()}
    for name, text in texts.items():
        if brief := texts.get(f"{name}-brief"):
            title, _, story = text.partition("\n")
            summary = "\n".join(line for line in brief.splitlines() if not line.startswith("#"))
            yield organisation(name), f"{title}\n\n## Summary\n\n{summary}\n\n## The story\n{story}"
        else:
            yield organisation(name), text
    yield from ((pair["id"], pair["final"]) for pair, _ in read_pairs(shop.corpus, shop.added))


def _names(text: str, fitted: Fitted) -> tuple[Body, list[Mention]] | None:
    document = parse(text, "markdown")
    summary = tuple(index for index, role in enumerate(sentence_roles(document)) if role == "summary")
    if not (summary and (halves := divide(Ledger(document), summary))):
        return None
    names = (name for name in mentions_in(halves.summary) if name.entry.kind == "name")
    claims = [name for name in names if not (is_label(name, halves.ledger) or is_paperwork(name.line, halves.ledger))]
    return Body(halves, fitted), claims


def _rivals(said: Mention, names: Sequence[Mention], body: Body, meant: str = "") -> Iterator[tuple[Signs, bool]]:
    for mentions in suspected(said, names, body):
        signs, _ = max(mentions, key=lambda pair: pair[0]["likeness"] + pair[0]["alignment"])
        yield signs, any(mention.entry.identity == meant for _, mention in mentions)


def _slip(name: str, others: Sequence[str], rng: random.Random) -> str:
    """Another story's name of its sort, one word of that, or the name with a letter dropped."""
    words, other, roll = name.split(), rng.choice(others), rng.random()
    if roll < 0.5:
        return other
    at = rng.randrange(len(words))
    cut = len(words[at]) // 2
    words[at] = other.split()[0] if roll < 0.8 else words[at][:cut] + words[at][cut + 1 :]
    return " ".join(words)


def cases_of(shop: Workshop, rng: random.Random) -> Iterator[Case]:
    fitted, by_sort = shop.model.fitted, defaultdict(list)
    sound = [(source, text, *found) for source, text in _summarised(shop) if (found := _names(text, fitted))]
    for name in (name for *_, names in sound for name in names):
        by_sort[sort_of(name)].append(name.text)
    for source, text, body, names in sound:
        yield Case(source, "sound", [rival for said in names for rival in _rivals(said, names, body)])
        told = [name for name in names if name.entry.identity in body.cast.words]
        for right in rng.choices(told, k=min(PLANTS_PER_SUMMARY, 3 * len(told))):
            wrong = _slip(right.text, by_sort[sort_of(right)], rng)
            if planted := _names(text[: right.span.start] + wrong + text[right.span.end :], fitted):
                for said in (name for name in planted[1] if name.span.start == right.span.start):
                    yield Case(source, "planted", list(_rivals(said, planted[1], planted[0], right.entry.identity)))


def _fit(cases: Sequence[Case]) -> Signs:
    return fit_signs([one for c in cases for one in c.rivals * (SOUND_WEIGHT if c.kind == "sound" else 1)], PENALTY)


def main(argv: list[str] | None = None) -> None:
    shop = Workshop.of(step_parser(__doc__).parse_args(argv))
    cases = list(cases_of(shop, random.Random(0)))
    store(shop.folder, NAMES, fit_with_threshold(cases, _fit, FINDINGS), indent=1)


if __name__ == "__main__":
    main()
