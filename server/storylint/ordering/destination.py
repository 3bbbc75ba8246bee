"""Where a misplaced run should go."""

from itertools import combinations, islice

import numpy as np

from storylint.document import Gap, Under, can_reach, is_paragraph
from storylint.memory import remembered
from storylint.ordering.cohesion import overlap
from storylint.ordering.runs import LATER, MIN_DISTANCE, Run
from storylint.ordering.storyline import Storyline
from storylint.ordering.vacancies import vacancy
from storylint.story.labels import Label

# Only this many of the best places by category are compared by their words.
SHORTLIST = 8
# What the likeness of two embeddings is worth beside that of their words.
MEANING = 0.4


def _is_welcome(story: Storyline, run: Run, host: int) -> bool:
    """Never under a heading that promises only what belongs at the other end, as "Results" does for a problem."""
    others = story.goes_earlier if run.direction == LATER else story.goes_later
    promises = story.promises[host]
    return bool(story.is_body[host] and (promises[run.category] or not promises @ others))


def _gap(story: Storyline, run: Run, slot: int) -> Gap | None:
    """The side of a slot, the place before that sentence, on which the run joins its own kind."""
    if slot < len(story) and story.leans[slot]:
        return None
    document = story.analysis.document
    splits = 0 < slot < len(story) and story.blocks[slot - 1] == story.blocks[slot]
    if splits and is_paragraph(document, run.first, run.tail):
        return None
    sides = [gap for gap in (Gap(slot - 1, "after"), Gap(slot, "before")) if 0 <= gap.sentence < len(story)]
    sides.sort(
        key=lambda gap: -story.probabilities[gap.sentence, run.category] - story.promises[gap.sentence, run.category]
    )
    return next((g for g in sides if _is_welcome(story, run, g.sentence) and can_reach(document, run.first, g)), None)


@remembered
def _tie(text: str, label: Label, other_text: str, other: Label) -> float:
    return overlap(text, other_text) + MEANING * float(label.embedding.astype(np.float32) @ other.embedding)


def _cohesion(story: Storyline, run: Run, slot: int) -> float:
    """How near the run is to a slot's neighbours in words and in meaning, less the tie that it would cut."""
    members = [run.first, *(index for index in (slot - 1, slot) if 0 <= index < len(story))]
    sides = [(story.sentences[index].text, story.labels[index]) for index in members]
    ties = [_tie(*one, *other) for one, other in combinations(sides, 2)]
    return float(2.5 * sum(ties[:2]) - sum(ties[2:]))


def destination(story: Storyline, run: Run) -> Gap | Under | None:
    """Under the heading that promises it, among its own kind, and beside sentences on the same subject."""
    if under := vacancy(story, run.category):
        ahead = story.analysis.document.headings[under.heading].start - story.sentences[run.first].start
        if run.direction * ahead > 0 and can_reach(story.analysis.document, run.first, under):
            return under
    size, length = len(story), run.tail - run.first + 1
    slots = np.arange(size + 1)
    lateness = np.concatenate([[0], story.lateness.cumsum()])
    own = story.lateness[run.first : run.tail + 1].mean()
    # Each move must bring the story nearer to its usual order, so moves never go round in circles.
    edge = run.tail + 1 if run.direction == LATER else run.first
    gain = own * (slots - edge) - (lateness - lateness[edge])
    places = (slots + 1 - (length if run.direction == LATER else 0)) / size
    overshoot = run.direction * (places - story.means[run.category]) / story.deviations[run.category]
    allowed = (run.direction * (slots - edge) > 0) & (gain > 1e-6) & (overshoot > -MIN_DISTANCE)

    kin = np.concatenate([[0], story.probabilities[:, run.category], [0]])
    promised = np.concatenate([[0], story.promises[:, run.category], [0]])
    # These weights only choose among the places that are allowed: beside its kind or under its heading first,
    # and then well towards the end that it belongs to, without going far past its usual place.
    beside_kin = 1 - (1 - 0.9 * kin[:-1]) * (1 - 0.9 * kin[1:])
    fit = 1.5 * (beside_kin + kin[:-1] + kin[1:] + np.maximum(promised[:-1], promised[1:]))
    fit += 2.5 * run.direction * places - (overshoot - 0.5) ** 2
    ranked = slots[allowed][np.argsort(-fit[allowed], kind="stable")].tolist()
    gaps = list(islice(((slot, gap) for slot in ranked if (gap := _gap(story, run, slot))), SHORTLIST))

    return max(gaps, key=lambda pair: fit[pair[0]] + _cohesion(story, run, pair[0]))[1] if gaps else None
