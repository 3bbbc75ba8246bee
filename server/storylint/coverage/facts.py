"""The default matcher: figures and dates by value, names by their parts, other words one at a time by stem."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from storylint.coverage.labels import Part, is_statement, parts_of
from storylint.coverage.names import Run, Sighting
from storylint.coverage.sighting import BESIDE, sight
from storylint.coverage.types import Match
from storylint.facts.terms import Terms, read_cached
from storylint.facts.words import LIGHT_STEMS, Word, are_opposites

# The share of a label's weight that a text must state. A statement earns full marks only at the last.
_ENOUGH_OF_PHRASE = 0.55
_ENOUGH_OF_STATEMENT = 0.42
_ALL_OF_STATEMENT = 0.75
# What a word is worth when it stands in another sentence than the rest.
_ELSEWHERE = 0.7

Found = Sequence[tuple[Part, Sighting]]


def shared_parts(labels: Iterable[str]) -> Counter[str]:
    """How many of a case's labels have each part. What many of them share says little about any one."""
    return Counter(key for label in labels for key in {part.key for part in parts_of(read_cached(label))})


def _best_sentence(found: Found, text: Terms, shared: Mapping[str, int]) -> tuple[float, list[Run]]:
    """The share of the label that the text states, and the hits in the sentence that states most."""
    weights = [part.weight / (shared.get(part.key) or 1) for part, _ in found]
    by_sentence: dict[int, dict[int, Run]] = {}
    for place, (_, sighting) in enumerate(found):
        for run in sighting.hits:
            by_sentence.setdefault(text.sentences[run[0]], {}).setdefault(place, run)
    best = max(by_sentence.values(), key=lambda runs: sum(weights[place] for place in runs), default={})
    stated = sum(
        weights[place] * (1 if place in best or part.is_essential else _ELSEWHERE)
        for place, (part, sighting) in enumerate(found)
        if sighting.hits
    )
    return stated / sum(weights), sorted(best.values())


def _opposite(found: Found, here: Sequence[Run], text: Terms) -> Run | None:
    """As in "40% slower" for "40% faster"."""
    first, last = here[0][0], here[-1][1]
    absent = [part.what for part, sighting in found if isinstance(part.what, Word) and not sighting.hits]
    for index in range(max(first - BESIDE, 0), min(last + BESIDE + 1, len(text.terms))):
        term = text.terms[index]
        is_here = text.sentences[index] == text.sentences[first]
        if is_here and isinstance(term, Word) and any(are_opposites(word, term) for word in absent):
            return min(first, index), max(last, index)
    return None


def _denial(found: Found, here: Sequence[Run], text: Terms) -> Run | None:
    """As in "No data was lost" for "data was lost", or the other way about."""
    in_label, in_text = [], []
    for part, sighting in found:
        word = part.what[0] if isinstance(part.what, tuple) else part.what
        if isinstance(word, Word) and sighting.hits:
            in_label.append(word.is_negated)
            in_text.append([isinstance(t := text.terms[i], Word) and t.is_negated for i, _ in sighting.hits])
    is_denied = not any(map(any, in_text)) if any(in_label) else 2 * sum(map(all, in_text)) > len(in_text)
    return (here[0][0], here[-1][1]) if is_denied else None


def _other_kind(found: Found, text: Terms) -> Run | None:
    """As in "A data leak" for "a memory leak"."""
    if len(found) != 2 or found[0][1].hits or not isinstance(found[0][0].what, Word):
        return None
    if found[0][0].key in LIGHT_STEMS or not found[1][1].hits:
        return None
    for index, _ in found[1][1].hits:
        before = text.word_beside(index, -1)
        if not before or before.is_stop or before.stem in LIGHT_STEMS:
            return None
    return index - 1, index


def match_facts(label_text: str, source: str, shared: Mapping[str, int] | None = None) -> Match:
    return match_terms(read_cached(label_text), read_cached(source), shared or {})


def match_terms(label: Terms, text: Terms, shared: Mapping[str, int]) -> Match:
    parts = parts_of(label)
    if not parts:
        return Match("missing")
    found = list(zip(parts, sight(parts, label, text), strict=True))
    share, here = _best_sentence(found, text, shared)
    statement = is_statement(label, parts)
    enough = _ENOUGH_OF_STATEMENT if statement else _ENOUGH_OF_PHRASE

    # A name that runs through many statements is what they are about, not what any one of them says.
    rivals = [
        (part.weight, sighting.rival)
        for part, sighting in found
        if sighting.rival and not (statement and isinstance(part.what, tuple) and shared.get(part.key, 0) > 1)
    ]
    change = rivals[0][1] if rivals else None
    if here and not change:
        change = (
            _opposite(found, here, text)
            or _denial(found, here, text)
            or (None if statement else _other_kind(found, text))
        )
    replaced = sum(weight for weight, _ in rivals) / sum(part.weight for part in parts)
    # It is a change only if the text is otherwise telling this fact.
    if change and share + replaced >= (enough if rivals else _ENOUGH_OF_STATEMENT):
        return Match("changed", text=text.quote(*change))
    if share < enough or (not statement and any(part.is_essential and not s.hits for part, s in found)):
        return Match("missing")
    score = 100 * min(share / _ALL_OF_STATEMENT, 1) if statement else 100
    return Match("kept", score, text.quote(here[0][0], max(last for _, last in here)))
