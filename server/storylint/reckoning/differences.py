"""What one amount leaves of another: "leaving £5,500", "the shortfall was 62", "that is 1,200 more"."""

import re
from collections.abc import Iterator

from storylint.facts.amounts import Amount
from storylint.facts.lines import Cited, Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.reckoning.neighbours import Neighbours
from storylint.reckoning.wrong import WrongFigure, sources

_LEAVES = re.compile(
    r"\b(?:(?:leav(?:es|ing)|(?:which|that) left)(?: [a-z]+){0,6}"
    r"|(?:the|an?) (?:net )?(?:difference|excess|shortfall|gap|balance|overspend|underspend|surplus|discrepancy)"
    r" (?:of|is|was|came to)|an? net \w+ of) $"
)
_SO = re.compile(r"\b(?:so|so that|and|meaning) $")
_REMAIN = re.compile(r" (?:remain|(?:are|is|were|was) (?:still|left|outstanding))")
_CONCLUDES = re.compile(r"(?:this|that|which)(?:'s| is| was| means| meant| makes)(?: that)? ")
_MORE_OR_FEWER = re.compile(r" (?:more|fewer|less|extra|additional)\b")


@once_a_statement
def _differences(statement: Statement) -> list[Amount]:
    return [
        amount
        for amount in statement.amounts
        if amount.figure.unit not in ("%", "times", "seconds") and not amount.figure.is_unsure
        if _LEAVES.search(amount.lead)
        or (_SO.search(amount.lead) and _REMAIN.match(amount.rest))
        or (_CONCLUDES.fullmatch(amount.lead) and _MORE_OR_FEWER.match(amount.tail))
    ]


def _terms(line: Line, claim: Amount, neighbours: Neighbours) -> list[Cited]:
    figure = claim.figure
    near = [
        cited
        for cited in neighbours.earlier(line, claim.start, 1)
        if (cited.figure.unit, cited.figure.period, cited.figure.per) == (figure.unit, figure.period, figure.per)
    ]
    # "4,300 of 5,000" is set against another such part, and not against its whole.
    parts = [cited for cited in near if re.match(r"(?: \w+)? (?:out )?of\b", cited.amount.tail)]
    if parts and _MORE_OR_FEWER.match(claim.tail):
        earlier = neighbours.of_same_thing(parts[0])
        return [parts[0], *(cited for cited in earlier if re.match(r"(?: \w+)? (?:out )?of\b", cited.amount.tail))]
    is_alike = len({cited.amount.noun for cited in near} - {""}) < 2
    return near if is_alike else []


def may_state_difference(statement: Statement) -> bool:
    return bool(_differences(statement))


def wrong_differences(line: Line, neighbours: Neighbours) -> Iterator[WrongFigure]:
    for claim in _differences(line.statement):
        terms = sorted(_terms(line, claim, neighbours), key=lambda cited: -cited.figure.value)
        if len(terms) != 2 or any(term.figure.is_unsure for term in terms):
            continue
        right = terms[0].figure.value - terms[1].figure.value
        if right and 0.6 < claim.figure.value / right < 1.6 and not neighbours.has_gap(Cited(line, claim)):
            yield WrongFigure(Cited(line, claim), right, f"{terms[0].text} less {terms[1].text} is", sources(*terms))
