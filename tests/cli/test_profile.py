import json
import tomllib
from pathlib import Path

import pytest

from storylint.profile.storage import load_profile


@pytest.fixture
def library(write, finished_story):
    for number in range(3):
        write(f"library/{number}.md", finished_story.replace("PostgreSQL", "QuillDB"))
    write("library/broken.md", b"\xff\x00")
    return "library"


def test_learn_reports_to_a_program(storylint, library):
    flags = ["--name", "ours", "--genre", "story", "--credit", "Our archive", "--format", "json"]
    run = storylint("profile", "learn", library, "-o", "new/team.json", *flags)
    assert (run.code, run.json["documents"], Path(run.json["profile"])) == (0, 3, Path("new/team.json"))
    assert "broken.md: holds NUL bytes" in run.json["skipped"][0]
    assert run.json["warning"].startswith("Only 3 stories")
    assert {"kind": "Skill", "name": "QuillDB", "documents": 3} in run.json["proposals"]
    assert [json.loads(line) for line in run.err.splitlines()][-1] == {"stage": "Measuring", "done": 3, "total": 3}
    shown = storylint("profile", "show", "new/team.json", "--format", "json").json
    assert (shown["name"], shown["credit"], shown["documents"]) == ("ours", "Our archive", 3)
    checked = storylint("check", "library/0.md", "--profile", "new/team.json", "--format", "json")
    assert checked.json["documents"][0]["profile"] == "ours"


def test_proposals_paste_into_the_folders_settings(storylint, write, library):
    write("library/storylint.toml", 'skills = ["Zorp"]')
    run = storylint("profile", "learn", library, "-o", "team.json")
    assert "Skipped 1 file:" in run.out
    lines = run.out[run.out.index("skills = [") :]
    assert {"Zorp", "QuillDB"} <= set(tomllib.loads(lines)["skills"])
    write("library/storylint.toml", lines)
    assert storylint("profile", "learn", library, "-o", "team.json", "--format", "json").json["proposals"] == []


def test_an_interrupt_says_that_it_can_be_resumed(storylint, library, monkeypatch):
    def interrupt(stage, done, total):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("storylint.cli.profile.print_json_progress", interrupt)
        run = storylint("profile", "learn", library, "-o", "team.json", "--format", "json")
    assert (run.code, Path("team.json").exists()) == (130, False)
    assert "Run the same command again" in run.err
    assert storylint("profile", "learn", library, "-o", "team.json").code == 0
    assert [path.name for path in Path().glob("team.*")] == ["team.json"]


@pytest.mark.parametrize("output", ["library/0.md", "library"])
def test_learn_never_writes_over_a_story(storylint, library, output):
    run = storylint("profile", "learn", library, "-o", output)
    assert run.code == 2
    assert "such as team.json" in run.err
    assert Path("library/0.md").read_text("utf-8").startswith("# Fewer")


def test_show_prints_table_2_and_the_positions(storylint):
    profile = load_profile("incident")
    rows = [line.split() for line in storylint("profile", "show", "incident").out.splitlines()]
    d, band = profile.metrics["Cause_density"], profile.positions["Cause"]
    assert ["Cause_density", *(f"{x:.3f}" for x in (d.p10, d.q1, d.q2, d.q3, d.mean, d.deviation))] in rows
    assert ["Cause", f"{band.mean:.2f}", f"{band.deviation:.2f}", "yes"] in rows
    assert ["FRES:", f"{profile.fres.mean:.1f}", "±", f"{profile.fres.deviation:.1f}"] in rows
