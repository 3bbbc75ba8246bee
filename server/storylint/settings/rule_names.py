"""What a setting or a comment may call a rule."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache

from storylint.profile.types import MARKER_KINDS
from storylint.rules import DECLARED
from storylint.settings.mistakes import cure, mistake, nearest

FAMILIES = tuple(dict.fromkeys(rule.family for rule in DECLARED.values()))


@cache
def _rules() -> frozenset[str]:
    return frozenset(name for rule in DECLARED.values() for name in rule.names)


@cache
def _by_category() -> tuple[str, ...]:
    """The families that have a rule for each subject of a profile."""
    return tuple(name for name, rule in DECLARED.items() if set(MARKER_KINDS) <= set(rule.subjects()))


def may_be_teams(rule: object) -> bool:
    """Whether only a team's profile can tell if there is such a rule."""
    family, _, category = str(rule).partition("/")
    return family in _by_category() and rule not in _rules() and bool(re.fullmatch(r"[^\s/]+", category))


def _cure(typed: str, known: Collection[str]) -> str:
    """A family's name is left out of the comparison, or any two of its rules would seem alike."""
    family, _, subject = typed.partition("/")
    if not subject:
        by_subject = {name.rpartition("/")[2]: name for name in sorted(known, reverse=True)}
        meant = nearest(typed, FAMILIES) or by_subject.get(nearest(typed, by_subject) or "")
        return cure(meant or nearest(typed, known), FAMILIES)
    if (meant := nearest(family, FAMILIES)) is None:
        return cure(None, FAMILIES)
    own = {name.partition("/")[2]: name for name in sorted(known) if name.startswith(f"{meant}/")}
    return cure(own.get(nearest(subject, own) or ""), [meant, *own.values()])


def require_rule(rule: object, source: str, categories: Collection[str] = ()) -> None:
    """`categories` are a team's own. A writer's own component has a rule too, so only a near miss there is wrong."""
    known = _rules().union(f"{family}/{category}" for family in _by_category() for category in categories)
    is_own_component = str(rule).startswith("coverage/") and not get_close_matches(str(rule), known, n=1, cutoff=0.9)
    if not (is_own_component or (isinstance(rule, str) and rule in known)):
        raise mistake(source, f"there is no rule '{rule}'. {_cure(str(rule), known)}")
