"""What is remembered between keystrokes never changes what is found."""

import json
import random
import subprocess
import sys
from dataclasses import replace
from operator import itemgetter
from pathlib import Path

import pytest

from storylint.batches import SIZE
from storylint.checker import check_text
from storylint.model import encoder
from storylint.rules import DECLARED, find_all, work_ahead
from storylint.story import groundwork
from storylint.story.analysis import UNREAD

DRAFT = Path(__file__).parent / "snapshots" / "case-study.md"


def outcome(text):
    report = check_text(text, profile="case-study")
    findings = [[finding.rule, finding.start, finding.end, finding.message] for finding in report.findings]
    labels = [[list(label.categories), dict(label.probabilities)] for label in report.analysis.labels]
    return {"findings": findings, "labels": labels, "scores": repr(report.scores), "notices": list(report.notices)}


def edited(text, rng):
    sentences = check_text(text, profile="case-study").analysis.document.sentences
    own, other = rng.sample([sentence for sentence in sentences if sentence.kind == "paragraph"], 2)
    source, copy = text[own.start : own.end], text[other.start : other.end]
    choices = ("", f"{source} {copy}", f"{source[:-1]} for 12 depots.", f"{source}\n\n## Results\n\n{copy}")
    return text[: own.start] + rng.choice(choices) + text[own.end :]


def typed(text, rng):
    """One more word or figure in one sentence."""
    sentences = check_text(text, profile="case-study").analysis.document.sentences
    at = rng.choice([sentence for sentence in sentences if sentence.kind == "paragraph"]).end - 1
    return text[:at] + rng.choice((" agian", " on 31 June", ", up 90% from 10 to 12", ' "at last"')) + text[at:]


@pytest.mark.parametrize("edit", [edited, typed])
def test_a_series_of_edits_gives_what_a_cold_check_does(edit, monkeypatch):
    monkeypatch.setattr(encoder, "LONG_SENTENCES", SIZE)
    text, rng = DRAFT.read_text("utf-8"), random.Random(1)
    for _ in range(16):
        text = edit(text, rng)
    warm = outcome(text)
    cold = subprocess.run(
        [sys.executable, __file__], input=json.dumps(text), capture_output=True, text=True, check=True
    )
    assert len(warm["labels"]) > SIZE
    assert warm["findings"]
    assert not warm["notices"]
    assert warm == json.loads(cold.stdout)


@pytest.mark.parametrize(("name", "profile"), [("case-study", "case-study"), ("incident-report", "incident")])
def test_work_ahead_needs_no_label_and_changes_no_finding(name, profile):
    report = check_text(DRAFT.with_stem(name).read_text("utf-8"), profile=profile)
    unread = replace(report.analysis, labels=UNREAD)
    work_ahead(unread)
    assert len(unread.notes) >= sum(bool(rule.ahead) for rule in DECLARED.values())
    for use in (len, bool, iter, itemgetter(0)):
        with pytest.raises(TypeError):
            use(unread.labels)
    found = find_all(unread.with_labels(report.analysis.labels))
    assert (
        [(f.rule, f.start, f.message) for f in found] == [(f.rule, f.start, f.message) for f in report.findings] != []
    )


def test_a_failure_in_work_done_ahead_is_laid_at_its_rule(monkeypatch):
    monkeypatch.setattr(encoder, "LONG_SENTENCES", SIZE)
    text = typed(DRAFT.read_text("utf-8"), random.Random(2))
    monkeypatch.setattr(groundwork, "wrong_sums", lambda _ledger: 1 / 0)
    [notice] = check_text(text, profile="case-study").notices
    assert "`figures/arithmetic` failed" in notice


if __name__ == "__main__":
    json.dump(outcome(json.load(sys.stdin)), sys.stdout)
