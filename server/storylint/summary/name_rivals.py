"""The names in the body that a summary's unknown name may have been put for.

`model-export/fit_names.py` fits the weights on names that are planted in summaries.
"""

import math
import re
from collections.abc import Iterator, Sequence
from heapq import nlargest
from operator import itemgetter

from rapidfuzz import fuzz, process

from storylint.facts import lexicon
from storylint.facts.entries import Entry, likeness
from storylint.facts.names import acronyms, is_near_miss
from storylint.facts.words import Word
from storylint.model.fitted import NAMES
from storylint.story.ties import Signs, weigh
from storylint.summary.body import Body
from storylint.summary.cast import Character, is_name, is_ordinary, sort_of, words_of
from storylint.summary.forms import is_label
from storylint.summary.mentions import Mention, Rival

# Acronyms of which a story has one and not another.
_CHOICES = (frozenset({"aws", "gcp", "azure", "googlecloud"}), frozenset({"eks", "gke", "aks"}))
# Of a name that the body keeps using, this many mentions are weighed.
_MOST_MENTIONS = 20
_SHORTLIST = 12
_EXAMPLES = re.compile(r"\b(?:such as|like|including) (?:[A-Z][\w.-]*,? )+(?:and |or )?$")
_COUNTRIES = frozenset(lexicon.ALIASES.values())


def _unknown_words(said: Mention, body: Body) -> list[Word]:
    words = words_of(said.entry)
    # "Flakiness of Travis" is no name.
    if body.has(said.entry.identity) or (said.entry.is_doubtful and " of " in said.text):
        return []
    unknown = [word for word in words if not body.uses(word)]
    if not unknown or (len(words) > 1 and any(map(body.cast.character, acronyms(words)))):
        return []
    misspelt = (key for word in unknown for key in body.opening if is_near_miss(word.key, key))
    return unknown if is_name(said) or any(key in body.subject for key in misspelt) else []


def _could_be_for(words: Sequence[Word], other: Sequence[Word]) -> bool:
    """An acronym or a code says what sort of thing is meant: one certificate may be both "TLS" and "CDN"."""
    if not any(all(word.is_acronym or not word.key.isalpha() for word in name) for name in (words, other)):
        return True
    ours, theirs = ("".join(word.key for word in name) for name in (words, other))
    return is_near_miss(ours, theirs) or any({ours, theirs} <= choices for choices in _CHOICES)


def _oddity(said: Mention, unknown: Sequence[Word]) -> Signs:
    """Writers leave acronyms and identifiers unexplained, and give capitals to plain words."""
    first, is_untyped = unknown[0], not sort_of(said)
    is_code = first.is_acronym or not first.text.isalpha() or first.text[0].islower() or len(first.key) < 4
    is_plain = all(is_ordinary(word.key) for word in unknown)
    is_common_noun = is_plain and first.key.endswith("s") and is_ordinary(first.key[:-1]) and len(unknown) == 1
    return {
        "is_code": is_code,
        "is_handle": said.entry.before[0] in ("account", "user", "handl"),
        "is_common_noun": is_untyped and is_common_noun,
        "is_oddly_cased": is_untyped and not first.text.istitle(),
        "is_plain": is_untyped and is_plain,
    }


def _resemblance(words: Sequence[Word], other: Sequence[Word]) -> Signs:
    """A slip usually keeps a name's shape, and often most of its letters."""
    differences = [(a.key, b.key) for a, b in zip(words, other, strict=False) if a.key != b.key]
    return {
        "is_misspelt": len(differences) == 1 and is_near_miss(*differences[0]),
        "is_one_word_off": len(words) == len(other) > 1 and len(differences) == 1,
        "one_has_acronym": len({any(word.is_acronym for word in name) for name in (words, other)}) > 1,
        "lengths_differ": len(words) != len(other),
    }


def _has_same_neighbour(a: Entry, b: Entry) -> bool:
    return b.before[0] == a.before[0] in a.around or b.after[0] == a.after[0] in a.around


def _is_example(name: Mention) -> bool:
    """One of a list that does not claim to be whole."""
    return bool(_EXAMPLES.search(name.line.prose.text, max(name.entry.start - 60, 0), name.entry.start))


def _fit(said: Mention, mention: Mention) -> Signs:
    """How alike the words beside the two are, and then their whole sentences."""
    ours, theirs = said.line.statement.stems, mention.line.statement.stems
    return {
        "likeness": likeness(said.entry, mention.entry),
        "has_same_neighbour": _has_same_neighbour(said.entry, mention.entry),
        "alignment": len(ours & theirs) / math.sqrt(1 + len(ours) * len(theirs)),
        "is_only_an_example": _is_example(mention) and not _is_example(said),
    }


def _is_region(place: Mention) -> bool:
    return place.entry.identity in _COUNTRIES or place.entry.identity.endswith("shire")


def _casting(said: Mention, character: Character, is_left_out: bool, body: Body) -> Signs | None:
    """Does the name take the part of this one: a place for a place, or a stranger for the story's subject?"""
    sort, theirs = sort_of(said), character.sort
    if sort and sort == theirs:
        # Leeds is in Yorkshire and in England, so neither is a slip for it.
        if sort == "place" and _is_region(said) != _is_region(character.mentions[0]):
            return None
        return {"same_sort": 1, "tool_is_left_out" if sort == "tool" else "name_is_left_out": is_left_out}
    if sort:
        return None if theirs or sort == "place" else {"tool_for_another_name": sort == "tool"}
    if theirs in ("person", "place"):
        return {"lone_word_for_person_or_place": len(character.words) == 1 or len(words_of(said.entry)) == 1}
    return {"subject_is_left_out": is_left_out and character.words[0].key in body.subject}


def _candidates(said: Mention, body: Body) -> Iterator[Character]:
    """Every name of a short story. Of a long one's, those most alike in spelling, setting or prominence."""
    cast, ours, around = body.cast, said.entry.identity, said.entry.around.keys()
    identities = [identity for identity in cast.words if ours not in identity]
    if len(identities) > 3 * _SHORTLIST:
        placed = {i: sum(not around.isdisjoint(m.entry.around) for m in cast.mentions[i]) for i in identities}
        spelt = (identity for identity, _, _ in process.extract(ours, identities, scorer=fuzz.ratio, limit=_SHORTLIST))
        prominent = nlargest(_SHORTLIST, identities, key=cast.prominence)
        identities = list(dict.fromkeys([*nlargest(_SHORTLIST, placed, key=placed.__getitem__), *spelt, *prominent]))
    return filter(None, map(cast.character, identities))


def suspected(said: Mention, names: Sequence[Mention], body: Body) -> Iterator[list[tuple[Signs, Mention]]]:
    """For each name that this one may have been put for, its mentions with their signs.

    Only a name that the body never uses can be a slip, and only for one that its sentence does not give too.
    """
    if not (unknown := _unknown_words(said, body)):
        return
    words = words_of(said.entry)
    others = [other for other in names if other.entry.identity != said.entry.identity]
    given = {word.key for other in others for word in words_of(other.entry)}
    beside = {word.key for other in others if other.line is said.line for word in words_of(other.entry)}
    # A summary that brings in many names of its own is not just retelling the body.
    strangers = {other.entry.identity for other in others if _unknown_words(other, body)}
    doubts = _oddity(said, unknown) | {"strangers": math.log1p(len(strangers))}
    title = body.halves.title
    # A body may well call the client that the title names "the company", so only a misspelling counts then.
    is_titled = bool(title and all(word.key in title.statement.vocabulary for word in unknown))
    for character in _candidates(said, body):
        lost = {word.key for word in character.words} - {word.key for word in words}
        resemblance = _resemblance(words, character.words)
        has_its_shape = not (resemblance["one_has_acronym"] or resemblance["lengths_differ"])
        is_misspelling = has_its_shape and resemblance["is_misspelt"]
        is_possible = _could_be_for(words, character.words) and (is_misspelling or not is_titled)
        if is_possible and lost and lost.isdisjoint(beside):
            casting = _casting(said, character, lost.isdisjoint(given), body)
            mentions = [m for m in character.mentions[:_MOST_MENTIONS] if not is_label(m, body.ledger)]
            # The title proves nothing, but the two must not write one name in two ways.
            is_variant = is_misspelling or (has_its_shape and resemblance["is_one_word_off"])
            mentions = [m for m in mentions if m.line is not title] or (mentions if is_variant else [])
            if mentions and casting:
                signs = doubts | resemblance | casting | {"prominence": math.log(character.prominence)}
                yield [(signs | _fit(said, mention), mention) for mention in mentions]


def name_rivals(said: Mention, names: Sequence[Mention], body: Body) -> Iterator[Rival]:
    weights = body.fitted.read(NAMES, dict[str, float])
    for mentions in suspected(said, names, body):
        yield max(((weigh(weights, signs), mention) for signs, mention in mentions), key=itemgetter(0))
