"""Does a sentence give a figure, or only vague words?"""

import re

from storylint.facts.statement import statement_of

_BEFORE_AND_AFTER = re.compile(
    r"\b(went|fell|rose|dropped|grew|cut|down|up|\w+creased|reduced)\b.{0,60}\bfrom\b.{1,60}\bto\b"
    r"|\b(in|within|of|takes?) (seconds|minutes|hours|days|weeks)\b|\borders? of magnitude\b"
    r"|\b(used to|previously|before|once took)\b.{1,120}\bnow\b|\bnow\b.{1,120}\b(instead of|rather than|used to)\b",
    re.IGNORECASE,
)
_VAGUE = re.compile(
    r"\b(significant|substantial|great|dramatic|drastic|considerabl|huge|vast|much|many|lot|better|faster|easier|improv"
    r"|enhanc|more|less|fewer|efficien|increas|reduc|boost|streamlin|sav(ed|ing))",
    re.IGNORECASE,
)


def has_figure(text: str) -> bool:
    """A quantity, or a before and after. A year or a version number is neither."""
    return bool(statement_of(text).amounts or _BEFORE_AND_AFTER.search(text))


def vagueness(text: str) -> int:
    return len(_VAGUE.findall(text))
