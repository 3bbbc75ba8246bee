"""Scores a set of cases: the mean for each system and component, and how well the scores track people's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import StatisticsError, correlation, fmean

from storylint.coverage.components import standard_name
from storylint.coverage.score import Discarded, Method, Result, score_case
from storylint.coverage.types import Case

ROUGE_NAMES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}


@dataclass(frozen=True, slots=True)
class SystemMean:
    score: float
    cases: int
    components: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Agreement:
    summaries: int
    # Pearson's r with people's scores, by metric; None where either side does not vary.
    pearson: Mapping[str, float | None]


@dataclass(frozen=True, slots=True)
class Evaluation:
    results: Sequence[Result]
    systems: Mapping[str, SystemMean]
    discarded: Sequence[Discarded]
    # None without people's scores.
    correlation: Agreement | None


def pearson(scores: Sequence[float], human: Sequence[float]) -> float | None:
    try:
        return correlation(scores, human)
    except StatisticsError:
        return None


def _mean(results: Sequence[Result]) -> SystemMean:
    scores = defaultdict(list)
    for result in results:
        for name, component in result.components.items():
            if component.score is not None:
                scores[standard_name(name)].append(component.score)
    by_component = {name: fmean(values) for name, values in scores.items()}
    return SystemMean(fmean(result.score for result in results), len(results), by_component)


def rouge_reference(case: Case) -> str:
    """Its reference or, lacking one, its labels."""
    return case.reference or " ".join(label for labels in case.components.values() for label in labels)


def _rouge(judged: Sequence[tuple[Case, Result]]) -> dict[str, list[float]]:
    """Recall. Nothing without the `rouge` extra."""
    try:
        from rouge_score.rouge_scorer import RougeScorer
    except ImportError:
        return {}
    scorer = RougeScorer(list(ROUGE_NAMES), use_stemmer=True)
    rows = [scorer.score(rouge_reference(case), case.summaries[result.summary]) for case, result in judged]
    return {name: [row[key].recall for row in rows] for key, name in ROUGE_NAMES.items()}


def _agreement(judged: Sequence[tuple[Case, Result]]) -> Agreement:
    human = [case.human[result.summary] for case, result in judged]
    metrics = {"ESCM": [result.score for _, result in judged], **_rouge(judged)}
    return Agreement(len(judged), {name: pearson(scores, human) for name, scores in metrics.items()})


def evaluate(cases: Iterable[Case], method: Method) -> Evaluation:
    scored: list[tuple[Case, Result]] = []
    discarded = []
    by_system = defaultdict(list)
    for case in cases:
        outcome = score_case(case, method)
        if isinstance(outcome, Discarded):
            discarded.append(outcome)
            continue
        for result in outcome:
            scored.append((case, result))
            by_system[result.summary].append(result)
    judged = [(case, result) for case, result in scored if result.summary in case.human]
    systems = {system: _mean(results) for system, results in by_system.items()}
    return Evaluation([result for _, result in scored], systems, discarded, _agreement(judged) if judged else None)
