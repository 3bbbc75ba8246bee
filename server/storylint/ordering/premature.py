"""Sentences that use something which only the sentences after them introduce.

`model-export/fit_premature.py` fits the weights on sentences that are planted too early.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

import numpy as np

from storylint.document import Gap, can_move, can_reach
from storylint.model.fitted import PREMATURE
from storylint.ordering.cohesion import is_caption, overlap, stems
from storylint.ordering.pointers import Kind, new_things, pointers_in, points_back
from storylint.ordering.runs import MIN_DISTANCE
from storylint.ordering.storyline import Storyline
from storylint.ordering.wholes.choice import MAX_SENTENCES
from storylint.story.ties import Signs, weigh

# What introduces it is looked for among this many sentences.
REACH = 14
# Only this many are weighed: those that are most plainly nearer in subject to what follows than to what they follow.
SHORTLIST = 8
# What it adds to a sentence's nearness that it names the thing pointed at, and again that it brings it in as new.
NAMING = 0.2


@dataclass(frozen=True)
class Premature:
    index: int
    # Those that point back.
    words: str
    gap: Gap
    signs: Signs


def _hosts(story: Storyline, index: int) -> list[int]:
    """A problem goes no further than the results, and nothing goes where it would be asked to move back."""
    outcome, own = story.categories.index(story.analysis.plot.outcome), int(story.probabilities[index].argmax())
    is_barred = story.may_be_trouble[index] and not story.promises[index, outcome]
    stop = min(index + 1 + REACH, len(story))
    if story.goes_earlier[own] and not points_back(story.sentences[index].text):
        stop = min(stop, int((story.means[own] + MIN_DISTANCE * story.deviations[own]) * len(story)))
    return [i for i in range(index + 1, stop) if story.is_body[i] and not (is_barred and story.promises[i, outcome])]


class _Suspect:
    def __init__(self, story: Storyline, index: int, hosts: list[int]) -> None:
        self.story, self.index, self.text = story, index, story.sentences[index].text
        self.pointers, self.likeness = pointers_in(self.text), story.analysis.likeness(index)
        headings = (h for h in story.analysis.document.headings if h.start < story.sentences[index].start)
        self.met = frozenset().union(*(stems(told.text) for told in (*story.sentences[:index], *headings)))
        self.noun = next((stems(pointer.noun) for pointer in self.pointers if pointer.noun), frozenset[str]())
        self.host = max(hosts, key=lambda other: self._nearness(other) + NAMING * self._naming(other))
        self.coming = frozenset().union(*(stems(story.sentences[other].text) for other in hosts))

    def _nearness(self, other: int) -> float:
        return float(self.likeness[other]) + overlap(self.text, self.story.sentences[other].text)

    def _naming(self, other: int) -> int:
        text = self.story.sentences[other].text
        return bool(self.noun & stems(text)) + bool(self.noun & stems(new_things(text)))

    def signs(self) -> Signs:
        story, index, host, own = self.story, self.index, self.host, stems(self.text)
        kinds, is_named = {pointer.kind for pointer in self.pointers}, self.pointers[0].kind != "definite"
        opens, ends = (bool(story.blocks[index] != story.blocks[index + step]) for step in (-1, 1))
        is_unmet, is_sure = bool(self.noun - self.met), points_back(self.text)
        above = story.sentences[index - 1]
        return {kind: float(kind in kinds) for kind in get_args(Kind)} | {
            "unmet": is_unmet * is_named,
            "just_met": bool(self.noun & stems(above.text)),
            "named_later": is_unmet * is_named * self._naming(host),
            "mentioned_later": is_unmet * (not is_named) * self._naming(host),
            "words_met": len(own & self.met) / max(len(own), 1),
            "words_to_come": len(own & self.coming - self.met) / max(len(own), 1),
            "like_last": self._nearness(index - 1),
            "like_last_three": max(map(self._nearness, range(max(index - 3, 0), index))),
            "like_any_before": float(self.likeness[:index].max()),
            "like_next": self._nearness(index + 1) * (not ends),
            "like_host": min(self._nearness(host), 0.9),
            "host_is_next": host == index + 1,
            "host_is_beside": bool(story.blocks[host] == story.blocks[index]),
            "later_than_last": float(story.lateness[index] - story.lateness[index - 1]),
            "sounds_later": float(np.dot(story.labels[index].places, np.linspace(0.1, 0.9, 5))) - index / len(story),
            "opens": opens,
            "ends": ends,
            "opens_section": above.heading != story.sentences[index].heading,
            "opens_on_a_pointer": opens * is_sure,
            "alone": opens * ends,
            "is_leant_on": bool(story.leans[index + 1]) * (not ends),
            "words": min(len(own), 16) / 8,
        }

    def gap(self) -> Gap:
        """After the sentence that introduces it, and after any that lean on that one."""
        story, host = self.story, self.host
        while host + 1 < len(story) and story.leans[host + 1] and story.blocks[host + 1] == story.blocks[host]:
            host += 1
        return Gap(host, "after")


def suspects(story: Storyline) -> Iterator[Premature]:
    """It needs a model with heads, and a text short enough to be one story."""
    if not story.analysis.has_heads or len(story) > MAX_SENTENCES:
        return
    document, meanings = story.analysis.document, story.analysis.meanings
    likeness = meanings @ meanings.T
    pulls = {
        i: likeness[i, i + 1 : i + 1 + REACH].max() - likeness[i, max(i - 2, 0) : i].max() + points_back(sentence.text)
        for i, sentence in enumerate(story.sentences[1:-1], 1)
        if story.is_body[i] and sentence.kind == "paragraph" and pointers_in(sentence.text) and not is_caption(sentence)
    }
    for index in sorted(sorted(pulls, key=pulls.__getitem__)[-SHORTLIST:]):
        if pulls[index] > 0 and can_move(document, index, index) and (hosts := _hosts(story, index)):
            suspect = _Suspect(story, index, hosts)
            if can_reach(document, index, gap := suspect.gap()):
                yield Premature(index, suspect.pointers[0].words, gap, suspect.signs())


def premature_sentences(story: Storyline) -> Iterator[Premature]:
    weights = story.analysis.fitted.read(PREMATURE, dict[str, float])
    return (suspect for suspect in suspects(story) if weigh(weights, suspect.signs) > 0)
