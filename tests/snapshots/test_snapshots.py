"""Any change in the advice on a whole draft shows as a diff. `UPDATE_SNAPSHOTS=1 pytest tests/snapshots` accepts it.

All but the sound draft hold faults on purpose, so do not mend them.
"""

import os
from pathlib import Path

import pytest

import storylint
from storylint.library import find_drafts

HERE = Path(__file__).parent
DRAFTS = sorted([*HERE.glob("*.md"), *HERE.glob("*.txt")])
each_draft = pytest.mark.parametrize("draft", DRAFTS, ids=lambda draft: draft.stem)


def short(words):
    words = words.replace("\r\n", "\n")
    return repr(words if len(words) <= 100 else f"{words[:60]} … {words[-35:]}")


def render(report, draft):
    """Scores, and the figures in a finding's `detail`, are left out: they vary between processors."""

    def place(span):
        lines = report.text[: span.start].split("\n")
        return f"{len(lines)}:{len(lines[-1]) + 1}"

    def marked(span):
        return short(report.text[span.start : span.end])

    lines = [f"profile: {report.profile_name}"]
    lines += [f"notice: {notice.replace(str(draft), draft.name)}" for notice in report.notices]
    for finding in report.findings:
        lines += ["", f"{place(finding)} {finding.severity} {finding.rule} {marked(finding)}", f"  {finding.message}"]
        lines += [f"  related: {place(other)} {marked(other)} {other.message}" for other in finding.related]
        for fix in finding.fixes():
            lines.append(f"  fix: {fix.title}")
            lines += [f"    {place(edit)} {marked(edit)} -> {short(edit.text)}" for edit in fix.edits]
    return "\n".join(lines) + "\n"


def advice(draft, folder, line_end):
    """Checks a copy, so that neither Git's line ends nor the checkout's settings and decisions count."""
    copy = folder / draft.name
    copy.write_text(draft.read_text("utf-8"), "utf-8", newline=line_end)
    return render(storylint.check_file(copy), copy)


@each_draft
def test_the_advice_matches_its_snapshot(draft, tmp_path):
    found, snapshot = advice(draft, tmp_path, "\n"), draft.with_suffix(".findings")
    if os.environ.get("UPDATE_SNAPSHOTS") == "1":
        snapshot.write_text(found, "utf-8", newline="\n")
    assert found == snapshot.read_text("utf-8"), "If the change is meant, run again with UPDATE_SNAPSHOTS=1."


@each_draft
def test_windows_line_ends_get_the_same_advice(draft, tmp_path):
    assert advice(draft, tmp_path, "\r\n") == advice(draft, tmp_path, "\n")


def test_a_folder_check_takes_the_drafts_and_not_their_snapshots():
    assert find_drafts(HERE) == DRAFTS
    assert {path.stem for path in HERE.glob("*.findings")} == {draft.stem for draft in DRAFTS}
