import re
from pathlib import Path

import pytest
import yaml
from pydantic_sarif.model import StaticAnalysisResultsFormatSarifVersion210JsonSchema as SarifLog

from storylint.cli.formats.sarif import descriptor
from storylint.document import SUFFIXES
from storylint.rules import DECLARED

HOOKS = Path(__file__).parents[2] / ".pre-commit-hooks.yaml"


def test_sarif_fits_its_schema(storylint, write, rough_draft, word_draft, tmp_path):
    write("my drafts/é.md", rough_draft.replace("Fernhill Clinics runs", "Fernhill Clinics 🔥 runs"))
    run = storylint("check", tmp_path / "my drafts", word_draft, "gone.md", "--format", "sarif")
    SarifLog.model_validate_json(run.out)
    (log,) = run.json["runs"]
    markdown, word = (r["locations"][0]["physicalLocation"] for r in log["results"] if r["ruleId"] == "order/Solution")
    assert log["columnKind"] == "unicodeCodePoints"
    assert markdown == {
        "artifactLocation": {"uri": "my%20drafts/%C3%A9.md"},
        "region": {"startLine": 3, "startColumn": 114, "endLine": 3, "endColumn": 223},
    }
    assert word == {"artifactLocation": {"uri": "draft.docx"}}
    assert {rule["id"] for rule in log["tool"]["driver"]["rules"]} == {result["ruleId"] for result in log["results"]}
    (invocation,) = log["invocations"]
    assert not invocation["executionSuccessful"]
    assert "gone.md: cannot be read" in invocation["toolExecutionNotifications"][0]["message"]["text"]


def test_sarif_fixes_are_the_json_reports(storylint, write):
    write("a.md", "We recieve alerts every day.")
    results = storylint("check", "a.md", "--format", "sarif").json["runs"][0]["results"]
    (spelling,) = (result for result in results if result["ruleId"] == "spelling")
    assert spelling["level"] == "note"
    assert spelling["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {
            "deletedRegion": {"startLine": 1, "startColumn": 4, "endLine": 1, "endColumn": 11},
            "insertedContent": {"text": "receive"},
        }
    ]


def test_sarif_doubles_braces_and_explains_each_rule(storylint, write):
    write("a.md", "We thank [Client name] for it.")
    (log,) = storylint("check", "a.md", "{0}.md", "--format", "sarif").json["runs"]
    assert log["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"].startswith("{{0}}.md: ")
    assert "placeholder" in [rule["id"] for rule in log["tool"]["driver"]["rules"]]
    for rule in map(descriptor, DECLARED):
        texts = [rule["shortDescription"]["text"], rule["fullDescription"]["text"], *rule["help"].values()]
        assert not any(re.search(r"[{}]|\.md[#)]", re.sub(r"\{\{|\}\}", "", text)) for text in texts)
        # GitHub's limit.
        assert len(texts[0]) < len(texts[1]) <= 1024
        assert "It marks:" in texts[2]


@pytest.mark.parametrize("root", [".git", "GITHUB_WORKSPACE"])
def test_paths_are_from_the_repositorys_root_wherever_the_command_runs(storylint, write, monkeypatch, tmp_path, root):
    write("clone/docs/a.md", "We recieve alerts."), write("clone/site/b.md", "We recieve alerts.")
    if root == ".git":
        write("clone/.git", "gitdir: elsewhere")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path if root == ".git" else tmp_path / "clone"))
    for folder, paths in (("clone/docs", ("a.md", "../site")), (".", (tmp_path / "clone",))):
        monkeypatch.chdir(tmp_path / folder)
        annotations, log = (storylint("check", *paths, "--format", name).out for name in ("github", "sarif"))
        assert set(re.findall("file=([^,]*)", annotations)) == {"docs/a.md", "site/b.md"}
        assert set(re.findall('"uri": "([^"]*)', log)) == {"docs/a.md", "site/b.md"}


def test_github_commands_are_escaped(storylint, write, rough_draft):
    lines = storylint("check", write("50%, a.md", rough_draft), "x\n::y.md", "--format", "github").out.splitlines()
    assert all(re.match("::(warning|notice|error) title=", line) for line in lines)
    start = "::warning title=storylint order/Solution,file=50%25%2C a.md,line=3,endLine=3,col=112,endColumn=221::"
    assert any(line.startswith(start) for line in lines)
    assert lines[-1].startswith("::error title=storylint,file=x%0A%3A%3Ay.md::x%0A::y.md: cannot be read")


def test_github_gets_no_columns_across_lines(storylint, write, rough_draft):
    run = storylint("check", write("a.md", rough_draft.replace(" that sends", "\nthat sends")), "--format", "github")
    assert "order/Solution,file=a.md,line=3,endLine=4::" in run.out


def test_html_is_one_page_for_all_files(storylint, write, rough_draft, finished_story):
    run = storylint("check", write("a.md", rough_draft), write("b.md", finished_story), "--format", "html")
    assert (run.code, run.out.count("<!doctype html>"), run.out.count("<article>")) == (1, 1, 2)


def test_the_pre_commit_hook_runs_on_every_kind_of_draft(storylint, write, rough_draft):
    hook, _ = yaml.safe_load(HOOKS.read_text("utf-8"))
    assert all(re.search(hook["files"], f"a{suffix}") for suffix in SUFFIXES if "htm" not in suffix)
    assert not re.search(hook["files"], "a.py")
    assert storylint(*hook["entry"].split()[1:], write("a.md", rough_draft)).code == 1


def test_the_pre_commit_hook_that_fixes_leaves_word_files_alone(storylint, write):
    _, hook = yaml.safe_load(HOOKS.read_text("utf-8"))
    assert [bool(re.search(hook["files"], name)) for name in ("a.md", "a.rst", "a.docx")] == [True, True, False]
    assert storylint(*hook["entry"].split()[1:], write("a.md", "We recieve alerts.")).code == 0
    assert Path("a.md").read_text("utf-8") == "We receive alerts."
