"""Does a sentence give a figure, or say who will act and when?"""

import re

from storylint.facts.statement import statement_of

_MONTH = (
    "Jan(uary)?|Feb(ruary)?|Mar(ch)?|Apr(il)?|May|June?|July?|Aug(ust)?|Sep(t|tember)?|Oct(ober)?|Nov(ember)?"
    "|Dec(ember)?"
)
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
_COMMITMENT = re.compile(
    rf"[@#]\w|\b[A-Z][A-Z\d]+-\d+|https?://|\]\(|\]\[|\[[xX]\]|\b({_MONTH}|Q[1-4]|(Mon|Tues|Wednes|Thurs|Fri)day)\b"
    r"|\d[-/.]\d\d?[-/.]\d|\b20\d\d\b|\([A-Z][a-z]+\b|(\bby|\S [-–—]) [A-Z][a-z]+"
    r"|\| *(?!High|Medium|Low|Open|Todo)[A-Z][a-z]+( [A-Z][a-z]+)?( team)? *\|"
    r"|(?:^|: )\W*(?!We|It|This|That|These|They|There)[A-Z][a-z]+( [A-Z][a-z]+)?( team)? (will|to|owns|is)\b"
    r"|(?i:\b(owner|owned by|assign(ee|ed)|due|deadline|ticket|(this|next) (week|month|sprint|quarter)|tomorrow)\b)"
)
_ALREADY_DONE = re.compile(
    r"\b(done|completed?|now|already|(has|have)( \w+)? (been|\w+ed)"
    r"|(we|was|were) (\w+ly |also )?(\w+ed|made|built|set|put))\b"
    r"|^\W*\w+ed\b",
    re.IGNORECASE,
)


def has_figure(text: str) -> bool:
    """A quantity, or a before and after. A year or a version number is neither."""
    return bool(statement_of(text).amounts or _BEFORE_AND_AFTER.search(text))


def vagueness(text: str) -> int:
    return len(_VAGUE.findall(text))


def is_accounted_for(source: str) -> bool:
    """Whether an action, as it is typed with its links, has an owner, a date or a ticket, or is done already."""
    return bool(_COMMITMENT.search(source) or _ALREADY_DONE.search(source))
