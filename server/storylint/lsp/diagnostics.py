"""Findings as diagnostics, and a check as a status."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lsprotocol.types import DiagnosticSeverity

from storylint.lsp import Json
from storylint.lsp.drafts import Checked, Revision

if TYPE_CHECKING:
    from storylint.rules.finding import Finding

_SEVERITIES = {
    "warning": DiagnosticSeverity.Warning,
    "info": DiagnosticSeverity.Information,
    "hint": DiagnosticSeverity.Hint,
}


def diagnostic(finding: Finding, revision: Revision, help_uri: str) -> Json:
    lines = revision.lines
    found = {
        "range": lines.range(finding.start, finding.end),
        "severity": _SEVERITIES[finding.severity],
        "source": "storylint",
        "code": finding.rule,
        "codeDescription": {"href": help_uri},
        "message": finding.message,
    }
    if finding.related:
        found["relatedInformation"] = [
            {"location": {"uri": revision.uri, "range": lines.range(other.start, other.end)}, "message": other.message}
            for other in finding.related
        ]
    return found


def setup_diagnostic(message: str, revision: Revision) -> Json:
    """On the first line, since it is about the whole text."""
    return {
        "range": revision.lines.range(*revision.lines.line_span(0)),
        "severity": DiagnosticSeverity.Warning,
        "source": "storylint",
        "code": "setup",
        "message": message,
    }


def failed(revision: Revision, message: str, *, alert: bool) -> Checked:
    diagnostics = [setup_diagnostic(message, revision)]
    return Checked(revision, diagnostics=diagnostics, error=message, alerts=(message,) if alert else ())


def status(checked: Checked) -> Json:
    """Works out the score, so it belongs on a worker thread."""
    report, revision = checked.report, checked.revision
    return {
        "uri": revision.uri,
        "version": revision.version,
        "state": "error" if checked.error else "checked" if report and report.analysis else "skipped",
        "profile": report and report.profile_name,
        "isAuto": bool(report and report.choice),
        "overall": checked.story and checked.story.overall,
        "isReady": bool(report and report.review.is_ready),
        "reason": report.reason if report else checked.error or "Checking is turned off in the settings.",
    }
