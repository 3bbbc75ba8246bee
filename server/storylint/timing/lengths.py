"""The lengths of time that a sentence states, and what each is the length of."""

import re
from typing import Literal, NamedTuple

from storylint.batches import places_where
from storylint.document import Heading
from storylint.facts.amounts import Amount
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.timing.stages import TROUBLE

# `span` is of something that the sentence does not name, `since` ends at its own time, and `until` starts there.
Kind = Literal["span", "since", "until", "late", "outage", "detect", "recover", "project"]

_EVENT = (
    r"outage|incident|disruption|downtime|standstill|stoppage|interruption|degradation|impact|blackout|failure"
    r"|exposure|fault|problem"
)
_WORK = (
    r"project|programme|program|engagement|roll-?out|migration|implementation|contract|grant|partnership|work|job"
    r"|thing|process|exercise|move|rebuild|transformation|initiative|campaign|assignment|installation|conversion|effort|deployment|refit|build|funded"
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
_SINCE = re.compile(r" (?:after|later|on\b|in[,.]|since|into|from (?:the )?(?:start|first|kick))")
_ENDS_REMARK = re.compile(r"$|[,.)]| of [a-z ]{1,20}[,.]")
_AFTER = re.compile(r"[,(] ?(?:that is |i\.e\. )?after $")
_WHOLE = rf"(?:{_EVENT}|issue|service|site|system|platform|everything)s?"
_DETECTED = r"(?:detected|noticed|spotted|discovered)"
_RECOVERED = r"(?:resolved|restored|recovered|over|back(?: up| online| to normal)?)"
_IN = r"(?:in|within|after)(?: just| only)? $"
_TO_DETECT = re.compile(
    r"\b(?:time[ -]to[ -](?:detect\w*|alert|notice)|m?ttd|detection (?:time|took|delay|gap|lag)"
    r"|(?:undetected|unnoticed|(?:nobody|no one) (?:noticed|knew)) for)\b[^.,;]{0,16}$|^\W*detection: $"
    rf"|\b(?:{_DETECTED} (?:it|the {_WHOLE})|{_WHOLE} (?:was|were) {_DETECTED}|we were (?:paged|alerted)) {_IN}"
)
_TO_DETECT_FOLLOWS = re.compile(
    r" (?:for (?:\w+ ){1,3})?to (?:detect|notice|spot)\b(?! (?:that|the (?:root|cause)))"
    r"| before (?:any\w+|we) (?:knew|noticed)| for (?:the |an |our )?(?:first )?al(?:ert|arm)s? to\b"
    r"| detection (?:delay|gap|lag)"
)
_TO_RECOVER = re.compile(
    r"\b(?:time[ -]to[ -](?:resol|recover|repair|restor|mitigat|fix)\w*|m?ttr|(?:recovery|resolution) time)"
    r"\b(?! obj)[^.,;]{0,16}$"
    rf"|(?:^|\b(?:the|our|and|full) ){_WHOLE} (?:(?:was|were|came) )?(?:fully )?{_RECOVERED} {_IN}"
    rf"|\bwe (?:resolved|restored) (?:the |full )?{_WHOLE} {_IN}"
)
_TO_RECOVER_FOLLOWS = re.compile(rf" to (?:fully )?(?:recover|resolve|restore)(?: (?:the |full )?{_WHOLE})?(?:[.,;]|$)")
_DURATION = (
    rf"(?:(?:total|overall|estimated|approximate|customer|user|service|{_EVENT})[ -])*"
    r"(?:duration|length|downtime|outage|(?:impact|outage|incident) (?:window|time|period))(?: of (?:the )?\w+)?"
)
_DURATION_LABEL = re.compile(rf"\W*{_DURATION}(?: \(\w+\))?\W*")
_LOOSE_LABEL = re.compile(r"\W*(?:(?:customer|user) impact|total time|time in sev\W?\d)\W*")
# It is counted from some other event than the start.
_FROM_ELSEWHERE = re.compile(r" (?:of|after|from|later)\b(?! the (?:start|first))")
_FROM_THEN = re.compile(r"\b(?:after|once|following|from there|then|when)\b.*\w.* \w")
_OUTAGE_LEADS = re.compile(
    rf"\b(?:{_EVENT}|issue|it)\b[^.;]{{0,40}}\b"
    r"(?:lasted|lasting|spann(?:ed|ing)|(?:ran|went on|persisted|continued) for)(?: \w+){0,3} $"
    rf"|(?:^|, |\b(?:the|our|an?) (?=total|overall|\w+ of|dur|down)){_DURATION} (?:was|of|came to|total(?:l)?ed) $"
    r"|\b(?:was|were) (?:down|offline|unavailable) $|\b(?:outage|incident|downtime) \($"
    r"|\ban? (?:outage|interruption|disruption) of $|\b(?:stall|freeze|silence|blackout) (?:ran|lasted)(?: for)? $"
)
_OUTAGE_FOLLOWS = re.compile(
    r"(?:-long)? (?!of th)(?:of )?(?:[a-z-]+ ){0,2}?(?:outage|incident|disruption|downtime|interruption|silence|break"
    r"|closure|stoppage|unavailability|failure|stall|freeze)\b"
)
_FOR = re.compile(r"(?:^|\b)(?:for|during) (?:a (?:total|period|duration) of |the |all |a full )?$")
_THRESHOLD = re.compile(r"\w (?:after|within|beyond) $")
_SPELL = re.compile(r" (?:period|window|span)\b")
# Of what is wished or allowed, and not of what happened.
_UNREAL = re.compile(r"\b(?:should|would|could(?= have)|must|will|can|aims?|allows?|needs?|if|sl[ao]s?|budget)\b")
_PROJECT_LEADS = re.compile(
    rf"\b(?:the|this|our|whole|entire) (?:whole |entire |full )?(?:{_WORK})\b(?:, [^,]+,)? (?:\w+ ){{0,2}}?"
    r"(?:took|lasted|ran(?: for| over)?|(?:completed?|finished|delivered|done) in)(?: just| only)? $"
)
_PROJECT_FOLLOWS = re.compile(
    rf"(?:-long)? (?:of )?(?:(?!pilot|trial)[a-z-]+ ){{0,1}}?(?:{_WORK})\b|,? (?:in all )?from (?:start to|kick-?off"
    r"|signing)|,? (?:end[ -]to[ -]end|start to finish)"
    r"| after (?:we |they |the \w+ |work )?(?:start|beg[aui]n|kick)"
)
_LONGEST_VALUE = 60


class Length(NamedTuple):
    amount: Amount
    kind: Kind


def _is_of_outage(lead: str, rest: str, text: str) -> bool:
    is_spell = _FOR.search(lead) or (lead.endswith((" a ", " an ")) and _SPELL.match(rest))
    is_spell = is_spell or (
        rest.startswith(" of ") and TROUBLE.match(rest, 4) and re.search(r"\b(?:had|saw|caus\w+) $", lead)
    )
    # "After 30 seconds of silence" is when something is to happen.
    is_named = _OUTAGE_FOLLOWS.match(rest) and not (rest.startswith(" of ") and _THRESHOLD.search(lead))
    return bool(_OUTAGE_LEADS.search(lead) or is_named or (is_spell and TROUBLE.search(text)))


def _kind(amount: Amount, lead: str, text: str) -> Kind:
    rest, is_long = amount.rest, amount.figure.value > 6 * 86_400
    # "Within 5 minutes" has its preposition in its hedge.
    bare = lead + "within " * text.startswith("within", amount.start)
    is_own = not (_FROM_ELSEWHERE.match(rest) or _FROM_THEN.search(lead))
    if is_own and (_TO_DETECT.search(bare) or _TO_DETECT_FOLLOWS.match(rest)):
        return "detect"
    if is_own and (_TO_RECOVER.search(bare) or (_TO_RECOVER_FOLLOWS.match(rest) and "took" in lead)):
        return "recover"
    if _DURATION_LABEL.fullmatch(lead) or (_LOOSE_LABEL.fullmatch(lead) and rest in ("", ".")):
        return "project" if is_long else "outage"
    if is_long and (_PROJECT_LEADS.search(lead) or _PROJECT_FOLLOWS.match(rest)):
        return "project"
    if rest.startswith(" late") and not rest.startswith(" later"):
        return "late"
    if (_SINCE.match(rest) and not _FOR.search(lead)) or (_AFTER.search(lead) and _ENDS_REMARK.match(rest)):
        return "since"
    if rest.startswith(" before "):
        return "until"
    return "outage" if _is_of_outage(lead, rest, text) else "span"


def _length(amount: Amount, lead: str, text: str) -> Length | None:
    figure = amount.figure
    if figure.unit != "seconds" or figure.is_unsure or figure.period or figure.per or not figure.value:
        return None
    if amount.role in ("before", "after", "target") or (amount.role == "change" and not _SINCE.match(amount.rest)):
        return None
    own = text[amount.start : figure.start]
    if _NO_SPAN_LEADS.search(lead + own) or _NO_SPAN_FOLLOWS.match(text, figure.end):
        return None
    kind = _kind(amount, lead, text)
    return Length(amount, "span" if kind in ("outage", "detect", "recover") and _UNREAL.search(lead) else kind)


@once_a_statement
def _stated(statement: Statement) -> list[Length]:
    text = statement.terms.text.lower()
    return list(filter(None, (_length(amount, amount.lead, text) for amount in statement.amounts)))


def _labels(line: Line, ledger: Ledger) -> list[str]:
    """Those of its cell, its run-in label, or the heading that it stands alone under."""
    if cells := ledger.labels_of(line):
        return [cell.prose.text.lower() for cell in cells]
    above = ledger.lines[line.index - 1].prose if line.index else None
    is_alone = isinstance(above, Heading) and len(line.prose.text) < _LONGEST_VALUE
    return [ledger.label_of(line) or (above.text.lower() if above and is_alone else "")]


@places_where
def with_lengths(statement: Statement) -> bool:
    return bool(statement.amounts and _stated(statement))


def lengths_in(line: Line, ledger: Ledger) -> list[Length]:
    """A length that stands alone takes its meaning from its label."""
    lengths = _stated(line.statement)
    if not lengths or lengths[0].amount.lead or not any(labels := _labels(line, ledger)):
        return lengths
    text = line.statement.terms.text.lower()
    readings = [_length(lengths[0].amount, f"{label}: ", text) for label in labels]
    found = list(filter(None, readings))
    return sorted(found, key=lambda length: length.kind == "span")[:1] if all(readings) else []
