"""Each amount as a mention of some quantity: what it is of, and whether it recalls an earlier one."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from storylint.facts.amounts import Amount
from storylint.facts.ledger import Ledger
from storylint.facts.lexicon import STOP_WORDS
from storylint.facts.lines import Cited, Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.facts.words import LIGHT_STEMS, content_stems, stem
from storylint.memory import remembered

_RECALLS = re.compile(
    r"\b(?:the|all|our|its|their|his|her|my|those|these|that|this|\w+'s)(?: (?:same|full|whole|entire|monthly"
    r"|annual))? $"
)
# Words that make it another quantity: a part, another time, or a guess.
_SETS_APART = re.compile(
    r"\b(?:remaining|other|others|another|(?:first|last)(?! of)|next|final|further|additional|extra|original\w*"
    r"|initial\w*|former"
    r"|previous\w*|earlier|then|now|today|current\w*|grown|new|old|more|fewer|top|only|estimat\w+|thought|believed)\b"
)
_ITS_VERB = re.compile(r"\b(?:is|are|was|were|ha[sd]|have|can|will)\b")
_RESTRICTS = re.compile(
    r" (?:who|whom|whose|that|which|where|with|without|in|on|at|from|for|we|they|still|not|\w+ing|\w+ed (?:by|in|to"
    r"|for|on|at))\b([^,.;]*)"
)
_HEADED = re.compile(r"\b(?:the|our|its|their|this|that) ((?!total|sum|end|rest|last|first|most)[a-z]+) of $")
_TEAM = re.compile(r"team size|head ?count|workforce")
# A writer calls the same people by any of these.
_PEOPLE = content_stems("people persons customers users visitors clients")
_COMMON = (
    frozenset(map(stem, "year month week day average total figure result number per cent affected impacted".split()))
    | LIGHT_STEMS
)


@dataclass(frozen=True, slots=True, eq=False)
class Reference:
    amount: Amount
    # What only amounts of one kind share: a unit, or the noun of a count.
    kind: str
    # The stems that say what it is of.
    about: frozenset[str]
    # As in "the 120 servers"; with the stems that narrow it, as in "the 12 servers in Leeds".
    recalls: bool
    narrowing: frozenset[str]
    is_set_apart: bool
    # As written, and in order.
    digits: str
    sorted_digits: str
    # "The other 150 were in packets" counts packets, and "freezer 7" counts nothing.
    is_unnamed: bool


def _kind(name: str) -> str:
    return stem("people") if name in _PEOPLE else name


def _with_people(stems: frozenset[str]) -> frozenset[str]:
    return frozenset(map(_kind, stems))


def _reference(amount: Amount) -> Reference:
    restricted = _RESTRICTS.match(amount.rest)
    narrowing = amount.modifiers | (content_stems(restricted[0]) if restricted else frozenset())
    near = f"{' '.join(amount.lead.split()[-2:])} {_ITS_VERB.split(' '.join(amount.tail.split()[:3]))[0]}"
    headed = _HEADED.search(amount.lead)
    recalls = bool(headed or _RECALLS.search(amount.lead)) and not amount.figure.hedge
    narrowing |= content_stems(headed[1]) if headed else frozenset()
    digits = "".join(filter(str.isdigit, amount.figure.digits))
    is_set_apart, about = bool(_SETS_APART.search(near)), _with_people(amount.topic - _COMMON)
    is_unnamed = not amount.figure.unit and len(amount.tail) == len(amount.rest)
    is_unnamed &= all(word in STOP_WORDS for word in amount.lead.split()[-1:])
    kind, in_order = _kind(amount.figure.unit or amount.noun), "".join(sorted(digits))
    return Reference(amount, kind, about, recalls, narrowing - _COMMON, is_set_apart, digits, in_order, is_unnamed)


@once_a_statement
def _references(statement: Statement) -> list[Reference]:
    return [_reference(a) for a in statement.amounts if a.figure.value and not a.figure.is_unsure]


class Mention:
    __slots__ = ("about", "amount", "kind", "label", "line", "reference", "value")

    def __init__(self, line: Line, reference: Reference, label: frozenset[str] = frozenset()) -> None:
        self.line, self.reference = line, reference
        self.amount, self.value, self.kind = reference.amount, reference.amount.figure.value, reference.kind
        # The stems of its label, in a table or a box of facts.
        self.label = label
        self.about = reference.about | label if label else reference.about

    @property
    def cited(self) -> Cited:
        return Cited(self.line, self.reference.amount)


@remembered
def _labelled(reference: Reference, label: str) -> tuple[Reference, frozenset[str]]:
    """With the stems of the label."""
    amount, stems = reference.amount, content_stems(label) - _COMMON
    plurals = (stem(word) for word in re.findall(r"\b[a-z]+s\b|\bstaff\b", _TEAM.sub("staff", label)))
    stems = _with_people(stems)
    kind = _kind(amount.figure.unit or amount.noun or next(plurals, ""))
    return replace(reference, kind=kind, recalls=False), stems


def mentions_of(ledger: Ledger, left_out: Collection[int]) -> Iterator[Mention]:
    for line in ledger.measuring:
        for reference in _references(line.statement) if line.block not in left_out else ():
            amount = reference.amount
            if len(amount.lead) < 32 and amount is line.statement.amounts[0]:
                own = amount.lead if amount.lead.endswith(": ") else ""
                if label := own or (len(amount.lead) < 8 and ledger.label_of(line)):
                    yield Mention(line, *_labelled(reference, label))
                    continue
            yield Mention(line, reference)
