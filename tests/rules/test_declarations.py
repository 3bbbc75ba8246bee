"""A rule is declared once, and everything else follows from that."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from drafts import FINISHED, check
from scripts.reference import PAGE, derived, findings

import storylint
from storylint.rules import DECLARED, RULES
from storylint.rules.finding import Finding
from storylint.views.page import render_page

NEW_RULE = """
from storylint.rules.finding import Finding
from storylint.rules.rule import Rule

def check(analysis):
    for sentence in analysis.document.sentences:
        if "!" in sentence.text:
            yield Finding("tone/shout", "info", sentence.start, sentence.end, "This shouts. Use a full stop.")

RULE = Rule(name="tone/shout", severity="info", line="A shout.", about="", failing="Hi!", passing="Hi.", check=check)
"""


@pytest.mark.parametrize("rule", DECLARED.values(), ids=DECLARED)
def test_a_rule_marks_its_failing_example_and_not_its_passing_one(rule):
    marked = findings(rule, rule.failing)
    assert rule.severity in {finding.severity for finding in marked}
    assert {finding.rule for finding in marked} <= rule.names
    assert findings(rule, rule.passing) == []


def test_the_rules_page_and_the_schema_are_up_to_date():
    stale = [path.name for path, text in derived().items() if path.read_text("utf-8") != text]
    assert not stale, "Run `python3 dev.py rules`."


def test_the_rules_page_gives_each_rule_its_example_and_the_message_for_it():
    page = PAGE.read_text("utf-8")
    for name, rule in DECLARED.items():
        section = page.partition(f"\n## {name}\n")[2].partition("\nIt leaves this alone:")[0]
        assert rule.failing.strip() in section, name
        assert findings(rule, rule.failing)[0].message in section, name


def test_one_new_file_is_a_whole_rule(tmp_path):
    package = Path(storylint.__file__).parent
    copy = tmp_path / "server" / "storylint"
    shutil.copytree(package, copy, ignore=shutil.ignore_patterns("weights"))
    shutil.copytree(package.parents[1] / "profiles", tmp_path / "profiles")
    (copy / "rules" / "shout.py").write_text(NEW_RULE, "utf-8")
    model = json.dumps(str(package / "model" / "weights"))
    (tmp_path / "storylint.toml").write_text(f'model = {model}\n[severity]\n"tone/shout" = "warning"\n', "utf-8")
    (tmp_path / "a.md").write_text(f"{FINISHED}\nEveryone is thrilled!\n", "utf-8")

    def report(form):
        command = [sys.executable, "-m", "storylint", "check", "a.md", "--format", form]
        environment = os.environ | {"PYTHONPATH": str(copy.parent)}
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert (done.returncode, done.stderr) == (1, "")
        return done.stdout

    assert "This shouts." in report("html")
    rules = json.loads(report("sarif"))["runs"][0]["tool"]["driver"]["rules"]
    assert {rule["id"]: rule["shortDescription"]["text"] for rule in rules}["tone/shout"] == "A shout."


def test_a_check_that_a_program_adds_reaches_the_page(monkeypatch):
    monkeypatch.setitem(RULES, "house", lambda _: [Finding("house/style", "warning", 2, 4, "Not our style.")])
    assert "Not our style." in render_page([check(FINISHED)])


def test_a_rule_that_fails_is_named_without_the_draft_and_the_others_still_run(monkeypatch):
    def fail(analysis):
        raise ValueError(analysis.document.text)

    monkeypatch.setitem(RULES, "depth", fail)
    report = check(f"{FINISHED}\nThe drivers recieved it well.\n")
    [notice] = report.notices
    assert "`depth` failed" in notice
    assert "Harbour" not in notice
    assert "spelling" in [finding.rule for finding in report.findings]
