import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from first_release.common import MODEL

from storylint.cli.places import Places

EARLY = "We built a reminder service in Python"


def finding(document, rule):
    return next(found for found in document["findings"] if found["rule"] == rule)


def test_json_offsets_count_code_points_after_the_bom(storylint, write, rough_draft):
    text = rough_draft.replace("# ", "# 🔥 ").replace("in Python", "in **Python**").replace("\n", "\r\n")
    run = storylint("check", write("a.md", "\ufeff" + text), "--format", "json")
    (document,) = run.json["documents"]
    assert (run.code, run.json["version"]) == (1, 1)
    assert (document["status"], document["profile"], document["auto"]) == ("checked", "case-study", True)
    order = finding(document, "order/Solution")
    assert text[order["start"] :].startswith("We built a reminder")
    assert (order["line"], order["column"]) == (3, 112)
    assert order["fixes"][0]["title"] == "Move this Solution sentence later"
    markers = {(m["kind"], text[m["start"] : m["end"]]) for s in document["sentences"] for m in s["markers"]}
    assert {("Skill", "Python"), ("Skill", "PostgreSQL")} <= markers
    assert document["metrics"]["Benefit_density"] == {"value": 0, "grade": "Bad"}
    assert document["scores"]["scf_all"] == sum(document["scores"]["scf"].values())
    assert "text" not in document


def test_text_report(storylint, write, rough_draft):
    run = storylint("check", write("a.md", rough_draft))
    assert run.out.startswith("a.md  case-study (auto), 14 sentences\n")
    assert f"a.md:3:112: warning order/Solution\n    > {EARLY}" in run.out
    assert "Fix: Add Benefit detail" in run.out
    assert ["Benefit", "0", "Bad"] in [[*w[:2], w[-1]] for line in run.out.splitlines() if (w := line.split())]
    assert run.out.splitlines()[-1].startswith("Checked 1 file: 2 warnings")


def test_both_reports_say_ready_or_not_and_what_each_point_costs(storylint, write, rough_draft, finished_story):
    files = write("a.md", rough_draft), write("b.md", finished_story), write("c.md", "")
    rough, finished, blank, gone = storylint("check", *files, "gone.md", "--format", "json").json["documents"]
    assert [document["ready"] for document in (rough, finished, blank, gone)] == [False, True, False, False]
    cost = finding(rough, "depth/Benefit")["cost"]
    assert cost > finding(rough, "order/Solution")["cost"] > 0
    lines = storylint("check", "a.md").out.splitlines()
    assert lines[2:4] == [
        "  Not ready. Mend 2 warnings.",
        f"    1. The story says nothing about the result. (line 1, costs {cost})",
    ]
    assert storylint("check", "b.md").out.splitlines()[2] == "  Ready. No points to raise."


def test_a_point_has_no_cost_where_there_is_no_score(storylint, write):
    (document,) = storylint("check", write("a.md", "We recieve alerts."), "--format", "json").json["documents"]
    assert finding(document, "spelling")["cost"] is None


def test_the_summary_checklist_is_reported(storylint, write, finished_story):
    write("a.md", finished_story)
    summary = storylint("check", "a.md", "--format", "json").json["documents"][0]["summary"]
    assert "kept" in {fact["status"] for fact in summary["facts"]}
    assert f"The summary keeps {summary['score']:.0f}% of the key facts" in storylint("check", "a.md").out


def test_a_terminal_is_given_no_control_code_from_a_draft(storylint, write, rough_draft):
    run = storylint("check", write("a.md", rough_draft.replace("built a", "built \x1b[2J a")))
    assert "We built" in run.out
    assert "\x1b" not in run.out


@pytest.mark.parametrize(("level", "code"), [("warning", 0), ("info", 1), ("hint", 1), ("never", 0)])
def test_fail_on(storylint, write, level, code):
    write("storylint.toml", '[severity]\nspelling = "info"\n')
    assert storylint("check", write("a.md", "We recieve alerts every day."), "--fail-on", level).code == code


def test_never_passes_warnings_but_not_errors(storylint, write, rough_draft):
    assert storylint("check", write("a.md", rough_draft), "--fail-on", "never").code == 0
    assert storylint("check", "gone.md", "--fail-on", "never").code == 2


def test_an_unreadable_file_does_not_stop_the_others(storylint, write, finished_story):
    write("in/a.md", b"\x89PNG\x00\xff"), write("in/b/c.md", finished_story), write("in/README.md", "Hello.")
    run = storylint("check", "in", "gone.md", "in/README.md", "--format", "json")
    statuses = [(Path(d["path"]).name, d["status"]) for d in run.json["documents"]]
    assert statuses == [("a.md", "error"), ("c.md", "checked"), ("gone.md", "error"), ("README.md", "skipped")]
    assert all(d["reason"] for d in run.json["documents"] if d["status"] != "checked")
    assert run.code == 2
    assert "a.md: holds NUL bytes, so it is a binary file" in run.err


@pytest.mark.parametrize(
    ("flags", "config", "message"),
    [
        (["--profile", "incidnet"], "", "Did you mean 'incident'?"),
        (["--profile", "bad.json"], "", "bad.json: is damaged"),
        (["--model", "nowhere"], "", "model.json: cannot be read"),
        ([], 'profile = "bad.json"', "bad.json: is damaged"),
        ([], 'model = "nowhere"', "model.json: cannot be read"),
    ],
)
def test_a_bad_model_or_profile_is_one_message(storylint, write, rough_draft, flags, config, message):
    write("bad.json", "{"), write("storylint.toml", config)
    run = storylint("check", write("a.md", rough_draft), write("b.md", rough_draft), *flags)
    (line,) = run.err.splitlines()
    assert run.code == 2
    assert message in line


def test_wildcards_that_the_shell_left_are_expanded(storylint, write):
    write("[old]/a.md", ""), write("[old]/b/c.md", ""), write("[old]/d.txt", "")
    run = storylint("check", "[old]/**/*.md", "*.docx", "--format", "json")
    statuses = [(Path(d["path"]).name, d["status"]) for d in run.json["documents"]]
    assert statuses == [("a.md", "checked"), ("c.md", "checked"), ("*.docx", "error")]


def test_a_folder_that_cannot_be_listed_is_reported(storylint, write, monkeypatch):
    write("in/a.md", ""), write("in/locked/b.md", "")

    def scandir(path, real=os.scandir):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    run = storylint("check", "in")
    assert (run.code, "locked: cannot be read" in run.err, "Checked 1 file" in run.out) == (2, True, True)


def test_messages_are_utf_8_under_any_code_page(tmp_path):
    argv, page = [sys.executable, "-m", "storylint", "coverage", "café→.csv"], {"PYTHONIOENCODING": "cp1252"}
    assert "café→.csv".encode() in subprocess.run(argv, cwd=tmp_path, env=os.environ | page, capture_output=True).stderr


def test_a_folder_with_no_drafts_is_an_error(storylint, write):
    write("pictures/a.png", "x")
    run = storylint("check", "pictures")
    assert run.code == 2
    assert "pictures: holds no draft" in run.err


def test_standard_input_uses_the_working_folders_settings(storylint, write, monkeypatch, incident_report):
    write("storylint.toml", 'profile = "incident"')
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(incident_report.encode())))
    (document,) = storylint("check", "-", "--format", "json").json["documents"]
    assert (document["path"], document["profile"], document["auto"]) == ("-", "incident", False)


def test_a_word_file_comes_with_its_text(storylint, word_draft):
    (document,) = storylint("check", word_draft, "--format", "json").json["documents"]
    assert document["text"][finding(document, "order/Solution")["start"] :].startswith(EARLY)


def test_an_unscored_draft_says_why(storylint, write):
    run = storylint("check", write("empty.md", ""), "--format", "json")
    (document,) = run.json["documents"]
    assert (run.code, document["scores"]["overall"], document["findings"]) == (0, None, [])
    assert document["reason"] in storylint("check", "empty.md").out


def test_a_notice_is_shown(storylint, write, finished_story):
    run = storylint("check", write("a.md", f"---\ntitle: [\n---\n{finished_story}"), "--format", "json")
    assert any("front matter is not used" in notice for notice in run.json["documents"][0]["notices"])
    assert "a.md: the front matter is not used" in run.err


def test_a_model_with_no_heads_is_mentioned_once(storylint, write, rough_draft, incident_report):
    files = write("a.md", rough_draft), write("b.md", incident_report), write("c.md", rough_draft)
    run = storylint("check", *files, "--model", MODEL)
    assert (run.out + run.err).count("no heads") == 1
    assert storylint("check", *files, "--model", MODEL, "--format", "html").out.count("no heads") == 1


def test_only_real_line_ends_count():
    assert Places("a\r\nb\rc\u2028d\x0ce\nf").of(9) == (3, 5)


def test_json_needs_none_of_the_heavy_libraries(tmp_path, write):
    script = "import sys; from storylint.cli import main; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    argv = [sys.executable, "-c", script, "check", write("a.md", "We shipped it."), "--format", "json"]
    modules = set(subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True, check=True).stderr.split())
    assert "onnxruntime" in modules
    assert not modules & {"jinja2", "mpmath", "docx", "pygls"}


@pytest.mark.parametrize("command", ["check", "rank"])
def test_a_path_that_the_system_refuses_gets_a_message(storylint, command):
    run = storylint(command, "x" * 300)
    assert (run.code, len(run.err.splitlines())) == (2, 1)


def test_a_short_report_that_nobody_reads_brings_no_complaint(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    argv = [sys.executable, "-m", "storylint", "profile", "show", "incident"]
    done = subprocess.run(argv, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (2, b"")
