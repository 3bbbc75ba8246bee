"""Extreme input and a hostile machine, through the command: a result, or one clear refusal."""

import os
import subprocess
import sys

import pytest
from drafts import FINISHED

from storylint.coverage import cases
from storylint.document.limits import MAX_TEXT_BYTES
from storylint.files import MAX_BYTES

SENTENCE = "We moved the billing service to Kubernetes" + " and the nightly jobs stopped failing" * 26 + ". "


@pytest.mark.parametrize(
    ("make", "sentences"),
    [
        (lambda: SENTENCE * 1000, 1000),
        (lambda: ">" * 10_000 + " We fixed it.", 1),
        (lambda: '"We said ' * 10_000 + "it broke." + '"' * 10_000, 1),
        (lambda: "We moved the jobs and " * 1000 + "left.", 1),
    ],
    ids=["a megabyte on one line", "nested block quotations", "nested quotation marks", "a sentence of 5,000 words"],
)
def test_extreme_text_is_checked(storylint, write, make, sentences):
    run = storylint("check", write("a.md", make()), "--profile", "case-study", "--format", "json")
    (document,) = run.json["documents"]
    assert (document["status"], len(document["sentences"])) == ("checked", sentences)


@pytest.mark.parametrize(
    ("argv", "limit", "message"),
    [
        (["check", "big.md"], MAX_TEXT_BYTES, "2,000,000 characters"),
        (["profile", "show", "big.json"], MAX_BYTES, "50 MB"),
        (["compare", ".", ".", "--scores", "big.csv"], MAX_BYTES, "50 MB"),
        (["coverage", "big.jsonl"], 2_000_000, "2 MB"),
    ],
)
def test_a_file_just_past_its_limit_is_refused(storylint, tmp_path, monkeypatch, argv, limit, message):
    monkeypatch.setattr(cases, "MAX_BYTES", 2_000_000)
    with (tmp_path / argv[-1]).open("wb") as file:
        file.truncate(limit + 1)
    run = storylint(*argv)
    (line,) = run.err.splitlines()
    assert run.code == 2
    assert line.startswith(f"storylint: {argv[-1]}")
    assert message in line


def test_a_path_that_no_system_allows_is_one_message(storylint, write):
    write("storylint.toml", r'profile = "a\u0000.json"')
    run = storylint("check", write("a.md", ""))
    assert (run.code, "cannot be read" in run.err) == (2, True)


def test_checking_writes_nothing_so_a_workspace_may_be_read_only(storylint, write, tmp_path):
    assert storylint("check", write("a.md", FINISHED), "--fail-on", "never").code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["a.md"]


@pytest.mark.parametrize("obstacle", ["out", "out/team.json.resume"], ids=["unwritable", "damaged"])
def test_learning_names_a_journal_that_it_cannot_use(storylint, write, obstacle):
    write("in/a.md", FINISHED), write(obstacle, "Neither a folder nor a database.")
    run = storylint("profile", "learn", "in", "-o", "out/team.json")
    assert (run.code, "team.json.resume: cannot be used" in run.err) == (2, True)


def test_a_kill_in_the_middle_of_a_write_leaves_the_old_file(write, tmp_path):
    script = (
        "import os, pathlib; from storylint.files import write_atomically; "
        "os.fsync = lambda _: os.kill(os.getpid(), 9); write_atomically(pathlib.Path('team.json'), 'new')"
    )
    write("team.json", "old")
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == (9 if os.name == "nt" else -9)
    assert (tmp_path / "team.json").read_text("utf-8") == "old"
