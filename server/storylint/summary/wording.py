"""Tells a writer of a contradiction."""

from storylint.facts.ledger import Ledger
from storylint.facts.units import PERIODS
from storylint.summary.contradictions import Contradiction
from storylint.summary.directions import KIND
from storylint.summary.measures import measure_of


def _per(period: float) -> str:
    name = next((name for name, length in PERIODS.items() if length == period), "")
    return f" {'an' if name == 'hour' else 'a'} {name}" if name else ""


def message_for(contradiction: Contradiction, claimant: str, source: str, ledger: Ledger) -> str:
    said, told = contradiction.said, contradiction.told
    opening = f"The {claimant} says “{said.text}”"
    # Which name was meant is less sure than that this one is a stranger.
    if said.entry.kind == "name":
        return f"{opening}, which the {source} never mentions. It says “{told.text}”."
    if said.entry.kind == KIND and told.entry.kind != KIND:
        return f"{opening}, but the {source}'s figures go the other way."
    ours, theirs = measure_of(said, ledger), measure_of(told, ledger)
    if ours and theirs and ours.figure.period and ours.figure.period != theirs.figure.period:
        return f"{opening}{_per(ours.figure.period)}, but the {source} says “{told.text}”{_per(theirs.figure.period)}."
    return f"{opening}, but the {source} says “{told.text}”."
