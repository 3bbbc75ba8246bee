"""Is a vague claim borne out by a figure, beside it or elsewhere in the draft?"""

import numpy as np

from storylint.facts.statement import Statement, once_a_statement
from storylint.story.analysis import Analysis

# A sentence that only may be a result can bear a claim out. One with hardly a sign of being a result claims nothing.
_OUTCOME, _FAINT = 0.3, 0.1
# How alike in meaning a figure's sentence must be: after the claim, before it, and anywhere.
_FOLLOWING, _BEFORE, _ELSEWHERE = 0.25, 0.35, 0.6
_STANDS_FOR = ("They ", "It ", "That is ", "That means ", "This means ", "That was ")


@once_a_statement
def _measures(statement: Statement) -> bool:
    return any(not amount.is_frame and (amount.figure.unit or amount.figure.value > 1) for amount in statement.amounts)


def has_evidence(analysis: Analysis, index: int) -> bool:
    sentences, statements, outcome = analysis.document.sentences, analysis.statements, analysis.plot.outcome
    if analysis.column(outcome)[index] < _FAINT or analysis.roles[index] in ("timeline", "aside"):
        return True
    counts = (
        a for a in statements[index].amounts if a.figure.unit != "seconds" or a.role or not analysis.plot.is_repair
    )
    if _measures(statements[index]) and any(counts):
        return True
    own, likeness = sentences[index], analysis.likeness(index)
    may_bear_out = likeness >= _ELSEWHERE
    may_bear_out[max(index - 1, 0) : index + 4] = True
    may_bear_out[index] = False
    for other in np.flatnonzero(may_bear_out & (analysis.column(outcome) >= _OUTCOME)).tolist():
        is_beside = -1 <= other - index <= 2 and sentences[other].block == own.block
        # A topic sentence may lead into a list or a table.
        is_led_into = 0 < other - index <= 3 and own.text.endswith(":")
        is_led_into |= is_beside and other == index + 1 and sentences[other].text.startswith(_STANDS_FOR)
        least = 0 if is_led_into else _ELSEWHERE if not is_beside else _FOLLOWING if other > index else _BEFORE
        if likeness[other] >= least and _measures(statements[other]):
            return True
    return False
