"""Which of a team's own categories a heading names, however it is numbered, cased or shortened."""

import re

from storylint.facts.words import fold, stem
from storylint.memory import by_word, remembered
from storylint.profile.types import Profile

Key = frozenset[str]

_NUMBERING = re.compile(r"^\W*(?:(?:section|part) )?(?:\d[\d.]*[.):]?|(?:[A-Z]|[IVX]+)[.)])\s+", re.IGNORECASE)
_REMARK = re.compile(
    r"(?<=\S)\s*[(\[][^()\[\]]*[)\]]\W*$|(?<=\w)\s*[-–—:,]\s*optional\W*$|^[(\[]?optional(?:[)\]:]| [-–—])\s*(?=\w)",
    re.IGNORECASE,
)
_CONTENTS = re.compile(r"table of contents?|contents|toc|on this page|in this (?:document|article)", re.IGNORECASE)
_FILLERS = frozenset("a an the and or of to for in on this our its".split())
# "Non-goals" is no longer way to say "Goals".
_CONTRARIES = frozenset(map(stem, "non not no out un without won t".split()))
# Longer headings are headlines: they mention things without naming a section.
_MOST_WORDS = 5


def wording_of(title: str) -> str:
    """Without its number, or a remark such as "(optional)"."""
    return _REMARK.sub("", _NUMBERING.sub("", title)).strip(" .:")


def is_contents(title: str) -> bool:
    """A table of contents tells nothing, so it is no part of a genre."""
    return _CONTENTS.fullmatch(wording_of(title)) is not None


@by_word(4096)
def key_of(title: str) -> Key:
    words = (fold(word) for word in re.findall(r"[^\W_]+", wording_of(title)))
    return frozenset(stem(word) for word in words if word not in _FILLERS)


def is_variant(one: Key, other: Key) -> bool:
    """As "Alternatives" is of "Rationale and alternatives"."""
    return bool(one and other) and (one <= other or other <= one) and _CONTRARIES.isdisjoint(one ^ other)


@remembered
def named_exactly(title: str, profile: Profile) -> tuple[str, ...]:
    key = key_of(title)
    return tuple(c for c in profile.own if key and key in map(key_of, profile.advice[c].whole_headings))


@remembered
def named(title: str, profile: Profile) -> tuple[str, ...]:
    """Beside a bundled genre's headings a variant proves nothing: "Action" is no "Call to action"."""
    key = key_of(title)
    if (exact := named_exactly(title, profile)) or not profile.is_new_genre or len(key) > _MOST_WORDS:
        return exact
    usual = ((c, key_of(heading)) for c in profile.own for heading in profile.advice[c].whole_headings)
    return tuple(dict.fromkeys(category for category, own in usual if is_variant(key, own)))
