"""Chooses a sentence for each part of a summary, so that they read well together."""

from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from typing import NamedTuple

from storylint.facts.statement import statement_of
from storylint.facts.words import LIGHT_STEMS
from storylint.profile.guide import Part, load_guide
from storylint.story.analysis import Analysis
from storylint.summary.draft.client import client_of
from storylint.summary.draft.leaning import definite_phrases
from storylint.summary.draft.pool import Candidate, candidates_of, written
from storylint.summary.draft.worth import Judge

# The ranking is quadratic, so a very long story enters only its surest sentences.
_MAX_SENTENCES = 300
_SHORTLIST, _BEAM = 8, 24
# A part is left out unless a sentence is worth this much there.
_WORTH_SAYING, _WORTH_ADDING = 2.2, 4.2
# What it costs to bring a second sentence along, so that one makes sense.
_LEAD_IN = 0.7
# In words.
_ROOM_FOR_EXTRAS = 125
_FEWEST_SENTENCES = 2
_REPEATS = 0.55


class _Draft(NamedTuple):
    worth: float
    chosen: tuple[Candidate, ...]


def _repeats(one: Candidate, other: Candidate) -> bool:
    a, b = one.statement, other.statement
    figures = [{(x.figure.value, x.figure.unit) for x in s.amounts} for s in (a, b)]
    if figures[0] - figures[1]:
        return False
    shared = len(a.stems & b.stems) / max(min(len(a.stems), len(b.stems)), 1)
    return shared >= (_REPEATS / 2 if figures[0] else _REPEATS)


class _Chooser:
    def __init__(self, analysis: Analysis, pool: list[Candidate], client: str | None) -> None:
        self.analysis, self.pool, self.judge = analysis, pool, Judge(analysis, pool, client)
        self.wanted = {part.category for part in load_guide(analysis.profile.genre).summary}
        self.at = {candidate.index: candidate for candidate in pool}
        self.can_write = cache(lambda candidate: bool(written(analysis, candidate)))
        self.first_use: dict[str, int] = {}
        for index, sentence in enumerate(analysis.document.sentences):
            for stem in statement_of(sentence.text, sentence.verbatim).stems:
                self.first_use.setdefault(stem, index)

    def shortlist(self, part: Part) -> list[tuple[float, Candidate]]:
        saying = [candidate for candidate in self.pool if self.judge.suits(candidate, part)]
        rated, earlier = [], 0
        for candidate in saying if part.favours == "first" else saying[::-1]:
            rated.append((self.judge.worth(candidate, part, earlier), candidate))
            earlier += not self.judge.is_in_passing(candidate, part)
        return nlargest(_SHORTLIST, rated, key=lambda pair: pair[0])

    def _dangling(self, candidate: Candidate, known: frozenset[str]) -> int:
        """How many phrases such as "the roof" only the story explains."""
        return sum(
            known.isdisjoint(stems := {word.stem for word in phrase})
            and not any(word.is_capitalised for word in phrase)
            and all(self.first_use.get(stem, candidate.index) < candidate.index for stem in stems)
            for phrase in definite_phrases(candidate.statement)
        )

    def _leads_to(self, lead: Candidate, candidate: Candidate) -> bool:
        sentences = self.analysis.document.sentences
        return lead.index == candidate.index - 1 and sentences[lead.index].heading == sentences[candidate.index].heading

    def _fit(self, candidate: Candidate, chosen: tuple[Candidate, ...]) -> float | None:
        """How well it carries on from the others, or None if it cannot follow them."""
        follows = bool(chosen) and self._leads_to(chosen[-1], candidate)
        if (candidate.leans and not follows) or any(candidate is one or _repeats(candidate, one) for one in chosen):
            return None
        if not self.can_write(candidate):
            return None
        told = frozenset().union(*(other.statement.stems for other in chosen))
        shared = len((told & candidate.statement.stems) - LIGHT_STEMS)
        dangling = self._dangling(candidate, told | self.judge.title.stems)
        return 0.15 * min(shared, 3) - 0.5 * dangling - 0.3 * candidate.leans

    def _ways_in(self, candidate: Candidate, chosen: tuple[Candidate, ...]) -> Iterator[_Draft]:
        """Alone, or after the sentence that leads up to it in the story."""
        if (fit := self._fit(candidate, chosen)) is not None:
            yield _Draft(fit, (*chosen, candidate))
        lead = self.at.get(candidate.index - 1)
        if not lead or lead.was_bare or lead.was_field or (lead_fit := self._fit(lead, chosen)) is None:
            return
        if self._leads_to(lead, candidate) and (fit := self._fit(candidate, (*chosen, lead))) is not None:
            # A lead-in that tells no part of a summary, such as somebody's career, is a digression.
            cost = _LEAD_IN * (1 + self.wanted.isdisjoint(self.analysis.labels[lead.index].categories))
            yield _Draft(min(fit, 0.3) + min(lead_fit, 0) - cost, (*chosen, lead, candidate))

    def _in_turn(self, chosen: tuple[Candidate, ...], part: Part) -> tuple[Candidate, ...]:
        """Two sentences on the same matter keep the story's order."""
        if part.seeks or len(chosen) < _FEWEST_SENTENCES:
            return chosen
        *rest, first, second = chosen
        is_led_in = bool(rest) and rest[-1].index == first.index - 1
        can_swap = not (first.leans or second.leans or is_led_in) and self.judge.suits(first, part)
        return (*rest, second, first) if can_swap and second.index < first.index else chosen

    def extended(self, draft: _Draft, part: Part, shortlist: list[tuple[float, Candidate]]) -> Iterator[_Draft]:
        yield draft
        if part.is_extra and part.seeks == "duration" and any(self.judge.holds(c, part.seeks) for c in draft.chosen):
            return
        for worth, candidate in shortlist:
            for fit, chosen in self._ways_in(candidate, draft.chosen):
                if not part.is_extra:
                    yield _Draft(draft.worth + worth + fit - _WORTH_SAYING + part.is_needed, chosen)
                elif sum(len(one.text.split()) for one in chosen) <= _ROOM_FOR_EXTRAS:
                    yield _Draft(draft.worth + 0.2 * (worth + fit - _WORTH_ADDING), self._in_turn(chosen, part))


def choose(analysis: Analysis) -> list[str]:
    """The summary's sentences with their markup, or none if too few will do."""
    parts, labels = load_guide(analysis.profile.genre).summary, analysis.labels
    client = next((client_of(analysis, part.category) for part in parts if part.seeks == "client"), None)
    surest = nlargest(_MAX_SENTENCES, range(len(labels)), key=lambda i: max(labels[i].probabilities.values()))
    if not (pool := candidates_of(analysis, sorted(surest), client)):
        return []
    chooser = _Chooser(analysis, pool, client)
    drafts = [_Draft(0, ())]
    for part in parts:
        shortlist = chooser.shortlist(part)
        longer = (new for draft in drafts for new in chooser.extended(draft, part, shortlist))
        drafts = nlargest(_BEAM, longer, key=lambda draft: draft.worth)
    chosen = drafts[0].chosen
    told = [labels[candidate.index].categories for candidate in chosen if not candidate.was_field]
    if len(told) < _FEWEST_SENTENCES or any(p.is_needed and all(p.category not in one for one in told) for p in parts):
        return []
    return [
        text
        for previous, one in zip((None, *chosen), chosen, strict=False)
        if (text := written(analysis, one, previous))
    ]
