"""Sets a story's key facts against its summary."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from storylint.coverage.components import standard_name
from storylint.coverage.facts import match_facts
from storylint.coverage.types import Status
from storylint.document import Span, overlaps
from storylint.facts.entries import Placed
from storylint.facts.statement import statement_of
from storylint.profile.types import spoken
from storylint.story.analysis import Analysis
from storylint.summary.contradictions import Contradiction, find_contradictions
from storylint.summary.halves import Halves, divide
from storylint.summary.proposals import Proposal
from storylint.summary.questions import QUESTIONS, Question
from storylint.summary.types import Checklist, KeyFact

# A summary may give any of a story's several results, so this many proposals are tried for each component.
_ALTERNATIVES = 12
MAX_SENTENCES = 5000
_LONGEST_SUMMARY = 10_000
_match = lru_cache(maxsize=4096)(match_facts)


@dataclass(frozen=True, slots=True)
class Review:
    halves: Halves
    contradictions: tuple[Contradiction, ...]
    checklist: Checklist

    def component_of(self, contradiction: Contradiction) -> str:
        """That of the key fact that it contradicts, if any."""
        told = contradiction.told
        by_kind = "Timeframe" if told.entry.kind in ("date", "clock", "weekday") else "Context"
        return next((fact.component for fact in self.checklist.facts if overlaps(told.span, fact.span)), by_kind)

    def is_contradicted(self, fact: KeyFact) -> bool:
        return any(overlaps(c.told.span, fact.span) or c.told.text == fact.value for c in self.contradictions)


def _place_in_body(value: str, halves: Halves) -> Span | None:
    label = statement_of(value)
    clues = label.stems | {entry.identity for entry in label.entries}
    kinds = {entry.kind for entry in label.entries} - {"name"}
    for prose in halves.body:
        statement = statement_of(prose.text)
        might_state = not clues.isdisjoint(statement.vocabulary) or any(c.kind in kinds for c in statement.entries)
        if might_state and (match := _match(value, prose.text)).status == "kept":
            start = max(prose.text.find(match.text), 0)
            return prose.source_span(start, start + len(match.text))
    return None


def _proposed(proposals: Sequence[Proposal], summary: str, changed: Sequence[Placed]) -> tuple[Proposal, Status]:
    """Only a contradiction makes a proposal `changed`: another figure in the summary may be about something else."""
    for proposal in proposals:
        if any(overlaps(told.span, proposal.span) or told.text == proposal.value for told in changed):
            return proposal, "changed"
    kept = next((proposal for proposal in proposals if _match(proposal.value, summary).status == "kept"), None)
    return (kept, "kept") if kept else (proposals[0], "missing")


def _key_facts(analysis: Analysis, halves: Halves, changed: Sequence[Placed]) -> Iterator[KeyFact]:
    summary = " ".join(prose.text for prose in halves.summary)[:_LONGEST_SUMMARY]
    own = {standard_name(component): values for component, values in analysis.settings.facts.items()}
    answered = {QUESTIONS.get(component) for component in own}
    for component in dict.fromkeys([*map(standard_name, analysis.profile.components), *own]):
        question = QUESTIONS.get(component) or Question(spoken(component).lower())
        for value in filter(str.strip, own.get(component, ())):
            span = _place_in_body(value, halves)
            yield KeyFact(
                component, question.words, value, _match(value, summary).status if span else "not-in-source", span
            )
        if question not in answered and question.find and (proposals := question.find(analysis, halves)):
            answered.add(question)
            proposal, status = _proposed(proposals[:_ALTERNATIVES], summary, changed)
            if status != "missing" or not question.is_answered(analysis, halves):
                yield KeyFact(component, question.words, proposal.value, status, proposal.span)


def _score(facts: Sequence[KeyFact]) -> float | None:
    kept: dict[str, list[bool]] = {}
    for fact in facts:
        if fact.status != "not-in-source":
            kept.setdefault(fact.component, []).append(fact.status == "kept")
    return 100 * fmean(map(fmean, kept.values())) if kept else None


# The rule and then the panel ask about the same analysis.
@lru_cache(maxsize=1)
def review(analysis: Analysis) -> Review | None:
    halves = divide(analysis.document, analysis.summary)
    if not halves or not analysis.is_story or len(halves.body) > MAX_SENTENCES:
        return None
    contradictions = tuple(find_contradictions(halves))
    facts = tuple(_key_facts(analysis, halves, [contradiction.told for contradiction in contradictions]))
    return Review(halves, contradictions, Checklist(_score(facts), facts))


def checklist(analysis: Analysis) -> Checklist | None:
    """None when the story has no summary, or is too long to set against one."""
    reviewed = review(analysis)
    return reviewed.checklist if reviewed else None
