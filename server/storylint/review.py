"""The review: is the draft ready, which points matter most, and what does each cost?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from storylint.rules import rule_of
from storylint.rules.finding import Finding
from storylint.rules.rule import Rule
from storylint.story.metrics.overall import OpenPoints, after_points
from storylint.story.settings import Severity


@dataclass(frozen=True, slots=True)
class Point:
    # Into the report's findings.
    index: int
    finding: Finding
    # What the overall score would gain if this alone were mended; None where there is no score.
    cost: int | None


@dataclass(frozen=True)
class Review:
    # It has a score, and no warning.
    is_ready: bool
    # The most pressing first. A rule gets a second place only when nothing as grave is waiting.
    points: tuple[Point, ...]


def _weights(findings: Sequence[Finding]) -> list[float]:
    """A prompt that waits for a missing part is that same point, and is not paid for twice."""
    missing = {(finding.start, finding.end) for finding in findings if finding.family == "depth"}
    return [
        0
        if finding.rule == "placeholder" and (finding.start, finding.end) in missing
        else (rule_of(finding.rule) or Rule).weight
        for finding in findings
    ]


def open_points(findings: Sequence[Finding]) -> OpenPoints:
    totals = dict.fromkeys(get_args(Severity), 0.0)
    for finding, weight in zip(findings, _weights(findings), strict=True):
        totals[finding.severity] += weight
    return OpenPoints(**totals)


def review_of(findings: Sequence[Finding], standing: int | None) -> Review:
    """`standing` is the score before any point is taken off."""
    firsts = {finding.rule: index for index, finding in reversed(list(enumerate(findings)))}
    points, weights = open_points(findings), _weights(findings)

    def urgency(index: int) -> tuple[int, bool, int]:
        finding = findings[index]
        gravity = get_args(Severity).index(finding.severity)
        return gravity, index != firsts[finding.rule], (rule_of(finding.rule) or Rule).priority

    def cost(index: int) -> int | None:
        if standing is None:
            return None
        severity = findings[index].severity
        mended = points._replace(**{severity: getattr(points, severity) - weights[index]})
        return after_points(standing, mended) - after_points(standing, points)

    order = sorted(range(len(findings)), key=urgency)
    is_ready = standing is not None and not any(finding.severity == "warning" for finding in findings)
    return Review(is_ready, tuple(Point(index, findings[index], cost(index)) for index in order))
