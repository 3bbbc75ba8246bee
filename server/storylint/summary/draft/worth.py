"""How well one sentence would tell one part of a summary. A point is about what a clear cue is worth."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from storylint.facts.entries import HEADLINE_KINDS
from storylint.facts.statement import statement_of
from storylint.facts.words import LIGHT_STEMS
from storylint.profile.guide import Part
from storylint.story.analysis import Analysis
from storylint.story.sections import promised, title_of
from storylint.summary.draft.leaning import has_pronoun
from storylint.summary.draft.pool import Candidate

_DAMPING = 0.85
_COMFORTABLE_WORDS = range(9, 33)
_COMPARES = re.compile(r"\b(?:from .+ to|instead of|down from|up from|compared (?:to|with)|used to|against)\b")
# A cue vouches for a sentence that the model gives only this chance of its category.
_POSSIBLE = 0.2
# An unnamed client is introduced within this many sentences.
_OPENING = 3
_FIELD = 5.5
# A sentence that opens on a condition or a special case tells a detail.
_DETAIL = re.compile(r"(?:Because|For|When|Where|Since|Once|If|After|Each|Every|Although|While|Having|Knowing)\b")
_ANNOUNCES = re.compile(r"\b(?:two|three|four|five|several|some) (?:\w+ )?(?:changes|things|steps|ways|reasons)[.,]")
_FIRM = re.compile(r"(?:The|Our) (?:client|customer|company|firm)\b")


def text_rank(sentences: Sequence[frozenset[str]]) -> NDArray[np.float64]:
    """TextRank (Mihalcea, 2004): PageRank over the words that sentences share. The ranks average about 1."""
    shared = np.array([[len(a & b) for b in sentences] for a in sentences], dtype=float)
    lengths = np.log(2 + shared.diagonal())
    np.fill_diagonal(shared, 0)
    weights = shared / np.add.outer(lengths, lengths)
    steps = weights / np.maximum(weights.sum(axis=0), 1e-9)
    size = len(sentences)
    return np.linalg.solve(np.eye(size) - _DAMPING * steps, np.full(size, 1 - _DAMPING)).astype(np.float64)


@cache
def _any_of(words: tuple[str, ...]) -> re.Pattern[str]:
    choices = "|".join(re.escape(word).replace(r"\*", r"\w*") for word in words)
    return re.compile(rf"\b(?:{choices})\b" if words else "(?!)", re.IGNORECASE)


class Judge:
    def __init__(self, analysis: Analysis, pool: Sequence[Candidate], client: str | None) -> None:
        self.analysis, self.client = analysis, client
        title = title_of(analysis.document)
        self.title = statement_of(title.text if title else "")
        self.starts: dict[str, int] = {}
        for index, label in enumerate(analysis.labels):
            if label.categories:
                self.starts.setdefault(label.categories[0], index)
        self.ranks = dict(zip(pool, text_rank([c.statement.stems for c in pool]), strict=True))

    def holds(self, candidate: Candidate, sought: str) -> float:
        """From 0 to 1."""
        statement, text = candidate.statement, candidate.text
        units = {entry.kind for entry in statement.entries}
        if sought == "client":
            if self.client:
                return float(self.client.removeprefix("The ") in text)
            return float(bool(_FIRM.match(text)) or candidate.index == 0)
        if sought == "duration":
            return float("seconds" in units or sum(bool(stamp.clock) for stamp in statement.stamps) > 1)
        figure = 1.0 if units & HEADLINE_KINDS else 0.6 * bool(statement.amounts)
        if sought == "change":
            return 1.0 if statement.changes or (figure and _COMPARES.search(text)) else 0.8 * figure
        return figure if sought else 0.0

    def suits(self, candidate: Candidate, part: Part) -> bool:
        label = self.analysis.labels[candidate.index]
        is_cued = bool(_any_of(part.cues).search(candidate.text))
        # "We" is supplied only for the writers' own work.
        if candidate.was_bare and not (part.is_deed and _any_of(part.cues).match(candidate.text, len("We "))):
            return False
        if candidate.was_field:
            return part.seeks == "duration" and is_cued
        if part.category not in label.categories and not (is_cued and label.probabilities[part.category] > _POSSIBLE):
            return False
        if not is_cued and _any_of(part.asides).search(candidate.text):
            return False
        if part.is_extra:
            return not part.seeks or self.holds(candidate, part.seeks) == 1
        introduces = candidate.index == self.starts.get(part.category) and candidate.index < _OPENING
        return part.seeks != "client" or introduces or bool(self.holds(candidate, part.seeks))

    def is_in_passing(self, candidate: Candidate, part: Part) -> bool:
        """A gain told in the same breath as one step of the work is seldom the main result."""
        return part.after in self.analysis.labels[candidate.index].categories

    def _is_out_of_turn(self, candidate: Candidate, part: Part) -> bool:
        """A problem met during the work is not the one that called for it, and a result cannot come before the work."""
        early = self.starts.get(part.after, 0) > candidate.index
        return early or self.starts.get(part.before, candidate.index) < candidate.index

    def _echoes_title(self, candidate: Candidate) -> float:
        words = self.title.stems - LIGHT_STEMS
        shared = len(words & candidate.statement.stems) / max(len(words), 3)
        figures = {(amount.figure.value, amount.figure.unit) for amount in self.title.amounts}
        return shared + any((a.figure.value, a.figure.unit) in figures for a in candidate.statement.amounts)

    def _placing(self, candidate: Candidate, part: Part, earlier: int) -> float:
        analysis, index = self.analysis, candidate.index
        document = analysis.document
        sentence = document.sentences[index]
        heading = "" if sentence.heading is None else document.headings[sentence.heading].text
        promises = promised(heading, analysis.profile)
        paragraph = document.blocks[sentence.block].sentences
        is_first = paragraph.start == index
        carries_on = not is_first and part.category in analysis.labels[index - 1].categories
        return (
            (0.4 if part.category in promises else -0.4 * bool(promises))
            + 0.8 * (index == 0)
            + 0.4 * is_first
            - 0.3 * carries_on
            - 0.3 * (not is_first and index == paragraph.stop - 1)
            + 0.8 * 0.7**earlier
            + 0.8 * 0.9**earlier
            - 0.5 * (analysis.roles[index] == "timeline")
            - 1.0 * self._is_out_of_turn(candidate, part)
        )

    def _wording(self, candidate: Candidate, part: Part) -> float:
        text, label = candidate.text, self.analysis.labels[candidate.index]
        length = len(text.split())
        worth = (
            part.cue_worth * bool(_any_of(part.cues).search(text))
            - 0.9 * min(len(_any_of(part.asides).findall(text)), 2)
            - 0.5 * bool(_DETAIL.match(text))
            - 1.2 * bool(_ANNOUNCES.search(text))
            - 0.2 * has_pronoun(text)
            - 0.1 * max(_COMFORTABLE_WORDS.start - length, 0)
            - 0.05 * max(length - _COMFORTABLE_WORDS.stop, 0)
        )
        if part.is_deed:
            # The main piece of work takes some words to tell, and names what was done to what.
            worth += 0.03 * min(length - 16, 12) + 0.5 * any(marker.kind == "Task" for marker in label.markers)
        return worth

    def worth(self, candidate: Candidate, part: Part, earlier: int) -> float:
        """`earlier` counts the sentences of its category that the part favours over it."""
        label = self.analysis.labels[candidate.index]
        # The model reads a time taken as part of the repair.
        if candidate.was_field:
            return _FIELD + 0.1 * 0.7**earlier
        return (
            2.0 * label.probabilities[part.category]
            - 0.6 * (label.categories[:1] != (part.category,))
            + (1.6 if part.seeks in ("client", "change") else 1.0) * self.holds(candidate, part.seeks)
            + 1.2 * self._echoes_title(candidate)
            + 0.7 * min(float(self.ranks[candidate]), 2)
            - 1.0 * self.is_in_passing(candidate, part)
            + self._placing(candidate, part, earlier)
            + self._wording(candidate, part)
        )
