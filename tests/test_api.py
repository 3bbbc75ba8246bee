import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import EXAMPLES

import storylint
from storylint.moved import MOVED

ROOT = EXAMPLES.parent


def python(script):
    return subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], cwd=ROOT, encoding="utf-8")


def test_a_draft_is_checked_and_mended_with_the_public_names_alone():
    report = storylint.check_text("The drivers recieved their routes.", profile="case-study")
    [finding] = [finding for finding in report.findings if finding.rule == "spelling"]
    fix = finding.fixes()[0]
    assert storylint.apply_edits(report.text, fix.edits) == "The drivers received their routes."
    made = report, finding, fix, fix.edits[0], report.scores
    kinds = storylint.Report, storylint.Finding, storylint.Fix, storylint.Edit, storylint.Scores
    assert tuple(map(type, made)) == kinds


@pytest.mark.parametrize("profile", ["incident", ROOT / "profiles/incident.json", str(ROOT / "profiles/incident.json")])
@pytest.mark.parametrize("kind", [str, Path])
def test_a_file_takes_a_profile_by_name_or_path(profile, kind):
    assert storylint.check_file(kind(EXAMPLES / "finished-story.md"), profile=profile).profile_name == "incident"


def test_a_wrong_profile_or_file_is_a_clear_error():
    with pytest.raises(storylint.StorylintError, match="Did you mean 'incident'"):
        storylint.check_text("A draft.", profile="incidnet")
    with pytest.raises(storylint.StorylintError, match=r"nowhere\.md"):
        storylint.check_file("nowhere.md")


def test_importing_it_loads_no_model():
    assert (
        python("import sys, storylint; print('numpy' in sys.modules, 'check_text' in dir(storylint))") == "False True\n"
    )


def test_the_documented_example_prints_what_the_docs_say():
    script, output = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    assert python(script) == output


@pytest.mark.parametrize(("old", "new"), [*MOVED.items(), ("metrics.flow", "story.metrics.flow")])
def test_a_moved_module_is_the_same_module_at_its_old_path(old, new):
    __import__(f"storylint.{old}")
    assert sys.modules[f"storylint.{old}"] is sys.modules[f"storylint.{new}"]
