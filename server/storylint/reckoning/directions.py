"""A change that goes the other way from its verb: "fell from 60 to 80"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from storylint.batches import places_where
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Cited
from storylint.facts.roles import FALLS, RISES, Change
from storylint.facts.statement import Statement, once_a_statement
from storylint.reckoning.changes import Pair

_VERB = re.compile(
    rf"(?<![\w-])(?:(?P<falls>{FALLS})|{RISES})(?: (?:sharply|steadily|slightly|back"
    rf"|again))?(?P<object>(?: [a-z'-]+){{0,4}}?),? from "
    r"(?:\w+ ){0,4}$"
)
_ANOTHER_VERB = re.compile(r"\b(?:and|by|while|but|with|to|as|of|when|after|\w+ing|\w+ed|went|is|was|were)\b")
# Speed rises as its time falls, and a rank as its number does.
_INVERSE = re.compile(
    r"\b(?:speed\w*|sped|perform\w+|efficien\w+|pace|rank\w*|position|place|frequen\w+|cadence|veloc\w+)\b"
)


class WrongDirection(NamedTuple):
    pair: Pair
    # Of the verb, in its sentence.
    start: int
    end: int


@once_a_statement
def _verbs(statement: Statement) -> list[tuple[Change, re.Match[str]]]:
    text = statement.terms.text.lower()
    if len(text) != len(statement.terms.text) or _INVERSE.search(text):
        return []
    found = ((c, _VERB.search(text, max(c.before.start - 70, 0), c.before.start)) for c in statement.changes)
    return [(change, verb) for change, verb in found if verb and not _ANOTHER_VERB.search(verb["object"])]


@places_where
def _with_verbs(statement: Statement) -> bool:
    return bool(statement.changes and _verbs(statement))


def wrong_directions(ledger: Ledger) -> Iterator[WrongDirection]:
    for line in ledger.lines_at(_with_verbs):
        for change, verb in _verbs(line.statement):
            pair = Pair(Cited(line, change.before), Cited(line, change.after))
            old, new = pair.values
            is_alike = (
                change.before.figure.period == change.after.figure.period
                and change.before.figure.size == change.after.figure.size
            )
            is_bound = any(amount.figure.hedge in ("over", "under") for amount in change[:2])
            if is_alike and not is_bound and old != new and (new > old) == bool(verb["falls"]):
                yield WrongDirection(pair, verb.start(), verb.start() + len(verb[0].split()[0].rstrip(",")))
