"""Words that no list holds but English allows: British spellings, endings, prefixes and closed compounds."""

import re
from collections.abc import Iterator

from storylint.spelling.dictionary import frequency, is_tool

_BRITISH_ISE = re.compile(r"(?<=\w{3})is(?=(?:e[ds]?|ers?|ing|ations?|ational(?:ly)?|able|ability|ance|ant)$)")
# Each with its American twin: discolouring, fibreboard, haemophiliac, psychoanalyse, defenceless.
_BRITISH = {
    "colour": "color", "labour": "labor", "honour": "honor", "flavour": "flavor", "favour": "favor", "savour": "savor",
    "neighbour": "neighbor", "haviour": "havior", "centre": "center", "fibre": "fiber", "metre": "meter",
    "haem": "hem", "aemi": "emi", "aesth": "esth", "paed": "ped", "rrhoea": "rrhea", "lyse": "lyze", "lysing": "lyzing",
    "defence": "defense", "mould": "mold", "amour": "amor", "allist": "alist", "foet": "fet", "litre": "liter",
}  # fmt: skip
_BRITISH_PART = re.compile("|".join(_BRITISH))
# As tools are named: kubeseal, libfoo, mergerfs, talosctl.
_TOOL_LIKE = re.compile(r"(?:kube|py|lib(?![er]))\w{3,}|\w{3,}(?:ctl|adm|cli|[^aeiouf]fs|db|js|sql|hub|lint)")
_ROMAN = re.compile(r"c?(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_PREFIX = re.compile(
    "anti|auto|bio|counter|cross|cyber|de|dis|eco|electro|geo|hydro|hyper|inter|intra|macro|mega|meta|micro|mis|mono"
    "|multi|nano|neuro|non|out|over|poly|post|pre|pseudo|re|semi|sub|super|tele|thermo|trans|ultra|under|un|co|bi|up"
)
_NEVER_DOUBLES = re.compile(r"(?:[^aeiou]|[aeio][aeiou])[^aeiouy]$")
_INFLECTIONS = ("s", "es", "ed", "ing")
_SUFFIXES = (
    *("er", "able", "ably", "ability", "ly", "ally", "ness", "less", "ful", "ment", "ship", "ish", "like", "wise"),
    *("al", "ic", "ity", "ism", "ist", "istic", "ive", "ion", "ation", "ize", "ization", "ify", "ification"),
)
# Too rare a word is more likely a coincidence than the root of a new one.
_ROOT_FREQUENCY = 100
_COMMON_FREQUENCY = 1000


def commonness(word: str) -> int:
    """The frequency of a lower-case word, or else of its -ize twin."""
    return frequency(word) or ("is" in word and frequency(_BRITISH_ISE.sub("iz", word)))


def is_listed(word: str, least: int = 1) -> bool:
    return commonness(word) >= least


def _roots(word: str, endings: tuple[str, ...]) -> Iterator[str]:
    """What the word could be made from, by the spelling rules for adding each ending."""
    for ending in endings:
        stem = word.removesuffix(ending)
        if stem == word or len(stem) < 3:
            continue
        if ending == "s":
            if not re.search(r"(?:[sxz]|[cs]h|[^aeiou]y)$", stem):
                yield stem
            continue
        if stem[-1] == "i" and ending[0] != "i":
            yield stem[:-1] + "y"
        if ending != "es" or re.search(r"(?:[sxz]|[cs]h)$", stem):
            yield stem
        if ending[0] in "aei":
            yield stem + "e"
            if stem[-1] == stem[-2]:
                yield stem[:-1]


def is_regular_form(word: str) -> bool:
    """Whether it is a common word with an ending that can't be got wrong: `centres`, `analysed`."""
    roots = list(_roots(word, ("s",)))
    if len(stem := re.sub(r"(?:ed|ing)$", "", word)) < len(word):
        roots += [stem + "e"] if len(stem) > 4 else []
        roots += [stem] if _NEVER_DOUBLES.search(stem) else []
    return any(is_listed(root, _COMMON_FREQUENCY) for root in roots) or is_tool(word.removesuffix("s"))


def is_variant(word: str) -> bool:
    """Whether it is the British twin of a listed word, or a Roman numeral."""
    twin = _BRITISH_PART.sub(lambda part: _BRITISH[part[0]], word)
    return (twin != word and is_listed(twin)) or _ROMAN.fullmatch(word) is not None


def _is_suffixed(word: str, least: int) -> bool:
    bases = (word, *_roots(word, _INFLECTIONS))
    return any(is_listed(form, least) for base in bases for form in (base, *_roots(base, _SUFFIXES)))


def _is_compound(word: str) -> bool:
    return any(
        is_listed(word[:cut], _COMMON_FREQUENCY) and is_listed(word[cut:], _COMMON_FREQUENCY)
        for cut in range(3, len(word) - 2)
    )


def is_well_formed(word: str) -> bool:
    """Whether a lower-case word is built from listed ones. So are some typos: `occured` is `occur` and `ed`."""
    prefix = _PREFIX.match(word)
    rest = word[prefix.end() :] if prefix else ""
    return (
        any(map(is_listed, _roots(word, _INFLECTIONS)))
        or _TOOL_LIKE.fullmatch(word) is not None
        or _is_suffixed(word, _ROOT_FREQUENCY)
        or (len(rest) > 3 and (is_listed(rest) or _is_suffixed(rest, _ROOT_FREQUENCY)))
        or any(map(_is_compound, (word, *_roots(word, _INFLECTIONS))))
    )
