import os
from pathlib import Path

import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, check, found, marked, story
from systems import needs_pipes

from storylint.checker import check_file, plan_check
from storylint.errors import StorylintError
from storylint.library import find_drafts
from storylint.settings.layer import Layer
from storylint.settings.resolve import Context, is_boilerplate


def settings_of(file, text="", **context):
    return plan_check(text, "markdown", Context(file.name, file, **context)).settings


def configure(folder, text, name="storylint.toml"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, "utf-8-sig", newline="\r\n")


def test_the_nearest_setting_wins(tmp_path):
    file, editor = tmp_path / "a.md", Layer(profile="contextual-master")
    assert settings_of(file).profile == "auto"
    assert settings_of(file, editor=editor).profile == "contextual-master"
    configure(tmp_path, 'profile = "case-study"\n')
    assert settings_of(file, editor=editor).profile == "case-study"
    front_matter = "---\nstorylint: incident\n---\n"
    assert settings_of(file, front_matter, editor=editor).profile == "incident"
    assert settings_of(file, front_matter, flags=Layer(profile="case-study")).profile == "case-study"


def test_the_nearest_file_counts_and_pyproject_only_with_its_table(tmp_path):
    configure(tmp_path, '[tool.storylint]\nprofile = "incident"\n', "pyproject.toml")
    configure(tmp_path / "a", '[project]\nname = "other"\n', "pyproject.toml")
    configure(tmp_path / "a/b", 'profile = "team.json"\n')
    assert settings_of(tmp_path / "a/x.md").profile == "incident"
    assert settings_of(tmp_path / "a/b/c/x.md").profile == str(tmp_path / "a/b/team.json")


def test_profiles_by_glob_and_exclusions(tmp_path):
    configure(tmp_path, 'exclude = ["old/"]\n[profiles]\n"*.md" = "case-study"\n"outages/**" = "incident"\n')
    files = [
        tmp_path / name for name in ("a.md", "outages/2024/b.md", "old/c.md", "README.md", "~$a.docx", ".git/d.md")
    ]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(FINISHED, "utf-8")
    assert [settings_of(file).profile for file in files[:4]] == ["case-study", "incident", "off", "off"]
    assert find_drafts(tmp_path) == files[:2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('profil = "incident"', "no setting 'profil'. Did you mean 'profile'"),
        ('profile = "incidents"', "Did you mean 'incident'"),
        ('[severity]\n"depth/Benefits" = "off"', "Did you mean 'depth/Benefit'"),
        ('[severity]\nspelling = "warn"', "Did you mean 'warning'"),
        ('profile = "AUTO"', "Did you mean 'auto'"),
        ('profile = "auto."', "Did you mean 'auto'"),
        (r"exclude = ['old\drafts']", "has a backslash"),
        ('words = "kubectl"', "`words`"),
        ("profile = incident", "not valid TOML.*line 1"),
    ],
)
def test_a_wrong_setting_is_named_with_the_nearest_right_one(tmp_path, text, message):
    configure(tmp_path, text)
    with pytest.raises(StorylintError, match=rf"storylint\.toml: .*{message}"):
        settings_of(tmp_path / "a.md")


def test_settings_as_powershell_saves_them(tmp_path):
    (tmp_path / "storylint.toml").write_text('words = ["café"]\n', "utf-16", newline="\r\n")
    assert settings_of(tmp_path / "a.md", workspace=tmp_path).words == {"café"}


def test_front_matter_as_yaml_reads_it(tmp_path):
    table = "---\nstorylint:\n  severity: {spelling: off}\n  facts: {Timeframe: 2021}\n---\n"
    settings = settings_of(tmp_path / "a.md", table)
    assert (settings.severity, settings.facts) == ({"spelling": "off"}, {"Timeframe": ("2021",)})
    assert settings_of(tmp_path / "a.md", "---\nstorylint: off\n---\n").profile == "off"


def test_an_untrusted_workspace_cannot_name_a_model(tmp_path):
    configure(tmp_path, 'model = "weights"\n')
    assert settings_of(tmp_path / "a.md").model == tmp_path / "weights"
    assert settings_of(tmp_path / "a.md", trusted=False).model is None


@pytest.mark.parametrize(
    "name", ["README.md", "readme.de.txt", "CHANGELOG.md", "LICENSE-MIT.txt", "requirements-dev.txt", "SECURITY.md"]
)
def test_boilerplate(name):
    assert is_boilerplate(Path(name))


@pytest.mark.parametrize(
    "name", ["security-incident.md", "requirements.md", "changes-at-acme.md", "licence-renewal.md", "notice-period.txt"]
)
def test_a_story_with_a_name_like_boilerplate(name):
    assert not is_boilerplate(Path(name))


def test_severity_by_rule_and_family_and_words(tmp_path):
    file = tmp_path / "a.md"
    file.write_text(story(BACKGROUND, PROBLEM, SOLUTION, SOLUTION, "We recieve teh orders."), "utf-8")
    configure(tmp_path, 'words = ["teh"]\n[severity]\ndepth = "off"\n"depth/Benefit" = "hint"\nspelling = "warning"\n')
    findings = found(check_file(file), ("depth", "spelling"))
    assert [(f.rule, f.severity) for f in findings] == [("depth/Benefit", "hint"), ("spelling", "warning")]


def test_comments_turn_a_rule_off_and_on():
    text = story(
        "We recieve it.",
        "<!-- storylint-disable spelling -->",
        "It is teh one.",
        "<!-- storylint-enable -->",
        "It occured.",
    )
    assert [words for _, words in marked(check(text), "spelling")] == ["recieve", "occured"]


def test_a_comment_under_the_title_turns_off_depth_for_the_whole_story():
    text = story("<!-- storylint-disable depth/Problem -->", BACKGROUND, SOLUTION, BENEFIT)
    assert found(check(text), "depth/Problem") == []
    assert found(check(text.replace("Problem", "Benefit")), "depth/Problem")


@pytest.mark.parametrize(("named", "is_used"), [("team.json", True), ("../team.json", False), ("/team.json", False)])
def test_an_untrusted_draft_can_name_only_a_profile_beside_it(tmp_path, named, is_used):
    settings = settings_of(tmp_path / "a.md", f"---\nstorylint: {named}\n---\n", trusted=False)
    assert settings.profile == (str(tmp_path / named) if is_used else "auto")


@needs_pipes
def test_a_pipe_is_no_profile(tmp_path):
    os.mkfifo(tmp_path / "team.json")
    with pytest.raises(StorylintError, match="not a regular file"):
        check(FINISHED, profile=str(tmp_path / "team.json"))


def test_a_pyproject_that_is_not_ours_may_be_in_any_encoding(tmp_path):
    (tmp_path / "pyproject.toml").write_bytes('[project]\nauthors = ["Zoë"]\n'.encode("cp1252"))
    assert settings_of(tmp_path / "a.md").profile == "auto"


@pytest.mark.parametrize(("typed", "meant"), [("speling", "spelling"), ("coverage/Protagnist", "coverage/Protagonist")])
def test_a_wrong_rule_in_a_comment_is_named_with_the_nearest(typed, meant):
    report = check(f"<!-- storylint-disable coverage/Budget {typed} -->\n\n{FINISHED}")
    assert report.notices == (f"draft: there is no rule '{typed}'. Did you mean '{meant}'?",)


@pytest.mark.parametrize(
    "table",
    [
        '[tool]\nstorylint.profile = "incident"',
        '[tool]\n  storylint = { profile = "incident" }',
        '[ tool . "storylint" ]\nprofile = "incident"',
        'tool = { ruff = {}, storylint.profile = "incident" }',
    ],
)
def test_our_table_in_a_pyproject_may_be_written_in_any_way(tmp_path, table):
    (tmp_path / "pyproject.toml").write_text(table)
    assert settings_of(tmp_path / "a.md").profile == "incident"


def test_a_broken_pyproject_that_only_depends_on_us_is_not_ours(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[project\ndev = ["ruff", "storylint==0.1", "storylint"]')
    assert settings_of(tmp_path / "a.md").profile == "auto"
