"""Proposes a story's key facts from its body. Each finder gives its best few, or none rather than a guess."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from storylint.document import Prose, Span
from storylint.facts.dates import Date
from storylint.facts.entries import HEADLINE_KINDS
from storylint.facts.lexicon import ALIASES
from storylint.facts.statement import statement_of
from storylint.story.analysis import Analysis
from storylint.story.markers.gazetteer import bundled_gazetteer
from storylint.story.sections import title_of
from storylint.summary.halves import Halves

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


def _saying(analysis: Analysis, halves: Halves, category: str) -> list[int]:
    return [index for index in halves.sentences if category in analysis.labels[index].categories]


def _marked(analysis: Analysis, sentences: Sequence[int], kind: str) -> Iterator[tuple[str, Proposal]]:
    for index in sentences[:_ENOUGH_SENTENCES]:
        for marker in analysis.labels[index].markers:
            if marker.kind == kind:
                proposal = Proposal(analysis.document.sentences[index], marker.start, marker.end)
                yield proposal.value.lower().removesuffix("s"), proposal


def who(analysis: Analysis, halves: Halves) -> list[Proposal]:
    """The name in the title, or else in the opening, that the body uses most and that somewhere acts or owns."""
    document = analysis.document
    title = title_of(document)
    opening = [title] if title else [document.sentences[index] for index in halves.sentences[:2]]
    introduced = frozenset().union(*(statement_of(prose.text).vocabulary for prose in opening))
    names, actors = [], set()
    for index in halves.sentences[:_ENOUGH_SENTENCES]:
        sentence = document.sentences[index]
        for entry in statement_of(sentence.text).entries:
            if isinstance(entry.what, tuple) and all(word.key in introduced for word in entry.what):
                name = Proposal(sentence, entry.start, entry.end)
                names.append((entry.identity, name))
                if entry.identity not in actors and _acts(name, entry.before[0]):
                    actors.add(entry.identity)
    return _by_frequency(((key, name) for key, name in names if key in actors), least=1 if title else 2)[:2]


def _acts(name: Proposal, word_before: str) -> bool:
    is_actor = word_before == "at" or _ACTION.match(name.prose.text, name.end)
    return bool(is_actor) and name.value not in bundled_gazetteer("Skill") and name.value.lower() not in ALIASES


def where(analysis: Analysis, halves: Halves) -> list[Proposal]:
    return [
        Proposal(prose, entry.start, entry.end)
        for prose in halves.body
        for entry in statement_of(prose.text).entries
        if entry.kind == "name" and _PLACE_FOLLOWS.search(prose.text, max(entry.start - 20, 0), entry.start)
    ][:1]


def when(analysis: Analysis, halves: Halves) -> list[Proposal]:
    """The days that the body dwells on or, if it names none, the dates of the work."""
    remedies = [analysis.document.sentences[index] for index in _saying(analysis, halves, analysis.plot.remedy)]
    for proses, needs_day in ((halves.body, True), (remedies, False)):
        dates = [
            ((date.months, date.day) if needs_day else date.year, Proposal(prose, entry.start, entry.end))
            for prose in proses
            for entry in statement_of(prose.text).entries
            if isinstance(date := entry.what, Date) and (date.day if needs_day else date.year)
        ]
        if dates:
            return _by_frequency(dates)
    return []


def obstacle(analysis: Analysis, halves: Halves) -> list[Proposal]:
    concepts = _marked(analysis, _saying(analysis, halves, analysis.plot.trouble), "Concept")
    return _by_frequency(
        (key, concept) for key, concept in concepts if _OBSTACLE.search(key) and (" " in key or "monolith" in key)
    )


def means(analysis: Analysis, halves: Halves) -> list[Proposal]:
    """A story's means is the tool that it keeps naming; an incident's is the repair."""
    sentences = _saying(analysis, halves, analysis.plot.remedy)
    if analysis.plot.is_repair:
        tasks = _marked(analysis, sentences, "Task")
        return [task for key, task in tasks if _REPAIR.match(key) and len(key.split()) in _TASK_WORDS][::-1]
    clients = {client.value.lower().removesuffix("s") for client in who(analysis, halves)[:1]}
    return _by_frequency(
        ((k, skill) for k, skill in _marked(analysis, sentences, "Skill") if k not in clients), least=2
    )[:3]


def result(analysis: Analysis, halves: Halves) -> list[Proposal]:
    """The figures of the outcome: shares and sums first, then the surest sentence, and never a starting point."""
    figures = []
    # A timeline's figures are readings taken along the way.
    for index in (i for i in _saying(analysis, halves, analysis.plot.outcome) if analysis.roles[i] != "timeline"):
        sentence, label = analysis.document.sentences[index], analysis.labels[index]
        sureness = label.probabilities[analysis.plot.outcome]
        for entry in statement_of(sentence.text).entries:
            has_unit = not sentence.text[entry.start : entry.end].replace(".", "").isdigit()
            if has_unit and entry.kind in HEADLINE_KINDS and _is_outcome(entry.before, entry.after, entry.kind):
                figures.append(((entry.kind == "seconds", -sureness), Proposal(sentence, entry.start, entry.end)))
    return [proposal for _, proposal in sorted(figures, key=lambda figure: figure[0])]


def _is_outcome(before: Sequence[str], after: Sequence[str], kind: str) -> bool:
    if ("from" in before[:3] and "to" not in before[:3]) or before[0] == "detect":
        return False
    # "Down to 5 minutes" and "down for 5 hours" are outcomes; "five years ago" and "after 5 months" are not.
    return kind != "seconds" or (
        not {"to", "for", "last", "save"}.isdisjoint(before[:2]) and "ago" not in after and "the" not in before[:2]
    )
