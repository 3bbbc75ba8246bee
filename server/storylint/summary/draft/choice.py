"""Chooses a sentence for each part of a summary, so that they read well together."""

import math
from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from typing import NamedTuple

from storylint.facts.statement import statement_of
from storylint.facts.words import LIGHT_STEMS
from storylint.profile.genre import Part
from storylint.profile.template import prompt
from storylint.story.analysis import Analysis
from storylint.story.labels import Label
from storylint.summary.draft.client import client_of
from storylint.summary.draft.cues import opens_preparing
from storylint.summary.draft.fallback import from_table, from_times, from_title
from storylint.summary.draft.leaning import definite_phrases, opens_leaning
from storylint.summary.draft.people import has_personal_pronoun
from storylint.summary.draft.pool import Candidate, candidates_of, written
from storylint.summary.draft.ranker import ranker_of
from storylint.summary.draft.signs import Signs, suits

# The ranking is quadratic, so a very long story enters only its surest sentences.
_MAX_SENTENCES = 300
_SHORTLIST, _BEAM = 8, 24
# Worth is in log-odds. A prompt for what the draft does tell is worse than a middling sentence.
_DOUBT = 1.5
# What it costs to bring a second sentence along, so that one makes sense.
_LEAD_IN = 0.6
# The least chance that earns a runner-up its place: for the first one added, and for the next.
_SECONDS = (0.15, 0.33)
_ROOM_IN_SENTENCES, _ROOM_IN_WORDS = 6, 140
# A title that names the trouble, or a length worked out from the draft's times, beats a doubtful sentence.
_STAND_IN = 2.0
# What it gains that a sentence already chosen gives the length, and what it costs that one tells two other parts.
_ONE_FEWER, _TWICE = 1.5, 0.5
# A sentence that shares over half of its words with another says little more. With the same figures, half as many do.
_REPEATS = 0.55
# A sentence is not offered for a part whose category the model gives less than this chance.
_POSSIBLE = 0.08
# What it costs that a few words late in a sentence, such as "that day", point at nothing.
_LOOSE_END = 1.5
# And that a phrase such as "the roof" is explained only by the story.
_DANGLING = 0.25


class _Telling(NamedTuple):
    worth: float
    # The sentences that it adds: none if the part is untold, or an earlier sentence tells it too.
    added: tuple[Candidate, ...] = ()
    is_told: bool = False


_Draft = tuple[_Telling, ...]


def _chosen(draft: _Draft) -> tuple[Candidate, ...]:
    return tuple(candidate for telling in draft for candidate in telling.added)


def _repeats(one: Candidate, other: Candidate) -> bool:
    a, b = one.statement, other.statement
    figures = [{(x.figure.value, x.figure.unit) for x in s.amounts} for s in (a, b)]
    if figures[0] - figures[1]:
        return False
    shared = len(a.stems & b.stems) / max(min(len(a.stems), len(b.stems)), 1)
    return shared >= (_REPEATS / 2 if figures[0] else _REPEATS)


def _may_tell(label: Label, part: Part) -> bool:
    """A length is as often given with the recovery as with the harm."""
    return part.seeks == "duration" or label.probabilities[part.category] >= _POSSIBLE


def _only_prepares(candidate: Candidate, part: Part) -> bool:
    return part.is_deed and opens_preparing(candidate.text)


def _stand_in(analysis: Analysis, part: Part) -> str | None:
    if part.seeks == "duration":
        return from_table(analysis) or from_times(analysis)
    return f"{part.label}: {title}" if part.is_in_title and (title := from_title(analysis)) else None


def gather(analysis: Analysis) -> tuple[list[Candidate], str | None]:
    """The candidates, and the client's name."""
    parts, labels = analysis.profile.guide.summary, analysis.labels
    client = next((client_of(analysis, part.category) for part in parts if part.seeks == "client"), None)
    surest = nlargest(_MAX_SENTENCES, range(len(labels)), key=lambda i: max(labels[i].probabilities.values()))
    return candidates_of(analysis, sorted(surest), client), client


class _Chooser:
    def __init__(self, analysis: Analysis, pool: list[Candidate], client: str | None) -> None:
        self.analysis, self.pool, self.signs = analysis, pool, Signs(analysis, pool, client)
        self.parts = analysis.profile.guide.summary
        self.at = {candidate.index: candidate for candidate in pool}
        self.can_write = cache(lambda candidate: bool(written(analysis, candidate)))
        self.first_use: dict[str, int] = {}
        for index, sentence in enumerate(analysis.document.sentences):
            for stem in statement_of(sentence.text, sentence.verbatim).stems:
                self.first_use.setdefault(stem, index)
        self.shortlists = {part: self._shortlist(part) for part in self.parts}
        self.stand_ins = {part: _STAND_IN * bool(_stand_in(analysis, part)) for part in self.parts}

    def _shortlist(self, part: Part) -> dict[Candidate, float]:
        weights, labels = ranker_of(self.analysis.fitted).parts[part.name], self.analysis.labels
        worths = {
            one: weights.odds(self.signs.of(one, part), labels[one.index].embedding) + _DOUBT * part.is_needed
            for one in self.pool
            if suits(one, part) and _may_tell(labels[one.index], part)
        }
        return dict(nlargest(_SHORTLIST, worths.items(), key=lambda pair: pair[1]))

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
        is_loose = candidate.leans and not follows
        if is_loose and (opens_leaning(candidate.text) or has_personal_pronoun(candidate.text)):
            return None
        if any(candidate is one or _repeats(candidate, one) for one in chosen):
            return None
        if not self.can_write(candidate):
            return None
        told = frozenset().union(*(other.statement.stems for other in chosen))
        shared = len((told & candidate.statement.stems) - LIGHT_STEMS)
        dangling = self._dangling(candidate, told | self.signs.title.stems)
        # Words in common help it to follow on, but are capped so that they only settle a near tie.
        return 0.15 * min(shared, 3) - _DANGLING * dangling - 0.3 * candidate.leans - _LOOSE_END * is_loose

    def _tellings(self, part: Part, chosen: tuple[Candidate, ...]) -> Iterator[_Telling]:
        """Each sentence alone, or after the one that leads up to it in the story."""
        shortlist = self.shortlists[part]
        yield _Telling(self.stand_ins[part])
        for candidate, worth in shortlist.items():
            # One sentence often gives what broke together with how long or why.
            categories = self.analysis.labels[candidate.index].categories
            if candidate in chosen and (part.seeks == "duration" or part.category in categories):
                yield _Telling(worth + (_ONE_FEWER if part.seeks == "duration" else -_TWICE), is_told=True)
            if (fit := self._fit(candidate, chosen)) is not None:
                yield _Telling(worth + fit, (candidate,), True)
            lead = self.at.get(candidate.index - 1)
            if not lead or lead.was_bare or lead.was_field or lead.is_note or not self._leads_to(lead, candidate):
                continue
            lead_fit, fit = self._fit(lead, chosen), self._fit(candidate, (*chosen, lead))
            if lead_fit is not None and fit is not None:
                # A lead-in that tells no part of a summary, such as somebody's career, is a digression.
                told = self.analysis.labels[lead.index].categories
                cost = _LEAD_IN * (1 + 2 * all(other.category not in told for other in self.parts))
                yield _Telling(worth + min(fit, 0.3) + min(lead_fit, 0) - cost, (lead, candidate), True)

    def _seconds(self, draft: _Draft) -> Iterator[tuple[float, _Draft]]:
        """The draft with a runner-up added to one part, and the chance that the runner-up is the better of the two."""
        chosen = _chosen(draft)
        for place, (part, telling) in enumerate(zip(self.parts, draft, strict=True)):
            if not part.may_run_on or len(telling.added) != 1:
                continue
            first, shortlist = telling.added[0], self.shortlists[part]
            total = sum(math.exp(worth) for worth in shortlist.values()) + math.exp(_DOUBT)
            is_leant_on = any(one.leans and one.index == first.index + 1 for one in chosen)
            for other, worth in shortlist.items():
                if other.is_note or (other.leans and other.index != first.index + 1) or _only_prepares(other, part):
                    continue
                pair = (other, first) if other.index < first.index else (first, other)
                if (first.leans and pair[0] is other) or (is_leant_on and pair[0] is first):
                    continue
                if (fit := self._fit(other, (*(one for one in chosen if one is not first), first))) is not None:
                    longer = (*draft[:place], telling._replace(added=pair), *draft[place + 1 :])
                    yield math.exp(worth + min(fit, 0)) / total, longer

    def best(self) -> _Draft:
        drafts: list[_Draft] = [()]
        for part in self.parts:
            longer = ((*draft, telling) for draft in drafts for telling in self._tellings(part, _chosen(draft)))
            drafts = nlargest(_BEAM, longer, key=lambda draft: sum(telling.worth for telling in draft))
        draft = drafts[0]
        for least in _SECONDS:
            chance, fuller = max(self._seconds(draft), key=lambda pair: pair[0], default=(0, draft))
            texts = [one.text for one in _chosen(fuller)]
            if chance < least or len(texts) > _ROOM_IN_SENTENCES or len(" ".join(texts).split()) > _ROOM_IN_WORDS:
                break
            draft = fuller
        return draft


def _untold(analysis: Analysis, part: Part) -> str | None:
    return _stand_in(analysis, part) or (prompt(analysis.profile, part.category) if part.is_needed else None)


def choose(analysis: Analysis) -> list[str]:
    """The summary's sentences with their markup, and a prompt for each part untold. Empty if it tells no part."""
    pool, client = gather(analysis)
    if not pool:
        return []
    chooser = _Chooser(analysis, pool, client)
    tellings = list(zip(chooser.parts, chooser.best(), strict=True))
    if not any(telling.is_told and part.is_needed for part, telling in tellings):
        return []
    texts, previous = [], None
    for part, telling in tellings:
        if not telling.is_told:
            texts.append(_untold(analysis, part))
        for candidate in telling.added:
            text = written(analysis, candidate, previous)
            needs_label = candidate.is_note and part.label.lower() not in candidate.text.lower().split()
            texts.append(f"{part.label}: {text}" if text and needs_label else text)
            previous = candidate
    return [text for text in texts if text]
