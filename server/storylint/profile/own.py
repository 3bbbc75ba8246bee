"""The categories that a team names itself: their names, their advice, and what a profile must hold for them."""

import re
from collections.abc import Collection, Iterable
from textwrap import shorten

from storylint.profile.genre import Plot
from storylint.profile.types import MARKER_KINDS, Advice, Profile, spoken

# A marker's density is named after its plural, and a sentence of no category is `None` in a trigram.
_RESERVED = frozenset((*MARKER_KINDS, *(f"{kind}s" for kind in MARKER_KINDS), "None"))
_NAME = re.compile(r"[^\W_]\w{0,47}")
_LONGEST_PROMPT, _LONGEST_GUIDANCE = 220, 900
# In a prompt these would be markup, or would end it.
_MARKUP = re.compile(r"[\[\]<>*_`\\|{}$]")
MOST_CATEGORIES = 24
GUIDANCE_LEAD = "Your template says: "


def category_name(heading: str, taken: Collection[str] = ()) -> str:
    """`Prior_Art` for "Prior art". It is empty for a heading with no word."""
    words = re.findall(r"[^\W_]+", re.sub(r"['’]", "", heading))
    name = "_".join(word.capitalize() if heading.isupper() else word[0].upper() + word[1:] for word in words)[:38]
    name = f"{name}_Section" if name in _RESERVED else name.rstrip("_")
    names = (name if number == 1 else f"{name}_{number}" for number in range(1, len(taken) + 2))
    return next(own for own in names if own not in taken)


def own_advice(category: str, headings: Iterable[str] = (), guidance: str = "") -> Advice:
    """`guidance` is what the team's template says under the heading. The first heading is the usual one."""
    headings, guidance = tuple(dict.fromkeys(headings)), shorten(guidance, _LONGEST_GUIDANCE, placeholder="…")
    prompt = shorten(_MARKUP.sub("", guidance), _LONGEST_PROMPT, placeholder="…")
    return Advice(
        noun=f"“{headings[0]}” section" if headings else f"“{spoken(category)}” part",
        advice=guidance and GUIDANCE_LEAD + guidance,
        example="",
        prompt=prompt or "what does the reader need to know here?",
        whole_headings=headings,
    )


def marker_advice() -> dict[str, Advice]:
    """For a new genre, where no category is their home."""
    nouns = {"Skill": "tool", "Task": "step", "Role": "role", "Concept": "technical term"}
    return {kind: Advice(noun, f"Name the {noun}s.", "", f"which {noun}s?") for kind, noun in nouns.items()}


def _named_in_guide(profile: Profile) -> set[str]:
    guide = profile.guide
    threaded = (name for pair in guide.pairs for name in (pair.trouble, pair.answer))
    ordered = (name for first, later in guide.precedes.items() for name in (first, *later))
    return {*guide.order, *guide.thin, *threaded, *ordered}


def own_fault(profile: Profile) -> str | None:
    own, head = set(profile.own), profile.head
    if wrong := [name for name in profile.own if not _NAME.fullmatch(name) or name in _RESERVED]:
        return f"'{wrong[0]}' cannot be the name of a category"
    if len(own) > MOST_CATEGORIES:
        return f"`own` lists more than {MOST_CATEGORIES} categories"
    if missing := own - set(profile.advice):
        return f"`advice` lacks '{min(missing)}'"
    if unknown := _named_in_guide(profile) - set(profile.positions):
        return f"`guide` names '{min(unknown)}', which is no category"
    if profile.guide.hints or profile.guide.summary or profile.guide.plot != Plot():
        return "only a bundled genre has `hints`, a `plot` or a `summary` in its guide"
    if (profile.is_new_genre or profile.guide.sections) and set(profile.guide.order) != set(profile.positions):
        return "the `sections` of `guide` do not list each category"
    if profile.is_new_genre and not (own and profile.length):
        return "a new genre needs `own` categories and a `length`"
    if not own.issuperset((*profile.detectors, *filter(None, head.classes if head else ()))):
        return "`head` or `detectors` names a category that is not in `own`"
    return next(filter(None, (one.fault() for one in (head, *profile.detectors.values()) if one)), None)
