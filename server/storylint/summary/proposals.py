"""Proposes a story's key facts from its body. Each finder gives its best few, or none rather than a guess."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from storylint.document import Prose, Span
from storylint.facts.dates import Date
from storylint.facts.entries import HEADLINE_KINDS, Entry
from storylint.facts.lexicon import ALIASES
from storylint.facts.lines import Line
from storylint.facts.statement import Statement, once_a_statement
from storylint.story.analysis import Analysis
from storylint.story.markers.gazetteer import bundled_gazetteer
from storylint.summary.body import Body
from storylint.summary.forms import is_diary_date
from storylint.summary.measures import measures_in
from storylint.summary.mentions import Mention

_OBSTACLE = re.compile(
    r"\b(legacy|manual|monolith|outdated|ageing|aging|fragment|silo|bottleneck|backlog|shortage|debt|lock-in|sprawl"
    r"|downtime|leak|expired|misconfigur|overload|exhaust|starvation|deadlock|race condition|regression|corrupt|attack"
    r"|vulnerabilit|fraud|churn|errors?\b|delays?\b|bugs?\b|spreadsheet|paper)",
    re.IGNORECASE,
)
_REPAIR = re.compile(
    r"(roll(ed|ing)? back|revert|restart|reboot|restor|revok|rotat|patch|upgraded|downgraded|disabl|scal(ed|ing))",
    re.IGNORECASE,
)
_ACTION = re.compile(r"'s\b| (team|staff|had|has|is an?|runs|serves|supplies|sells|chose|built|[a-z]{3,}ed (?!by))\b")
_PLACE_FOLLOWS = re.compile(
    r"\b(based|headquartered|located|headquarters|offices?|plant|depot|factory) in $", re.IGNORECASE
)
# A story has named its client, its trouble and its tools by then.
_ENOUGH_SENTENCES = 150
_TASK_WORDS = range(3, 6)


class Proposal(NamedTuple):
    prose: Prose
    start: int
    end: int

    @property
    def value(self) -> str:
        return self.prose.text[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.prose.source_span(self.start, self.end)


def _by_frequency(keyed: Iterable[tuple[object, Proposal]], least: int = 1) -> list[Proposal]:
    """The first mention of each thing that has enough of them, the most mentioned first."""
    mentions = defaultdict(list)
    for key, proposal in keyed:
        mentions[key].append(proposal)
    return [found[0] for found in sorted(mentions.values(), key=len, reverse=True) if len(found) >= least]


def _saying(analysis: Analysis, body: Body, category: str) -> list[Line]:
    in_summary = set(analysis.summary)
    return [body.ledger.sentences[index] for index in analysis.members(category) if index not in in_summary]


def _marked(analysis: Analysis, lines: Sequence[Line], kind: str) -> Iterator[tuple[str, Proposal]]:
    for line in lines[:_ENOUGH_SENTENCES]:
        for marker in analysis.labels[line.sentence].markers:
            if marker.kind == kind:
                proposal = Proposal(line.prose, marker.start, marker.end)
                yield proposal.value.lower().removesuffix("s"), proposal


def _proposal(mention: Mention) -> Proposal:
    return Proposal(mention.line.prose, mention.entry.start, mention.entry.end)


def who(analysis: Analysis, body: Body) -> list[Proposal]:
    """The name in the title, or else in the opening, that the body uses most and that somewhere acts or owns."""
    title, sentences = body.halves.title, body.halves.sentences
    introduced = frozenset().union(*(line.statement.vocabulary for line in ([title] if title else sentences[:2])))
    names, actors = [], set()
    for line in sentences[:_ENOUGH_SENTENCES]:
        for entry in line.statement.entries:
            if isinstance(entry.what, tuple) and all(word.key in introduced for word in entry.what):
                name = Proposal(line.prose, entry.start, entry.end)
                names.append((entry.identity, name))
                if entry.identity not in actors and _acts(name, entry.before[0]):
                    actors.add(entry.identity)
    return _by_frequency(((key, name) for key, name in names if key in actors), least=1 if title else 2)[:2]


def _acts(name: Proposal, word_before: str) -> bool:
    is_actor = word_before == "at" or _ACTION.match(name.prose.text, name.end)
    return bool(is_actor) and name.value not in bundled_gazetteer("Skill") and name.value.lower() not in ALIASES


def where(analysis: Analysis, body: Body) -> list[Proposal]:
    places = (
        _proposal(name)
        for name in body.of_kind("name")
        if name.entry.before[0] == "in"
        and _PLACE_FOLLOWS.search(name.line.prose.text, max(name.entry.start - 20, 0), name.entry.start)
    )
    return list(islice(places, 1))


def when(analysis: Analysis, body: Body) -> list[Proposal]:
    """The days that the body dwells on or, if it names none, the dates of the work."""
    mentions = [m for m in body.of_kind("date")[:_ENOUGH_SENTENCES] if not is_diary_date(m, body.ledger)]
    dates = [(m, date) for m in mentions if isinstance(date := m.entry.what, Date)]
    if days := [((date.months, date.day), _proposal(m)) for m, date in dates if date.day and date.months]:
        return _by_frequency(days)
    remedies = set(_saying(analysis, body, analysis.plot.remedy))
    return _by_frequency((date.year, _proposal(m)) for m, date in dates if date.year and m.line in remedies)


def obstacle(analysis: Analysis, body: Body) -> list[Proposal]:
    concepts = _marked(analysis, _saying(analysis, body, analysis.plot.trouble), "Concept")
    return _by_frequency(
        (key, concept) for key, concept in concepts if _OBSTACLE.search(key) and (" " in key or "monolith" in key)
    )


def means(analysis: Analysis, body: Body) -> list[Proposal]:
    """A story's means is the tool that it keeps naming; an incident's is the repair."""
    sentences = _saying(analysis, body, analysis.plot.remedy)
    if analysis.plot.is_repair:
        tasks = _marked(analysis, sentences, "Task")
        return [task for key, task in tasks if _REPAIR.match(key) and len(key.split()) in _TASK_WORDS][::-1]
    clients = {client.value.lower().removesuffix("s") for client in who(analysis, body)[:1]}
    return _by_frequency(
        ((k, skill) for k, skill in _marked(analysis, sentences, "Skill") if k not in clients), least=2
    )[:3]


@once_a_statement
def _outcomes(statement: Statement) -> list[Entry]:
    measures = measures_in(statement)
    return [
        entry
        for entry in statement.entries
        if entry.kind in HEADLINE_KINDS
        and (measure := measures.get(entry.start))
        and measure.role not in ("before", "target")
        and not measure.figure.text.replace(".", "").isdigit()
        and _is_outcome(entry.before, entry.after, entry.kind)
    ]


def result(analysis: Analysis, body: Body) -> list[Proposal]:
    """The figures of the outcome: shares and sums first, then the surest sentence, and never a starting point."""
    figures, outcome = [], analysis.plot.outcome
    for line in _saying(analysis, body, outcome):
        # A timeline's figures are readings taken along the way.
        if line.statement.amounts and analysis.roles[line.sentence] != "timeline":
            sureness = analysis.labels[line.sentence].probabilities[outcome]
            for entry in _outcomes(line.statement):
                figures.append(((entry.kind == "seconds", -sureness), Proposal(line.prose, entry.start, entry.end)))
    return [proposal for _, proposal in sorted(figures, key=itemgetter(0))]


def _is_outcome(before: Sequence[str], after: Sequence[str], kind: str) -> bool:
    if ("from" in before[:3] and "to" not in before[:3]) or before[0] == "detect":
        return False
    # "Down to 5 minutes" and "down for 5 hours" are outcomes; "five years ago" and "after 5 months" are not.
    return kind != "seconds" or (
        not {"to", "for", "last", "save"}.isdisjoint(before[:2]) and "ago" not in after and "the" not in before[:2]
    )
