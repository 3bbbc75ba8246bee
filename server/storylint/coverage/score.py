"""Equation 1: a summary's score is the mean, over components, of its match relative to the sources' own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal

from storylint.coverage.components import COMPONENT_TYPES, bare, standard_name
from storylint.coverage.facts import match_facts, shared_parts
from storylint.coverage.paper import THRESHOLDS, match_paper
from storylint.coverage.types import Case, Match, Status

# Component, label and text to how the label fares in the text.
Matcher = Callable[[str, str, str], Match]


@dataclass(frozen=True, slots=True)
class Method:
    matcher: Literal["facts", "paper"] = "facts"
    # Components, or types of component, to score; empty for all that a case labels.
    components: tuple[str, ...] = ()
    thresholds: Mapping[str, float] = field(default_factory=dict)
    # How many sources, and how many tokens of them in all, the summariser was given.
    select: int | None = None
    truncate: int | None = None


@dataclass(frozen=True, slots=True)
class ComponentResult:
    status: Status
    # None when the sources do not state it.
    score: float | None
    matches: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Result:
    id: str
    summary: str
    score: float
    components: Mapping[str, ComponentResult]


@dataclass(frozen=True, slots=True)
class Discarded:
    id: str
    reason: str


def prepare_sources(sources: Sequence[str], select: int | None, truncate: int | None) -> str:
    """The first `select` sources, cut to `truncate` tokens in all. What a short one leaves goes to the others."""
    chosen = list(sources[:select])
    if truncate is not None:
        tokens = [source.split() for source in chosen]
        for done, index in enumerate(sorted(range(len(chosen)), key=lambda i: len(tokens[i]))):
            kept = tokens[index][: truncate // (len(chosen) - done)]
            chosen[index], truncate = " ".join(kept), truncate - len(kept)
    return "\n\n".join(chosen)


def is_selected(component: str, selection: Iterable[str]) -> bool:
    names = {bare(standard_name(component)), COMPONENT_TYPES.get(standard_name(component))}
    return any(bare(standard_name(wanted)) in names for wanted in selection)


def _matcher(method: Method, labels: Iterable[str]) -> Matcher:
    if method.matcher == "paper":
        thresholds = THRESHOLDS | {standard_name(name): value for name, value in method.thresholds.items()}
        return lambda component, label, text: match_paper(component, label, text, thresholds)
    shared = shared_parts(labels)
    return lambda _, label, text: match_facts(label, text, shared)


def _component_result(in_summary: Sequence[Match], in_sources: Sequence[float]) -> ComponentResult:
    if not in_summary:
        return ComponentResult("not-in-source", None, ())
    statuses = {match.status for match in in_summary}
    status: Status = "changed" if "changed" in statuses else "missing" if "missing" in statuses else "kept"
    score = 100 * fmean(min(match.score / source, 1) for match, source in zip(in_summary, in_sources, strict=True))
    return ComponentResult(status, score, tuple(match.text for match in in_summary if match.text))


def score_case(case: Case, method: Method) -> list[Result] | Discarded:
    components = {
        name: labels
        for name, labels in case.components.items()
        if labels and (not method.components or is_selected(name, method.components))
    }
    if method.matcher == "paper":
        for name in method.components:
            if bare(name) not in COMPONENT_TYPES.values() and not any(is_selected(c, [name]) for c in components):
                return Discarded(case.id, f"it has no label for {name}")
    if not components:
        return Discarded(case.id, "it has no label to score")

    match = _matcher(method, (label for labels in components.values() for label in labels))
    sources = prepare_sources(case.sources, method.select, method.truncate)
    in_sources: dict[str, dict[str, float]] = {name: {} for name in components}
    for name, labels in components.items():
        for label in labels:
            if score := match(name, label, sources).score if case.sources else 100:
                in_sources[name][label] = score
            elif method.matcher == "paper":
                return Discarded(case.id, f"its sources do not state the {name} “{label}”")
    if not any(in_sources.values()):
        return Discarded(case.id, "its sources state none of its labels")

    results = []
    for system, summary in case.summaries.items():
        by_component = {
            name: _component_result([match(name, label, summary) for label in scores], list(scores.values()))
            for name, scores in in_sources.items()
        }
        score = fmean(result.score for result in by_component.values() if result.score is not None)
        results.append(Result(case.id, system, score, by_component))
    return results
