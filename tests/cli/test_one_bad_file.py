"""In CI, one bad file costs one file, and one that is excluded or off costs nothing."""

import os
from pathlib import Path

import pytest
from systems import needs_pipes

from storylint.cli import drafts

GOOD = "We shipped it."


def statuses(run):
    return {document["path"]: document["status"] for document in run.json["documents"]}


@pytest.mark.parametrize("config", ["profile = ", 'profil = "incident"', 'exclude = ["a\\\\b"]', b"\xff"])
def test_a_bad_configuration_costs_the_files_under_it(storylint, write, config):
    for name in ("a.md", "team/b.md", "team/c.md", "z.md"):
        write(name, GOOD)
    write("team/storylint.toml", config)
    run = storylint("check", ".", "--format", "json")
    assert statuses(run) == {"a.md": "checked", "team/b.md": "error", "team/c.md": "error", "z.md": "checked"}
    assert (run.code, run.err.count("storylint.toml")) == (2, 1)


@needs_pipes
@pytest.mark.parametrize("pipe", ["team/b.md", "team/.storylint/dictionary.txt", "team/.storylint/decisions.json"])
def test_a_pipe_is_not_waited_for(storylint, write, pipe):
    write("a.md", GOOD), write("team/.storylint/other", ""), os.mkfifo(pipe)
    if not Path("team/b.md").exists():
        write("team/b.md", GOOD)
    run = storylint("check", ".", "--format", "json")
    assert statuses(run) == {"a.md": "checked", "team/b.md": "error"}
    assert f"{Path(pipe).name}: is not a regular file" in run.err


@needs_pipes
def test_a_pipe_that_a_wildcard_names_is_not_waited_for(storylint, write):
    write("a.md", GOOD), os.mkfifo("queue")
    assert statuses(storylint("check", "*", "--format", "json")) == {"a.md": "checked", "queue": "error"}


@needs_pipes
def test_a_shells_own_pipe_is_read(storylint):
    reading, writing = os.pipe()
    os.write(writing, GOOD.encode()), os.close(writing)
    assert list(statuses(storylint("check", f"/dev/fd/{reading}", "--format", "json")).values()) == ["checked"]
    os.close(reading)


@pytest.mark.parametrize("error", [PermissionError(13, "Permission denied"), ValueError("Our secret client")])
def test_a_fault_that_nothing_foresaw_costs_its_file(storylint, write, monkeypatch, error):
    def check_file(path, context, real=drafts.check_file):
        if path.name == "a.md":
            raise error
        return real(path, context)

    monkeypatch.setattr(drafts, "check_file", check_file)
    run = storylint("check", write("a.md", GOOD), write("b.md", GOOD), "--format", "json")
    assert (run.code, statuses(run)) == (2, {"a.md": "error", "b.md": "checked"})
    assert "secret" not in run.out + run.err


FAULTY = {
    "binary.md": b"\x89PNG\0",
    "latin.md": "Café".encode("cp1252"),
    "long.md": "a" * 2_000_001,
    "damaged.docx": "No zip",
    "front.md": "---\nstorylint: incidnet\n---\n",
}


@pytest.mark.parametrize("config", ['exclude = ["old/"]', 'profile = "off"', '[profiles]\n"old/**" = "off"'])
def test_what_is_excluded_raises_no_error(storylint, write, config):
    write("storylint.toml", config)
    files = [write(f"old/{name}", content) for name, content in FAULTY.items()]
    run = storylint("check", *files, "old", "--format", "json")
    assert (run.code, run.err, statuses(run)) == (0, "", dict.fromkeys((*files, "old"), "skipped"))
    assert storylint("check", "old/gone.md").code == 2


@pytest.mark.parametrize(("outer", "status"), [('exclude = ["theirs/"]', "skipped"), ('profile = "off"', "error")])
def test_a_bad_configuration_is_passed_over_only_if_it_is_excluded(storylint, write, outer, status):
    write("storylint.toml", outer), write("theirs/storylint.toml", 'profile = "incidnet"')
    assert statuses(storylint("check", write("theirs/a.md", GOOD), "--format", "json")) == {"theirs/a.md": status}


def test_front_matter_turns_off_a_file_that_has_a_fault(storylint, write):
    off = b"---\nstorylint: off\n---\n"
    write("latin.md", off + FAULTY["latin.md"]), write("long.md", off + b"a" * 2_000_000)
    write("team/storylint.toml", "["), write("team/a.md", off)
    run = storylint("check", ".", write("README.md", FAULTY["latin.md"]), "--format", "json")
    assert (run.code, run.err, list(statuses(run).values())) == (0, "", 4 * ["skipped"])


def test_front_matter_brings_an_excluded_file_back_with_its_fault(storylint, write):
    write("storylint.toml", 'exclude = ["*.md"]')
    assert storylint("check", write("a.md", b"---\nstorylint: incident\n---\nCaf\xe9")).code == 2


def test_an_excluded_folder_need_not_be_readable(storylint, write, monkeypatch):
    write("storylint.toml", 'exclude = ["locked/"]'), write("a.md", GOOD), write("locked/b.md", GOOD)

    def scandir(path, real=os.scandir):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    assert statuses(storylint("check", ".", "--format", "json")) == {"a.md": "checked"}
