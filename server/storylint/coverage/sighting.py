"""Looks for each part of a label in a text."""

from collections.abc import Sequence

from storylint.coverage.labels import Part
from storylint.coverage.names import Sighting, find_name
from storylint.facts.dates import Date
from storylint.facts.figures import Figure
from storylint.facts.terms import Terms
from storylint.facts.words import Word, stem

# How many terms apart a figure and the word that it measures may stand.
BESIDE = 3


def _find_word(word: Word, joined: set[str], text: Terms) -> Sighting:
    """`joined` holds this word run together with its neighbours in the label: "datacentre" for "data centre"."""
    hits = []
    for index, term in enumerate(text.terms):
        if not isinstance(term, Word):
            continue
        if term.stem == word.stem or term.stem in joined:
            hits.append((index, index))
        elif word.key.startswith(term.key) and (after := text.word_beside(index, 1)):
            hits += [(index, index + 1)] * (stem(term.key + after.key) == word.stem)
    return Sighting(hits)


def _find_date(date: Date, text: Terms) -> Sighting:
    """The fullest date decides, so that "in 2019" does not excuse "14 March 2019" for the 12th."""
    dates = [(i, term) for i, term in enumerate(text.terms) if isinstance(term, Date) and term.overlaps(date)]
    agreeing = [(i, term) for i, term in dates if term.agrees(date)]
    best = max((min(term.detail, date.detail) for _, term in agreeing), default=0)
    for index, term in dates:
        if not term.agrees(date) and min(term.detail, date.detail) > best:
            return Sighting(rival=(index, index))
    return Sighting([(i, i) for i, _ in agreeing])


def _states(figure: Figure, text: Terms, index: int) -> bool:
    term = text.terms[index]
    if isinstance(term, Date):
        return not figure.unit and term.text == figure.text
    if not isinstance(term, Figure):
        return False
    # A unit may be left to the reader: "Ann Lee, 58, ..." and "from 40 minutes to 12."
    is_bare = not term.unit and text.text[term.end : term.end + 2].strip()[:1] in (",", ".")
    return term.agrees(figure) or (is_bare and figure.unit == "seconds" and figure.text.startswith(f"{term.text} "))


def _find_figure(figure: Figure, label: Terms, anchors: Sequence[int], text: Terms) -> Sighting:
    """`anchors` are where the text has the label's other words; a rival must stand by one, if there can be any."""
    hits, rivals = [], []
    own = [term for term in label.terms if isinstance(term, Figure)]
    for index, term in enumerate(text.terms):
        if _states(figure, text, index):
            hits.append(index)
        elif isinstance(term, Figure) and term.is_comparable(figure) and not any(map(term.agrees, own)):
            rivals.append(index)

    def distance(index: int) -> float:
        near = (abs(index - a) for a in anchors if text.sentences[a] == text.sentences[index])
        return min(near, default=len(text.terms) + BESIDE)

    rival = min(rivals, key=distance, default=None)
    if rival is not None and not hits:
        is_about_it = distance(rival) <= (2 * BESIDE if figure.unit else BESIDE) or len(label.terms) == len(own)
        return Sighting(rival=(rival, rival) if is_about_it else None)
    # "70% faster and 40% cheaper" does not keep "40% faster"; "from 70 to 40 minutes" keeps either end.
    if rival is not None and not any(
        distance(rival) >= min(distance(i), BESIDE) or (abs(i - rival) <= BESIDE and _is_range(text, i, rival))
        for i in hits
    ):
        return Sighting(rival=(rival, rival))
    return Sighting([(i, i) for i in hits])


def _is_range(text: Terms, a: int, b: int) -> bool:
    return any(joint in text.quote(min(a, b), max(a, b)) for joint in (" to ", " from ", " of "))


def sight(parts: Sequence[Part], label: Terms, text: Terms) -> list[Sighting]:
    found: dict[int, Sighting] = {}
    for place, part in enumerate(parts):
        if isinstance(part.what, tuple):
            found[place] = find_name(part.what, text)
        elif isinstance(part.what, Date):
            found[place] = _find_date(part.what, text)
        elif isinstance(part.what, Word):
            index, key = label.terms.index(part.what), part.what.key
            before, after = label.word_beside(index, -1), label.word_beside(index, 1)
            joined = {stem(before.key + key) if before else "", stem(key + after.key) if after else ""}
            found[place] = _find_word(part.what, joined, text)
    anchors = [first for sighting in found.values() for first, _ in sighting.hits]
    return [
        _find_figure(part.what, label, anchors, text) if isinstance(part.what, Figure) else found[place]
        for place, part in enumerate(parts)
    ]
