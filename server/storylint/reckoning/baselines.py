"""A result that gives the after and never the before."""

import re
from collections.abc import Collection, Iterator

from storylint.batches import places_where
from storylint.facts.amounts import Amount
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Cited, Line
from storylint.facts.roles import FALLS, RISES
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import LIGHT_STEMS, stem

_ONLY = r"(?:(?:just|only|a mere|as (?:little|low|few) as|an average of|an? \w+) )?"
_MOVED_TO = re.compile(
    rf"\b(?:{FALLS}|{RISES}|improv\w+|brought|extended|lengthened|dwindl\w+|narrow\w+|eased|swelled"
    rf"|come)\b(?: [a-z'-]+){{0,5}}? to {_ONLY}$"
)
_STANDS_AT = re.compile(
    r"\b(?:now|today|these days)\b[^,;]*\b(?:takes?|averages?|reach(?:es)?|at|is|are|in|within|costs?|lasts?|needs?"
    rf"|scores?|waits?) {_ONLY}$"
    rf"|\b(?:is|are|takes?|averages?|stands?|costs?|reach(?:es)?) now (?:\w+ing )?(?:at )?{_ONLY}$|\bbecame only $"
    r"|\bnow (?:just|only) $|\bha(?:s|ve) become (?:an?|just|only) $|\bnow \w+ (?:\w+ ){0,2}?(?:for |in "
    r"|at )?(?:as \w+ as |just |only )$"
    r"|\b(?:takes?|in|is|are|costs?|needs?|waits?) (?:just|only|a mere|as (?:little|low|few) as) $"
)
_NOWADAYS = re.compile(r"(?: [a-z]+){0,3} (?:now|these days|nowadays|today)[.,;]")
_COMPARES = re.compile(
    r"\b(?:from|than|instead|rather|previous\w*|before|used to|once|formerly|compared|against|versus|vs|target|goal"
    r"|national|benchmark|what (?:\w+ )?took|no longer|first time|record|lowest|highest|best|whereas)\b"
)
_USED_TO = re.compile(
    r"\b(?:took|take[sn]?|taking|wait\w*|spen[dt]\w*)\b[^.]{0,30}\b(?:hours|days|weeks|months|all (?:day|night))\b"
)
_COMMON = (
    frozenset(
        map(stem, "average year month week day now today result fall rise improve little stand run bring".split())
    )
    | LIGHT_STEMS
)
_MOST_TRIED = 200


@once_a_statement
def _bare_after(statement: Statement) -> Amount | None:
    amounts = statement.amounts
    if any(amount.role in ("before", "change") for amount in amounts) or _COMPARES.search(statement.terms.text.lower()):
        return None
    # "It now takes an hour" follows on from what it used to take.
    for amount in amounts if not re.match(r"\W*(?:It|That|This|They|These|But|Now)\b", statement.terms.text) else ():
        figure = amount.figure
        is_level_count = amount.lead.endswith(("only ", "stand at ", "stands at ")) or (
            amount.lead.endswith("just ") and " now " in amount.lead
        )
        is_measure = bool(figure.unit or figure.period or figure.per or is_level_count) and figure.unit != "times"
        is_level = _MOVED_TO.search(amount.lead) or (
            is_measure
            and (_STANDS_AT.search(amount.lead) or (_NOWADAYS.match(amount.rest) and "for" not in amount.lead[-5:]))
        )
        is_alone = sum(other.figure.unit == figure.unit for other in amounts) == 1
        if (
            is_level
            and (is_alone or figure.unit == "%")
            and figure.value
            and not amount.tail.startswith("°")
            and amount.role not in ("target", "total")
            and (figure.unit or not amount.rest.startswith(" of "))
        ):
            return amount
    return None


@places_where
def _with_bare_afters(statement: Statement) -> bool:
    return bool(statement.amounts and _bare_after(statement))


def _is_alike(after: Amount, other: Amount) -> bool:
    a, b = after.figure, other.figure
    if a.unit:
        return a.is_comparable(b) and bool(a.period) >= bool(b.period) and (a.unit != "%" or other.role != "change")
    is_near = 0.2 < b.value / a.value < 50
    return not b.unit and is_near and (other.noun in after.topic or not other.noun) and bool(a.period) == bool(b.period)


def _has_before(line: Line, after: Amount, ledger: Ledger, problems: Collection[int]) -> bool:
    about, others = (after.topic | {after.noun}) - _COMMON, []
    for other in ledger.amounts[:_MOST_TRIED]:
        is_alike = _is_alike(after, other.amount)
        # A rate may first be given as a count, and a count as a rate.
        is_akin = is_alike or ({after.figure.unit, other.figure.unit} == {"", "%"} and other.figure.value > 9)
        if other.amount is after or not is_akin or other.figure.value == after.figure.value:
            continue
        labels = (label.statement.stems for label in ledger.labels_of(other.line))
        told = other.line.statement.stems.union(*labels) if is_alike else other.amount.topic
        is_beside = (
            is_alike and abs(other.line.index - line.index) <= 1 and other.amount.role in ("", "share", "change")
        )
        if (about & told and (is_alike or other.line.index < line.index)) or (is_beside and len(about) < 2):
            return True
        others += [other] * is_alike
    # A problem's figure that no other result takes up may be this one's before, in other words.
    answered = {c.figure.value for c in others if c.amount.role == "before"}
    later = [c for c in others if c.line.sentence not in problems and c.line.index > min(o.line.index for o in others)]
    for other in others:
        is_open = bool(after.figure.unit) and other.line.sentence in problems and other.figure.value not in answered
        is_taken = any((other.amount.topic & c.amount.topic) - _COMMON for c in later if c is not other)
        if (
            is_open
            and not is_taken
            and 0.2 < other.figure.value / after.figure.value < (30 if after.figure.unit == "seconds" else 4)
        ):
            return True
    lines = ledger.lines[: min(line.index + 2, _MOST_TRIED)] if after.figure.unit == "seconds" else ()
    return any(
        about & other.statement.stems and _USED_TO.search(other.prose.text) for other in lines if other is not line
    )


def bare_results(ledger: Ledger, results: Collection[int], problems: Collection[int]) -> Iterator[Cited]:
    """`results` and `problems` are the sentences that may be such."""
    for line in ledger.lines_at(_with_bare_afters):
        after = _bare_after(line.statement) if line.sentence in results else None
        if after and not _has_before(line, after, ledger, problems):
            yield Cited(line, after)
