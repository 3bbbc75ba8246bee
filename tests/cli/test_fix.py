import os
import shutil
import subprocess
from pathlib import Path

import pytest
from systems import needs_links

from storylint import mending
from storylint.cli import fix
from storylint.document import Edit, Fix
from storylint.rules import RULES
from storylint.rules.finding import Finding

WRONG, RIGHT = (
    "# Café 🔥\n\nWe recieve alerts.\n\nTeh pager didnt ring.",
    "# Café 🔥\n\nWe receive alerts.\n\nThe pager didn't ring.",
)
SUM = "Monthly hosting costs fell from £80,000 to £60,000, a saving of 40%.\n"


def read(name):
    return Path(name).read_bytes().decode()


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [("", "utf-8", "\n"), ("\ufeff", "utf-8", "\r\n"), ("\ufeff", "utf-16-le", "\r\n"), ("\ufeff", "utf-16-be", "\r")],
)
def test_a_file_keeps_its_bytes_but_for_the_fixes_and_is_written_once(storylint, write, mark, encoding, line_end):
    wrong, right = ((mark + text.replace("\n", line_end)).encode(encoding) for text in (WRONG, RIGHT))
    run = storylint("fix", write("a.md", wrong))
    assert (run.code, Path("a.md").read_bytes()) == (0, right)
    assert run.out.startswith("a.md:3:4: spelling “recieve”: Change to “receive”\n")
    assert "Made 3 fixes in 1 file." in run.out
    status = Path("a.md").stat()
    assert storylint("fix", "a.md").out.startswith("Nothing to fix.")
    assert (Path("a.md").stat().st_ino, Path("a.md").stat().st_mtime_ns) == (status.st_ino, status.st_mtime_ns)


@needs_links
def test_a_link_stays_a_link_and_its_file_keeps_its_mode(storylint, write):
    real = Path(write(f"real/{'a' * 250}.md", WRONG))
    real.chmod(0o640), os.utime(real, (0, 0)), Path("link.md").symlink_to(real)
    assert storylint("fix", "link.md").code == 0
    assert (Path("link.md").is_symlink(), real.stat().st_mode & 0o777, read(real)) == (True, 0o640, RIGHT)
    assert real.stat().st_mtime > 0
    assert list(real.parent.iterdir()) == [real]


@pytest.mark.parametrize(
    "text",
    [
        "The queue was enaged at noon.",
        "The daemon ipamd restarted, and mybinder came back.",
        "Forrester praised it. Alexandre agreed.",
        "See [[how we recieve alerts]] and [teh runbook].\n\n[teh runbook]: https://example.test",
        "The log said `recieve failed`.",
        "<!-- storylint-disable spelling -->\n\nWe recieve alerts.",
        "---\nstorylint: off\n---\n\nWe recieve alerts.",
        SUM,
    ],
    ids=["two candidates", "tools", "names", "labels", "code", "disabled", "off", "a figure"],
)
def test_what_takes_judgement_is_left(storylint, write, text):
    assert (storylint("fix", write("a.md", text)).code, read("a.md")) == (0, text)


def test_a_right_fix_that_would_break_a_link_is_left(storylint, write):
    kept = "## The begining\n\nSee [above](#the-begining).\n"
    storylint("fix", write("a.md", f"{kept}\nIt occured at the begining.\n"))
    assert read("a.md") == f"{kept}\nIt occurred at the beginning.\n"


def test_a_figure_changes_only_when_its_rule_is_named(storylint, write):
    rest = "\nThe order system ran on 140 servers.\n\nAll 120 servers were moved with no loss of data. We recieve it.\n"
    assert "--rule figures/arithmetic (1)" in storylint("fix", write("a.md", SUM + rest), "--diff").err
    storylint("fix", "a.md", "--rule", "figures")
    assert read("a.md") == SUM.replace("40%", "25%") + rest


def test_moves_are_made_when_named_and_prompts_never(storylint, write, rough_draft):
    storylint("fix", write("a.md", rough_draft)), storylint("fix", "a.md", "--rule", "depth")
    assert read("a.md") == rough_draft
    storylint("fix", "a.md", "--rule", "order")
    moved = read("a.md")
    assert moved.index("We built a reminder") > moved.index("£600,000")
    assert sorted(moved.split()) == sorted(rough_draft.split())
    assert storylint("fix", "a.md", "--rule", "order").out.startswith("Nothing to fix.")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_diff_writes_nothing_and_git_applies_it(storylint, write):
    wrong, right = (
        "\ufeff" + text.replace("\n", "\r\n").replace("alerts", "all\u2028 alerts") for text in (WRONG, RIGHT)
    )
    run = storylint("fix", write("my drafts/a.md", wrong), "--diff")
    assert (run.code, read("my drafts/a.md")) == (0, wrong)
    assert run.err.startswith("Would make 3 fixes")
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=run.out.encode(), check=True)
    assert read("my drafts/a.md") == right


def test_one_bad_file_costs_one_file(storylint, write, monkeypatch):
    files = write("a.md", b"Caf\xe9"), write("b.md", WRONG), write("c.py", WRONG), write("d.md", WRONG)
    monkeypatch.setattr(os, "access", lambda path, _mode: Path(path).name != "b.md")
    run = storylint("fix", *files)
    assert (run.code, [read(name) for name in files[1:]]) == (2, [WRONG, WRONG, RIGHT])
    assert [line.split()[1] for line in run.err.splitlines()] == ["a.md:", "b.md:", "c.py:"]


def test_a_file_that_is_saved_meanwhile_is_not_written_over(storylint, write, monkeypatch):
    monkeypatch.setattr(fix, "mend", lambda *given: write("a.md", "Newer.") and mending.mend(*given))
    run = storylint("fix", write("a.md", WRONG))
    assert (run.code, read("a.md"), "has changed since" in run.err) == (2, "Newer.", True)


def test_fixes_that_undo_each_other_are_not_written(storylint, write, monkeypatch):
    def swap(analysis):
        other = Fix("Swap", (Edit(0, 1, "B" if analysis.document.text[0] == "A" else "A"),), is_sure=True)
        return [Finding("swap", "info", 0, 1, "Swap it.", fixes=lambda: [other])]

    monkeypatch.setitem(RULES, "swap", swap)
    run = storylint("fix", write("a.md", "A day went by."))
    assert (run.code, read("a.md"), "do not come to an end" in run.err) == (2, "A day went by.", True)


def test_a_word_file_is_pointed_to_comment(storylint, word_draft):
    before = Path(word_draft).read_bytes()
    runs = storylint("fix", word_draft, "--rule", "order"), storylint("fix", ".", "--rule", "order")
    assert [(run.code, "`storylint comment`" in run.err) for run in runs] == [(2, True), (0, True)]
    assert Path(word_draft).read_bytes() == before


@pytest.mark.parametrize(
    ("argv", "said"), [(["a.md", "--rule", "ordr"], "Did you mean 'order'?"), (["-"], "Give a file")]
)
def test_a_wrong_argument_stops_it_before_any_change(storylint, write, argv, said):
    write("a.md", WRONG)
    run = storylint("fix", *argv)
    assert (run.code, said in run.err, read("a.md")) == (2, True, WRONG)


def test_a_rule_of_a_team_s_own_category_can_be_named(storylint, write, tmp_path):
    parts = ["## Aim\n\nWe want shorter queues.\n", "## Steps\n\nWe open a second till. We train two more people.\n"]
    storylint("profile", "learn", write("form.md", "## Aim\n\n## Steps\n"), "-o", "form.json", "--genre", "new")
    assert storylint("fix", write("plan.md", "\n".join(reversed(parts))), "--rule", "order/Aim").code == 0
    assert (tmp_path / "plan.md").read_text("utf-8") == "\n".join(parts)
