"""The evidence on whether a run is out of place. None of it depends on which categories the profile has."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from storylint.memory import remembered
from storylint.ordering.cohesion import overlap, stems
from storylint.ordering.network import Signals
from storylint.ordering.runs import LATER, NEAR, Run, witnesses
from storylint.ordering.storyline import Storyline

# The ranker has seen no longer story than this, so it takes a longer one for this long.
LONGEST = 60
# The share of a story that is its opening, or its ending.
EDGE = 0.2
# Setbacks and open problems are at home under these.
_LOOKS_BACK = re.compile(r"\b(?:lessons?|learn\w+|advice|tips|next|ahead|future|outlook|limit\w+|remain\w+)\b", re.I)


def placement_signals(story: Storyline, runs: Sequence[Run]) -> Signals:
    """From what the model read in the run and around it: for each signal, a value for each run."""
    size = len(story)
    first, last, tail, category, direction = np.array(
        [(r.first, r.last, r.tail, r.category, r.direction) for r in runs]
    ).T
    later = (direction == LATER).astype(float)
    sums = np.vstack([np.zeros(len(story.categories)), story.probabilities.cumsum(0)])

    def mean(start: NDArray[np.int64] | int, end: NDArray[np.int64] | int) -> NDArray[np.float64]:
        """Of each category's probability, over a half-open range for each run."""
        low, high = np.minimum(np.maximum(start, 0), size), np.minimum(np.maximum(end, 0), size)
        return np.asarray((sums[high] - sums[low]) / np.maximum(high - low, 1)[:, None])

    def share(values: NDArray[np.float64], of: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(np.minimum((values * of).sum(1), 1))

    # Categories that would be as far from home here, and those that are at home here.
    strangers = np.where(later[:, None], story.goes_later, story.goes_earlier)
    natives = np.where(later[:, None], story.goes_earlier, story.goes_later)
    kin = np.eye(len(story.categories))[category]
    own, previous, following = mean(first, last + 1), mean(first - 1, first), mean(tail + 1, tail + 2)
    beside = (previous + following) / 2
    around = (mean(first - 3, first) + mean(tail + 1, tail + 4)) / 2
    third = max(size // 3, 1)
    # The rest of the story on the side that it would move away from, and the stretch that it would pass first.
    behind = np.where(later[:, None], mean(0, first), mean(tail + 1, size))
    ahead = np.where(later[:, None], mean(tail + 1, tail + 1 + third), mean(first - third, first))
    place = (first + last + 1) / 2 / size
    from_edge = np.where(later, place, 1 - place)
    # Where sentences worded like these come from, counted from the end of the story at which the run stands.
    labels = story.labels
    worded = np.array([labels[run.first].places + labels[run.last].places for run in runs]) / 2
    worded = np.where(later[:, None], worded, worded[:, ::-1])
    plot, blocks = story.analysis.plot, np.concatenate([[-1], story.blocks, [-1]])
    trouble, remedy, outcome = (story.categories.index(part) for part in (plot.trouble, plot.remedy, plot.outcome))
    opens, closes = blocks[first] != blocks[first + 1], blocks[tail + 2] != blocks[tail + 1]
    told, to_come = sums[first], sums[size] - sums[tail + 1]
    top, bottom = np.searchsorted(story.blocks, story.blocks[[first, tail]] + [[0], [1]])
    mates = bottom - top - (tail + 1 - first)
    paragraph = (sums[first] - sums[top] + sums[bottom] - sums[tail + 1]) / np.maximum(mates, 1)[:, None]
    sides = np.clip([first - 1, tail + 1], 0, size - 1)
    worded_beside = np.array([[labels[index].places for index in side] for side in sides]).mean(0)
    parts = {"setting": 0, "trouble": trouble, "remedy": remedy, "outcome": outcome}
    readings = {"own": own, "previous": previous, "following": following}
    return {f"{whose}_{part}": rows[:, parts[part]] for whose, rows in readings.items() for part in parts} | {
        "too_early": later,
        "kin_in_paragraph": share(paragraph, kin),
        "native_in_paragraph": share(paragraph, natives),
        "paragraph_length": np.log1p(np.minimum(mates, 10)),
        "is_item": np.array([story.sentences[run.first].kind == "item" for run in runs], float),
        "worded_beside": direction * (worded_beside @ np.linspace(-1, 1, worded.shape[1])),
        "kin_across": share(previous, following),
        # How sure the model is of the whole story: it errs more on some kinds of writing.
        "sureness": np.full(len(runs), story.probabilities.max(1).mean()),
        "looseness": np.full(len(runs), story.deviations.mean()),
        "confidence": share(own, kin),
        "doubt": np.log(1.02 - share(own, kin)),
        "stranger": share(own, strangers),
        "native": share(own, natives),
        "from_edge": from_edge,
        "past_edge": np.maximum(from_edge - EDGE, 0),
        "from_middle": np.abs(story.means[category] - 0.5) / np.abs(story.means - 0.5).max(initial=0.01),
        "worded_for_here": np.log(worded[:, 0] + 0.01),
        "worded_for_near": np.log(worded[:, :2].sum(1) + 0.01),
        "worded_for_far": worded @ np.linspace(0, 1, worded.shape[1]),
        "kin_beside": share(beside, kin),
        "kin_around": share(around, kin),
        "native_beside": share(beside, natives),
        "native_around": share(around, natives),
        "stranger_around": share(around, strangers),
        "native_behind": share(behind, natives),
        "stranger_behind": share(behind, strangers),
        "native_ahead": share(ahead, natives),
        "stranger_ahead": share(ahead, strangers),
        "kin_ahead": np.minimum((np.where(later[:, None], to_come, told) * kin).sum(1), 2) / 2,
        "trouble_next": mean(tail + 1, tail + 4)[:, trouble],
        "remedy_told": np.minimum(told[:, remedy], 1),
        "outcome_told": np.minimum(told[:, outcome], 3) / 3,
        "outcome_next": mean(tail + 1, tail + 3)[:, outcome],
        "is_trouble": (category == trouble).astype(float),
        "is_outcome": (category == outcome).astype(float),
        "leads_paragraph": (opens & ~closes).astype(float),
        "ends_paragraph": (closes & ~opens).astype(float),
        "native_heading": share(story.promises[first], natives),
        "stranger_heading": share(story.promises[first], strangers),
        "followers": np.minimum(tail - last, 2).astype(float),
        "length": np.log(last - first + 1),
        "opens_story": (first == 0).astype(float),
        "ends_story": (tail == size - 1).astype(float),
        "incident": np.full(len(runs), float(story.analysis.plot.is_repair)),
        # A long story has more room for digressions that are meant.
        "story_length": np.full(len(runs), np.log(min(size, LONGEST) / 25)),
    }


def _stems_of(texts: Mapping[int, str], run: Run) -> frozenset[str]:
    return frozenset().union(*(stems(texts[index]) for index in range(run.first, run.last + 1)))


def _wording(
    texts: Mapping[int, str], size: int, run: Run, heading: str, users: dict[str, list[int]]
) -> dict[str, float]:
    own, reaches = _stems_of(texts, run), (0, 1, NEAR, max(int(0.3 * size), NEAR))

    # Each stem has one vote, shared among the other sentences that use it, so a rare word ties most tightly.
    beside = near = far = unshared = 0.0
    for stem in sorted(own):
        if len(places := users[stem]) == 1:
            unshared += 1
            continue
        inside, to_one, to_three, to_far = [
            bisect_left(places, run.last + 1 + reach) - bisect_left(places, run.first - reach) for reach in reaches
        ]
        if others := len(places) - inside:
            beside += (to_one - inside) / others
            near += (to_three - to_one) / others
            far += (len(places) - to_far) / others
        else:
            unshared += 1

    def tie(one: int, other: int) -> float:
        return overlap(texts[one], texts[other]) ** 0.5 if one >= 0 and other < size else 0.0

    count = max(len(own), 1)
    return {
        "words_beside": (beside / count**0.5) ** 0.5,
        "words_near": (near / count**0.5) ** 0.5,
        "words_far": (far / count**0.5) ** 0.5,
        "words_unshared": unshared / count,
        "words_of_heading": float(not own.isdisjoint(stems(heading))),
        "tie_before": tie(run.first - 1, run.first),
        "tie_after": tie(run.last, run.last + 1),
        "tie_across": tie(run.first - 1, run.last + 1),
        # Writers put a quotation out of order on purpose, as a hook.
        "closing_heading": float(bool(_LOOKS_BACK.search(heading))),
        "quotes": float('"' in texts[run.first]),
    }


@remembered
def _witnessed(witnessing: tuple[tuple[int, str], ...], size: int, runs: tuple[tuple[Run, str], ...]) -> Signals:
    """From the witnesses, each with its place, and the runs, each with its heading."""
    texts = dict(witnessing)
    users, wanted = defaultdict(list), frozenset().union(*(_stems_of(texts, run) for run, _ in runs))
    for index, text in witnessing:
        for stem in stems(text) & wanted:
            users[stem].append(index)
    rows = [_wording(texts, size, run, heading, users) for run, heading in runs]
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def wording_signals(story: Storyline, runs: Sequence[Run]) -> Signals:
    """From the words that a run shares with the rest of the story. These cost more."""
    texts, headings = story.analysis.texts, story.analysis.document.headings
    above = (story.sentences[run.first].heading for run in runs)
    titles = ("" if heading is None else headings[heading].text for heading in above)
    witnessing = tuple([(index, texts[index]) for index in witnesses(story, runs).tolist()])
    return dict(_witnessed(witnessing, len(story), tuple(zip(runs, titles, strict=True))))
