"""The whole report, for scripts."""

from collections.abc import Iterable
from dataclasses import asdict

from storylint.cli.drafts import Outcome
from storylint.cli.output import print_json_array
from storylint.cli.places import Places
from storylint.document import Sentence
from storylint.rules.finding import Finding
from storylint.story.analysis import Analysis
from storylint.story.labels import Label
from storylint.summary import checklist


def _sentence(sentence: Sentence, label: Label) -> dict[str, object]:
    return {
        "start": sentence.start,
        "end": sentence.end,
        "categories": label.categories,
        "probabilities": {category: round(value, 4) for category, value in label.probabilities.items()},
        "markers": [{"kind": m.kind, **asdict(sentence.source_span(m.start, m.end))} for m in label.markers],
    }


def _finding(finding: Finding, cost: int | None, places: Places) -> dict[str, object]:
    line, column = places.of(finding.start)
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "cost": cost,
        "start": finding.start,
        "end": finding.end,
        "line": line,
        "column": column,
        "message": finding.message,
        "detail": finding.detail,
        "related": [asdict(related) for related in finding.related],
        "fixes": [{"title": fix.title, "edits": [asdict(edit) for edit in fix.edits]} for fix in finding.fixes()],
    }


def _analysis(analysis: Analysis) -> dict[str, object]:
    return {
        "sentences": list(map(_sentence, analysis.document.sentences, analysis.labels)),
        "metrics": {name: {"value": metric.value, "grade": metric.grade} for name, metric in analysis.metrics.items()},
        "scores": asdict(analysis.scores),
        "summary": asdict(summary) if (summary := checklist(analysis)) else None,
    }


def _document(outcome: Outcome) -> dict[str, object]:
    report = outcome.report
    entry: dict[str, object] = {
        "path": outcome.path,
        "status": outcome.status,
        "reason": outcome.reason,
        "profile": report and report.profile_name,
        "auto": bool(report and report.choice),
        "ready": bool(report and report.review.is_ready),
        "notices": report.notices if report else (),
        "sentences": [],
        "metrics": {},
        "scores": None,
        "summary": None,
        "findings": [],
    }
    if report and report.analysis:
        places = Places(report.plan.document.text)
        points = sorted(report.review.points, key=lambda point: point.index)
        entry |= _analysis(report.analysis) | {"findings": [_finding(p.finding, p.cost, places) for p in points]}
    if report and outcome.is_extracted:
        entry["text"] = report.plan.document.text
    return entry


def write(outcomes: Iterable[Outcome]) -> None:
    print('{"version": 1, "documents": ', end="")
    print_json_array(map(_document, outcomes))
    print("}")
