"""What a story holds: its densities beside the profile's, and the names found in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from storylint.document import Span
from storylint.profile.types import MARKER_KINDS, metric_name, spoken
from storylint.rules.finding import Finding
from storylint.rules.prompts import sections_for
from storylint.story.analysis import Analysis, Metric


@dataclass(frozen=True)
class Density:
    metric: Metric
    name: str
    # How many a finished story of this length has, from the first quartile to the third.
    usual: str
    is_under_usual: bool
    # Percentages along its own scale.
    x: float
    q1: float
    q2: float
    q3: float


@dataclass
class Mention:
    name: str
    first: Span
    count: int = 0


def density(analysis: Analysis, subject: str) -> Density:
    metric, usual = analysis.metrics[metric_name(subject)], analysis.profile.metrics[metric_name(subject)]
    value, sentences = metric.value or 0.0, len(analysis.labels)
    # The usual range keeps its place on the scale as the writer types, unless the value would leave it.
    scale = 100 / max(1.5 * usual.q3, value, 1 / sentences)
    low, high = round(usual.q1 * sentences), round(usual.q3 * sentences)
    return Density(
        metric,
        f"{subject}s" if subject in MARKER_KINDS else spoken(subject),
        f"{low} to {high}" if low < high else str(low),
        metric.count < low,
        *(scale * figure for figure in (value, usual.q1, usual.q2, usual.q3)),
    )


def room_for_more(analysis: Analysis, findings: Sequence[Finding]) -> list[Density]:
    """What finished stories have more of, where the review is silent. A filled section of its own is believed."""
    raised = {finding.rule for finding in findings}
    # What a story should name says nothing of what another genre should.
    subjects = analysis.profile.categories if analysis.profile.is_new_genre else analysis.profile.subjects
    rows = (density(analysis, subject) for subject in subjects if f"depth/{subject}" not in raised)
    return [
        row
        for row in rows
        if row.is_under_usual
        and analysis.settings.severity.get(f"depth/{row.metric.subject}") != "off"
        and all(heading.is_empty for heading in sections_for(analysis, row.metric.subject))
    ]


def mentions(analysis: Analysis) -> dict[str, list[Mention]]:
    """By marker kind, the commonest first."""
    found: dict[str, dict[str, Mention]] = {kind: {} for kind in ("Skill", "Role", "Task", "Concept")}
    for sentence, label in zip(analysis.document.sentences, analysis.labels, strict=True):
        for marker in label.markers:
            name, span = sentence.text[marker.start : marker.end], sentence.source_span(marker.start, marker.end)
            found[marker.kind].setdefault(name.casefold(), Mention(name, span)).count += 1
    return {kind: sorted(names.values(), key=lambda mention: -mention.count) for kind, names in found.items()}
