"""Sets a story's key facts against its summary."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from storylint.coverage.components import standard_name
from storylint.coverage.facts import match_facts
from storylint.coverage.types import Match, Status
from storylint.document import Span, overlaps
from storylint.facts.statement import statement_of
from storylint.memory import remembered
from storylint.profile.types import spoken
from storylint.story.analysis import Analysis, once_an_analysis
from storylint.story.sections import OVERVIEW, summary_heading
from storylint.summary.body import Body
from storylint.summary.contradictions import Contradiction, as_marked, contradicted_claims, reversed_results
from storylint.summary.halves import Halves, divide
from storylint.summary.mentions import Mention, entries_by_kind
from storylint.summary.proposals import Proposal
from storylint.summary.questions import QUESTIONS, Question
from storylint.summary.sameness import says_the_same
from storylint.summary.types import Checklist, KeyFact

# A summary may give any of a story's several results, so this many proposals are tried for each component.
_ALTERNATIVES = 12
MAX_SENTENCES = 5000
_LONGEST_SUMMARY = 10_000
_match: Callable[[str, str], Match] = remembered(match_facts)
# What a contradiction that touches no key fact is listed under.
_ASKS = {"name": "who or what", "seconds": "how long", "direction": "which way", "": "how many"}
_TIMES = ("date", "clock", "weekday")


@dataclass(frozen=True, slots=True)
class Review:
    halves: Halves
    contradictions: tuple[Contradiction, ...]
    checklist: Checklist

    def component_of(self, contradiction: Contradiction) -> str:
        """That of the key fact that it contradicts."""
        facts = (fact for fact in self.checklist.facts if _touches(contradiction.told, fact.value, fact.span))
        return next(fact.component for fact in facts if fact.status == "changed")

    def is_contradicted(self, fact: KeyFact) -> bool:
        return any(_touches(c.told, fact.value, fact.span) for c in self.contradictions)


def _touches(told: Mention, value: str, span: Span | None) -> bool:
    return overlaps(told.span, span) or told.text == value


def _place_in_body(value: str, halves: Halves) -> Span | None:
    label = statement_of(value)
    clues = label.stems | {entry.identity for entry in label.entries}
    kinds = {entry.kind for entry in label.entries} - {"name"}
    # The title can tell who a story is about, but it is no source for a figure or a date.
    for line in filter(None, (None if kinds else halves.title, *halves.body)):
        prose, statement = line.prose, line.statement
        might_state = not (clues.isdisjoint(statement.vocabulary) and kinds.isdisjoint(entries_by_kind(statement)))
        if might_state and (match := _match(value, prose.text)).status == "kept":
            start = max(prose.text.find(match.text), 0)
            return prose.source_span(start, start + len(match.text))
    return None


def _is_converted(proposal: Proposal, halves: Halves) -> bool:
    """Does the summary give the same rate for another period?"""
    told = statement_of(proposal.prose.text, proposal.prose.verbatim).amounts
    rates = [amount.figure for amount in told if amount.figure.start == proposal.start and amount.figure.period]
    said = (amount.figure for line in halves.summary for amount in line.statement.amounts if rates)
    return any(figure.period and says_the_same(figure, rates[0]) for figure in said)


def _proposed(
    proposals: Sequence[Proposal], summary: str, halves: Halves, changed: Sequence[Mention]
) -> tuple[Proposal, Status]:
    """Only a contradiction makes a proposal `changed`: another figure in the summary may be about something else."""
    for proposal in proposals:
        if any(_touches(told, proposal.value, proposal.span) for told in changed):
            return proposal, "changed"
    kept = next((p for p in proposals if _match(p.value, summary).status == "kept" or _is_converted(p, halves)), None)
    return (kept, "kept") if kept else (proposals[0], "missing")


def _key_facts(analysis: Analysis, body: Body, changed: Sequence[Mention]) -> Iterator[KeyFact]:
    halves = body.halves
    summary = " ".join(line.prose.text for line in halves.summary)[:_LONGEST_SUMMARY]
    own = {standard_name(component): values for component, values in analysis.settings.facts.items()}
    answered = {QUESTIONS.get(component) for component in own}
    for component in dict.fromkeys([*map(standard_name, analysis.profile.components), *own]):
        question = QUESTIONS.get(component) or Question(spoken(component).lower())
        for value in filter(str.strip, own.get(component, ())):
            span = _place_in_body(value, halves)
            status: Status = _match(value, summary).status if span else "not-in-source"
            is_changed = span and any(_touches(told, value, span) for told in changed)
            yield KeyFact(component, question.words, value, "changed" if is_changed else status, span)
        if question not in answered and question.find and (proposals := question.find(analysis, body)):
            answered.add(question)
            proposal, status = _proposed(proposals[:_ALTERNATIVES], summary, halves, changed)
            if status != "missing" or not question.is_answered(analysis, body):
                yield KeyFact(component, question.words, proposal.value, status, proposal.span)


def _with_every_slip(facts: list[KeyFact], contradictions: Sequence[Contradiction]) -> tuple[KeyFact, ...]:
    """A fact that the summary gets wrong is a key one, so the checklist is never full beside a warning."""
    for contradiction in contradictions:
        kind, told = contradiction.said.entry.kind, contradiction.told
        if not any(fact.status == "changed" and _touches(told, fact.value, fact.span) for fact in facts):
            component, question = ("Timeframe", "when") if kind in _TIMES else ("Context", _ASKS.get(kind, "how much"))
            facts.append(KeyFact(component, question, told.text, "changed", told.span))
    return tuple(facts)


def _score(facts: Sequence[KeyFact]) -> float | None:
    kept: dict[str, list[bool]] = {}
    for fact in facts:
        if fact.status != "not-in-source":
            kept.setdefault(fact.component, []).append(fact.status == "kept")
    return 100 * fmean(map(fmean, kept.values())) if kept else None


def _is_background(analysis: Analysis) -> bool:
    """An overview that tells neither the work nor how things turned out only sets the scene."""
    heading, plot = summary_heading(analysis.document), analysis.plot
    telling = {plot.remedy, plot.outcome, *([plot.trouble] if plot.is_repair else ())}
    is_overview = heading is not None and OVERVIEW.match(heading.text) is not None
    return is_overview and all(telling.isdisjoint(analysis.labels[index].categories) for index in analysis.summary)


def _results(analysis: Analysis) -> frozenset[int]:
    """An incident's figures go up and then down again, so it has none that are one way only."""
    plot = analysis.plot
    if plot.is_repair:
        return frozenset()
    headed = {index for index, promised in enumerate(analysis.promises) if plot.outcome in promised}
    under = (index for index, own in enumerate(analysis.document.sentences) if own.heading in headed)
    return frozenset(under).union(analysis.members(plot.outcome))


@once_an_analysis
def weighed(analysis: Analysis) -> tuple[Body, list[Contradiction]] | None:
    """The body, and the claims that it contradicts: as much of a review as needs no labels."""
    if not analysis.is_story or len(analysis.document.sentences) - len(analysis.summary) > MAX_SENTENCES:
        return None
    if not (halves := divide(analysis.ledger, analysis.summary)):
        return None
    body = Body(halves, analysis.fitted)
    return body, list(contradicted_claims(body))


@once_an_analysis
def review(analysis: Analysis) -> Review | None:
    if _is_background(analysis) or not (found := weighed(analysis)):
        return None
    body, claims = found
    contradictions = tuple(as_marked([*claims, *reversed_results(body, _results(analysis))], body))
    facts = _with_every_slip(list(_key_facts(analysis, body, [c.told for c in contradictions])), contradictions)
    return Review(body.halves, contradictions, Checklist(_score(facts), facts))


def checklist(analysis: Analysis) -> Checklist | None:
    """None when the story has no summary, or is too long to set against one."""
    reviewed = review(analysis)
    return reviewed.checklist if reviewed else None
