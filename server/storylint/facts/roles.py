"""The part that each amount plays in its sentence: before, after, change, share, total or target."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from storylint.facts.amounts import Amount, Role
from storylint.facts.units import CURRENCIES

FALLS = (
    r"fell|fall(?:s|en|ing)?|drop(?:s|ped|ping)?|decreas\w+|declin\w+|reduc\w+|cuts?|cutting|shr[aiu]nk\w*|s[au]nk"
    r"|slash\w+|lower(?:s|ed|ing)|shorten\w+|plung\w+|plummet\w+|tumbl\w+|trimm\w+|down"
)
RISES = (
    r"rose|ris(?:e|es|en|ing)|increas\w+|grew|grow(?:s|n|th|ing)?|climb\w*|jump\w*|rais\w+|boost\w*|lift(?:s|ed|ing)"
    r"|soar\w+|surg(?:e|ed|es)|spik\w+|lea(?:pt|ped)|up"
)
_MOVES = rf"{FALLS}|{RISES}|sav(?:e|es|ed|ing|ings)|improv\w+|gain\w*|uplift|difference|change|speed-?up|shav\w+"
MOVE = re.compile(rf"\b(?:{_MOVES}|exceed\w+|miss\w+|beat)\b")
LESS = r"less|fewer|lower|shorter|smaller|cheaper|down|below|off|reduction|drop|fall|cut|decrease|decline|savings?"
MORE = r"more|higher|longer|larger|bigger|greater|up|above|increase|rise|jump|growth|gain|uplift|boost"
_CHANGE_LEADS = re.compile(
    rf"(?:\bby(?: an? (?:average|further|full|total)(?: of)?| an? \w+ing)?|\b(?:{_MOVES})(?: of| (?:is|was|us|them))?"
    r"|\b(?:sav(?:e|es|ed|ing)) (?:the |our |each )?\w+|\bback)(?: (?:just|only|fully|a full|some|another))? $"
    r"|(?<![\w%])[-−+]$"
)
_CHANGE_FOLLOWS = re.compile(
    rf"(?:[ -](?:cost|time|price|net|overall))?[ -](?:{LESS}|{MORE}|faster|quicker|slower|sooner|better|worse"
    r"|improvement|speed-?up|saved)\b(?! (?:to|until|at)\b)"
)
_PHRASAL = re.compile(
    r"\b(?:pick|ma[dk]|t[oa][ok]k?|set|sign|us|fill|t[iy]|h[eo]ld|turn|shut|hand|g[eo]t)\w* (?:up|down|back) $"
)
_MULTIPLE_FOLLOWS = re.compile(r" (?:as|the|what|that|its|our|their|his|her|last \w+'s|normal|usual)\b")
_TARGET_LEADS = re.compile(
    r"\b(?:target\w*|goals?|aim\w*|budget(?:ed)?|forecast\w*|expect\w*|plan(?:s|ned)?|promis\w+|sl[ao]|limits?|thresholds?"
    r"|cap(?:ped)?|hop\w+|objective|will|would|should|projected|benchmark|maximum|minimum)\b[^,;.]{0,32}$"
)
_TARGET_FOLLOWS = re.compile(
    r" (?:(?:that )?(?:we|they|was|were) (?:had )?)?(?:target\w*|goal|budget\w*|forecast|planned|proposed|promised"
    r"|expected|limit|threshold|sl[ao])\b"
)
_TOTAL_LEADS = re.compile(
    r"\b(?:total(?:l?ing|l?ed)?(?:(?: [a-z]+)? (?:of|is|was|(?:came |comes )?to)|:)?|in (?:total|all),?|sum of"
    r"|(?:al)?together,?(?: (?:it|that|this|they|these))?(?: makes?| made| c[oa]mes? to| is| was)?|add(?:s|ed"
    r"|ing)? up to) $"
)
_TOTAL_FOLLOWS = re.compile(r",? (?:in (?:total|all)\b(?! [a-z]+s\b|,? $)|altogether|all told|all together|combined)")

_FILLER = (
    r"(?:(?:an?|the|its|our|their|usual|normal|typical|average|mean|median|peak|high|low|baseline|of|just|only|mere"
    r"|merely|previous(?:ly)?|original|former|old|earlier|current|new|total|steady|record|painful|last|year's"
    r"|now) ){0,5}"
)
_FROM = re.compile(rf"\bfrom {_FILLER}$")
_RANGES = re.compile(r"\b(?:rang\w+|var(?:y|ies|ied|ying)|any(?:where|thing)|aged|spann?\w*|takes?|took|scale),? from ")
_TO = re.compile(rf"(?:[^,;:]{{0,70}}?|[^,;]{{0,30}},[^,;]{{0,30}}),? to {_FILLER}|[^,;]{{0,24}}(?:→|->|=>) ?")
_ENDS_IN_TO = re.compile(rf"\bto {_FILLER}$")
_COMPARED = re.compile(
    r"(?:\b(?:(?:down|up) (?:from|on)|compared (?:with|to)|against|versus|vs\.?|instead of|rather than|in place of"
    r"|(?:than|as \w+ as) the(?= old| previous| usual)|as opposed to|previously|formerly|where (?:\w+ ){1,4}|(?:that"
    r"|which|it|they) (?:used to|once) \w+)"
    rf"|\((?:was|from|before:?)|, (?:was|from|not)) ?{_FILLER}$"
)
_THEN = re.compile(
    r"\b(?:used to|previously|once|before|formerly|originally|was|were|took|stood at|had been|last year)\b"
)
_NOW = re.compile(r"\b(?:now|today|afterwards|this year|these days)\b")
_THAN = re.compile(r" (?:fewer|less|more) than (?:the |last year's )?")
_WAS_DOWN = re.compile(r"\b(?:(?:site|service|system|api|app|server|network|platform)s?|we) (?:was|were) down $")
_OF_WHOLE = re.compile(r" (?:out )?of (?:(?:the|our|its|their|his|her|those|these|all) )?")
_OF_THEM = re.compile(r" of (?:them|these|those|which|whom)\b(?! \d)")
_OF_WHICH = re.compile(r"\bof (?:which|whom|these|those),? $")
_OPPOSITE_WORDS = """
    fell/rose fall/rise falls/rises fallen/risen falling/rising down/up decreased/increased decrease/increase
    reduced/increased reducing/increasing cut/raised cutting/raising lowered/raised dropped/rose shrank/grew
    shrunk/grown fell/climbed fell/jumped declined/rose
"""
_OPPOSITES = [pair.split("/") for pair in _OPPOSITE_WORDS.split()]
# How many amounts of other kinds may stand between a before and its after.
_MOST_BETWEEN = 2


class Change(NamedTuple):
    before: Amount
    after: Amount
    # Whether it is "from this to that", and not a mere comparison.
    is_explicit: bool

    @property
    def in_order(self) -> tuple[Amount, Amount]:
        is_reversed = self.after.start < self.before.start
        return (self.after, self.before) if is_reversed else (self.before, self.after)


def _is_bare(amount: Amount) -> bool:
    figure = amount.figure
    return not (figure.unit or amount.noun) and figure.form in ("digits", "words") and figure.size == 1


def _lend_unit(lender: Amount, bare: Amount) -> None:
    """In "from 150 minutes to 90", the 90 is of minutes."""
    model, figure = lender.figure, bare.figure
    is_scaled = model.unit in CURRENCIES or not model.unit
    size = model.size if not is_scaled or (model.size > 1 and figure.value < 10 * model.value / model.size) else 1
    scaled = {name: getattr(figure, name) * size for name in ("value", "precision", "roundness")}
    bare.figure, bare.noun = replace(figure, unit=model.unit, size=size, **scaled), lender.noun


def _could_pair(first: Amount, second: Amount) -> bool:
    a, b = first.figure, second.figure
    if a.is_unsure or b.is_unsure or "verb" in (a.form, b.form) or a.is_points or b.is_points:
        return False
    if first.is_frame or second.is_frame:
        return False
    if _is_bare(first) or _is_bare(second):
        return all(figure.form in ("digits", "words") for figure in (a, b))
    is_same_thing = first.noun == second.noun or not (first.noun and second.noun)
    return a.unit == b.unit and is_same_thing and (a.per == b.per or not (a.per and b.per))


def _change(first: Amount, second: Amount, between: str) -> Change | None:
    if (_FROM.search(first.lead) and not _RANGES.search(first.lead)) or "→" in between or "->" in between:
        return Change(first, second, True) if _TO.fullmatch(between) else None
    if _TARGET_LEADS.search(between) or _TARGET_FOLLOWS.match(second.rest) or _is_change(first) or _is_change(second):
        return None
    if _ENDS_IN_TO.search(first.lead) and _FROM.search(between) and len(between) < 50 and " and " not in between:
        return Change(second, first, True)
    if _COMPARED.search(between) and not re.search(r"\b(?:and|while|but)\b", between):
        return Change(second, first, False)
    if _THEN.search(first.lead) and _NOW.search(between + second.rest[:12]) and not _NOW.search(first.lead):
        return Change(first, second, False)
    return None


def _settle(change: Change) -> None:
    """Each of the two has whatever the other says of both."""
    for one, other in ((change.before, change.after), (change.after, change.before)):
        if _is_bare(one) and not _is_bare(other):
            _lend_unit(other, one)
        if not (one.figure.period or one.figure.per):
            one.figure = replace(one.figure, period=other.figure.period, per=other.figure.per)
    change.before.role, change.after.role = "before", "after"
    change.before.topic = change.after.topic = change.before.topic | change.after.topic


def _changes(amounts: Sequence[Amount], text: str) -> Iterator[Change]:
    for index, first in enumerate(amounts):
        following = amounts[index + 1 : index + 2 + _MOST_BETWEEN] if not first.role else ()
        for place, second in enumerate(following):
            if not second.role and _could_pair(first, second):
                has_nearer = any(
                    a.figure.unit == first.figure.unit and _could_pair(a, second) for a in following[:place]
                )
                if not has_nearer and (change := _change(first, second, text[first.figure.end : second.start].lower())):
                    _settle(change)
                    yield change
                break


def _is_change(amount: Amount) -> bool:
    figure = amount.figure
    if figure.unit == "times":
        is_symbol = not figure.text.endswith("times")
        return not figure.period and bool(
            (is_symbol and figure.text.lower() != "twice")
            or _CHANGE_FOLLOWS.match(amount.rest)
            or _MULTIPLE_FOLLOWS.match(amount.rest)
        )
    if amount.noun and amount.lead.endswith("ed by ") and not MOVE.search(amount.lead):
        return False
    if _PHRASAL.search(amount.lead) or (figure.unit == "seconds" and _WAS_DOWN.search(amount.lead)):
        return False
    is_marked = _CHANGE_LEADS.search(amount.lead) or _CHANGE_FOLLOWS.match(amount.rest)
    return figure.form == "verb" or figure.is_points or bool(is_marked or _CHANGE_FOLLOWS.match(amount.tail))


def _role(amount: Amount) -> Role:
    if _TARGET_LEADS.search(amount.lead) or _TARGET_FOLLOWS.match(amount.rest):
        return "target"
    if _is_change(amount):
        return "change"
    if _TOTAL_LEADS.search(amount.lead) or _TOTAL_FOLLOWS.match(amount.rest):
        return "total"
    return "share" if amount.figure.unit == "%" else ""


def _lend_nouns(amounts: Sequence[Amount]) -> None:
    """A part counts what its whole does: "60 of our 200 shops", "200 shops, and 60 of them"."""
    for first, second in pairwise(amounts):
        if _is_bare(first) and second.noun and _OF_WHOLE.fullmatch(first.tail):
            first.noun = second.noun
        elif _is_bare(second) and first.noun and (_OF_THEM.match(second.tail) or _OF_WHICH.search(second.lead)):
            second.noun = first.noun


def _lend_units(amounts: Sequence[Amount]) -> None:
    """In "900 hours, 600 fewer than the 1,500 of last year", all three are of hours."""
    for model, change, base in zip(amounts, amounts[1:], amounts[2:], strict=False):
        if (
            model.figure.unit
            and model.tail == ", "
            and _THAN.fullmatch(change.tail)
            and _is_bare(change)
            and _is_bare(base)
        ):
            _lend_unit(model, change)
            _lend_unit(model, base)


def cast(amounts: Sequence[Amount], text: str) -> tuple[Change, ...]:
    """Gives each amount its role, and returns the pairs of a before and an after."""
    changes = tuple(_changes(amounts, text))
    _lend_nouns(amounts)
    _lend_units(amounts)
    for amount in amounts:
        amount.role = amount.role or _role(amount)
    # "1,400 MWh or 23% less" is one change, said twice.
    for first, second in pairwise(amounts):
        if (
            not first.role
            and first.rest in (" or ", ", or ")
            and _CHANGE_FOLLOWS.match(second.rest)
            and first.lead.endswith("is ")
        ):
            first.role = "change"
    return changes


def opposite(verb: str) -> str | None:
    """ "Rose" for "fell"."""
    found = next((b if verb.lower() == a else a for a, b in _OPPOSITES if verb.lower() in (a, b)), None)
    return found and (found.title() if verb.istitle() else found)
