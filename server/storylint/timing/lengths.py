"""The lengths of time that a sentence states, and what each is the length of."""

import re
from typing import Literal, NamedTuple

from storylint.facts.amounts import Amount
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.timing.stages import TROUBLE

# `span` is of something that the sentence does not name, and `since` ends at the sentence's own time.
Kind = Literal["span", "since", "late", "outage", "detect", "recover", "project"]

_EVENT = (
    r"outage|incident|disruption|downtime|standstill|stoppage|interruption|degradation|impact|blackout|failure"
    r"|exposure|fault|problem"
)
_WORK = (
    r"project|programme|program|engagement|roll-?out|migration|implementation|contract|grant|partnership|work|job"
    r"|transformation|initiative|campaign|assignment|installation|conversion|effort|deployment|refit|build|funded"
)
# Of each one of many, of a limit, or by a clock that stops at night.
_NO_SPAN_LEADS = re.compile(
    r"\b(?:average|averag\w+|median|each|every|typical\w*|usual\w*|normal\w*|longest|up to|as (?:much|long) as|wait\w*"
    r"|per|first|last|final|next|past|previous|another|further|extra|additional|remaining|only the|ttl|timeout|old"
    r"|sav\w+|account\w+|spent|lost|cach\w+|valid|retain\w*|kept|window of)\b[a-z ]{0,24}$"
)
_NO_SPAN_FOLLOWS = re.compile(
    r" (?:ago|early|earlier than|ahead|behind|old|each|at a time|apiece|on average|of (?:that|this|which|staff))"
    r"|.{0,24}\b(?:(?:support|business|working|office|opening|trading) (?:hours|time)|intermittent\w*|on and off)"
)
_SINCE = re.compile(r" (?:after|later|on\b|since|into|from (?:the )?(?:start|first|kick))")
_AFTER = re.compile(r"[,(] ?(?:that is |i\.e\. )?after $")
_TO_DETECT = re.compile(
    r"\b(?:time[ -]to[ -](?:detect\w*|alert|notice)|m?ttd|detection (?:time|took|delay)|(?:undetected|unnoticed) for)"
    r"\b[^.,;]{0,16}$"
)
_TO_DETECT_FOLLOWS = re.compile(
    r" (?:for (?:\w+ ){1,3})?to (?:detect|notice|spot)\b| before (?:any\w+|we) (?:knew|noticed)"
)
_TO_RECOVER = re.compile(r"\b(?:time[ -]to[ -](?:resol|recover|repair|restor|mitigat|fix)\w*|m?ttr)\b[^.,;]{0,16}$")
_DURATION_LABEL = re.compile(
    rf"\W*(?:(?:total|overall|customer|user|{_EVENT}) )*(?:duration|length|downtime|outage)(?: of (?:the )?\w+)?\W*"
)
_OUTAGE_LEADS = re.compile(
    rf"\b(?:{_EVENT}|it)\b[^.;]{{0,40}}\b(?:lasted|lasting|ran for|went on for)(?: \w+){{0,3}} $"
)
_OUTAGE_FOLLOWS = re.compile(
    r"(?:-long)? (?!of th)(?:of )?(?:[a-z-]+ ){0,2}?(?:outage|incident|disruption|downtime|interruption|silence|break"
    r"|closure|stoppage)\b"
)
_FOR = re.compile(r"(?:^|\b)for (?:a (?:total|period) of |the |all |a full )?$")
_PROJECT_LEADS = re.compile(
    rf"\b(?:the|this|our|whole|entire) (?:whole |entire |full )?(?:{_WORK})\b(?:, [^,]+,)? (?:\w+ ){{0,2}}?"
    r"(?:took|lasted|ran(?: for| over)?|(?:completed?|finished|delivered|done) in)(?: just| only)? $"
)
_PROJECT_FOLLOWS = re.compile(
    rf"(?:-long)? (?:of )?(?:(?!pilot|trial)[a-z-]+ ){{0,1}}?(?:{_WORK})\b|,? (?:in all )?from (?:start to|kick-?off"
    r"|signing)"
    r"| after (?:we |they |the \w+ |work )?(?:start|beg[aui]n|kick)"
)


class Length(NamedTuple):
    amount: Amount
    kind: Kind


def _kind(amount: Amount, lead: str, text: str) -> Kind:
    rest, is_long = amount.rest, amount.figure.value > 6 * 86_400
    if _TO_DETECT.search(lead) or _TO_DETECT_FOLLOWS.match(rest):
        return "detect"
    if _TO_RECOVER.search(lead):
        return "recover"
    if _DURATION_LABEL.fullmatch(lead):
        return "project" if is_long else "outage"
    if is_long and (_PROJECT_LEADS.search(lead) or _PROJECT_FOLLOWS.match(rest)):
        return "project"
    if rest.startswith(" late") and not rest.startswith(" later"):
        return "late"
    if (_SINCE.match(rest) and not _FOR.search(lead)) or (_AFTER.search(lead) and rest[:1] in ("", ",", ".", ")")):
        return "since"
    if _OUTAGE_LEADS.search(lead) or _OUTAGE_FOLLOWS.match(rest) or (_FOR.search(lead) and TROUBLE.search(text)):
        return "outage"
    return "span"


def _length(amount: Amount, lead: str, text: str) -> Length | None:
    figure = amount.figure
    if figure.unit != "seconds" or figure.is_unsure or figure.period or figure.per or not figure.value:
        return None
    if amount.role in ("before", "after", "target") or (amount.role == "change" and not _SINCE.match(amount.rest)):
        return None
    own = text[amount.start : figure.start]
    if _NO_SPAN_LEADS.search(lead + own) or _NO_SPAN_FOLLOWS.match(text, figure.end):
        return None
    return Length(amount, _kind(amount, lead, text))


@once_a_statement
def _stated(statement: Statement) -> list[Length]:
    text = statement.terms.text.lower()
    return list(filter(None, (_length(amount, amount.lead, text) for amount in statement.amounts)))


def lengths_in(line: Line, ledger: Ledger) -> list[Length]:
    """A length that stands alone takes its meaning from its label."""
    lengths = _stated(line.statement)
    if lengths and not lengths[0].amount.lead and (label := ledger.label_of(line)):
        return list(filter(None, [_length(lengths[0].amount, f"{label}: ", line.statement.terms.text.lower())]))
    return lengths
