"""Order in a genre of the team's own: what stands before a part that its documents nearly always put first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storylint.document import Gap, can_move, can_reach, chunks_of
from storylint.ordering.cohesion import leans_back
from storylint.ordering.proposals import Move, Whole
from storylint.story.analysis import Analysis
from storylint.story.own.labels import has_reliable_head

# With no headings, only sentences that are this plainly of a category are judged, and one must be at odds with so many.
_PLAIN, _FEWEST_AT_ODDS = 0.85, 2
# The work grows with the square of this.
_MOST_PARTS = 200


class _Part(NamedTuple):
    category: str
    # A heading's index, or a sentence's.
    place: int
    sentences: range


class _Stray(NamedTuple):
    part: _Part
    # What it goes straight after, if it is early, or else before.
    anchor: _Part
    is_early: bool


def _strays(analysis: Analysis, parts: Sequence[_Part], fewest: int) -> Iterator[_Stray]:
    """The fewest that have to go for the rest to be in order. Of two, it is the shorter."""
    precedes = analysis.profile.guide.precedes

    def at_odds(part: _Part, others: Sequence[_Part]) -> list[_Part]:
        pairs = ((other, *sorted((part, other), key=lambda one: one.place)) for other in others)
        return [other for other, first, second in pairs if first.category in precedes.get(second.category, ())]

    kept, moved = list(parts[:_MOST_PARTS]), []
    counts = {part: len(at_odds(part, kept)) for part in kept}
    while kept and counts[worst := max(kept, key=lambda part: (counts[part], -len(part.sentences)))] >= fewest:
        kept.remove(worst)
        moved.append(worst)
        for other in at_odds(worst, kept):
            counts[other] -= 1
    for part in moved:
        if len(others := at_odds(part, kept)) >= fewest:
            is_early = others[-1].place > part.place
            yield _Stray(part, others[-1] if is_early else others[0], is_early)


def _reason(analysis: Analysis, stray: _Stray) -> str:
    own, other = (analysis.profile.advice[part.category].noun for part in (stray.part, stray.anchor))
    return f"The {own} usually comes {'after' if stray.is_early else 'before'} the {other}."


def _section_moves(analysis: Analysis) -> Iterator[Whole]:
    document, firsts = analysis.document, dict[str, _Part]()
    level = min(document.headings[section.heading].level for section in analysis.outline[1:] or analysis.outline)
    for heading, sentences, (category, *others) in analysis.outline:
        if sentences and not others and document.headings[heading].level == level:
            firsts.setdefault(category, _Part(category, heading, sentences))
    strays = list(_strays(analysis, list(firsts.values()), 1))
    chunks = chunks_of(document) if strays else []

    def members(part: _Part) -> list[int]:
        heading = document.headings[part.place]
        return [index for index, chunk in enumerate(chunks) if heading.start < chunk.end <= heading.section_end]

    for stray in strays:
        own, anchor = members(stray.part), members(stray.anchor)
        if own and anchor and chunks[own[0]].heading == stray.part.place:
            place, reason = anchor[-1 if stray.is_early else 0], _reason(analysis, stray)
            yield Whole(range(own[0], own[-1] + 1), place, chunks, stray.part.category, True, reason)


def _sentence_moves(analysis: Analysis) -> Iterator[Move]:
    document, texts = analysis.document, analysis.texts
    plain = [
        _Part(label.categories[0], index, range(index, index + 1))
        for index, label in enumerate(analysis.alone)
        if label.categories and label.probabilities[label.categories[0]] >= _PLAIN
    ]
    for stray in _strays(analysis, plain, _FEWEST_AT_ODDS):
        index, gap = stray.part.place, Gap(stray.anchor.place, "after" if stray.is_early else "before")
        is_tied = any(map(leans_back, texts[index : index + 2]))
        if not is_tied and can_move(document, index, index) and can_reach(document, index, gap):
            yield Move(index, index, stray.part.category, stray.is_early, gap, False, reason=_reason(analysis, stray))


def own_moves(analysis: Analysis) -> list[Whole | Move]:
    """Of sections. Sentences are judged only where there are none, and by a head that has shown itself reliable."""
    if analysis.outline:
        return list(_section_moves(analysis))
    return list(_sentence_moves(analysis)) if has_reliable_head(analysis.profile) else []
