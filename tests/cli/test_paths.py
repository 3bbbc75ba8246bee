"""Names, pipes and open files, where Windows has its own ways. The answers are the same on every system."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from systems import needs_pipes, on_windows

from storylint.errors import StorylintError
from storylint.files import read_text, require_file_name

COMMAND = [sys.executable, "-m", "storylint"]
WRONG, RIGHT = "We recieve alerts at the café.\r\n", "We receive alerts at the café.\r\n"
DRAFT = "Études de cas/Zoë 東京 #1.md"


@pytest.mark.parametrize("given", [".", "Études de cas", str(Path("Études de cas/*.md"))])
def test_a_draft_that_is_found_is_named_with_slashes(storylint, write, given):
    write(DRAFT, WRONG)
    assert [document["path"] for document in storylint("check", given, "--format", "json").json["documents"]] == [DRAFT]


def test_drafts_are_in_one_order_whatever_their_case(storylint, write):
    names = [write(name, "We shipped it.") for name in ("B.md", "Z/a.md", "a.md")]
    assert [document["path"] for document in storylint("check", ".", "--format", "json").json["documents"]] == names


def test_what_other_tools_read_has_slashes_and_no_drive(storylint, write, tmp_path):
    # A terminal in VS Code gives the drive in lower case.
    file = str(tmp_path / write(DRAFT, WRONG))
    file = file[0].lower() + file[1:]
    (result, *_) = storylint("check", file, "--format", "sarif").json["runs"][0]["results"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert uri == "%C3%89tudes%20de%20cas/Zo%C3%AB%20%E6%9D%B1%E4%BA%AC%20%231.md"
    assert f"file={DRAFT}," in storylint("check", file, "--format", "github").out
    assert storylint("fix", file, "--diff").out.startswith(f"--- a/{DRAFT}\t\n")


def test_a_glob_with_slashes_matches_a_path_as_the_system_writes_it(storylint, write):
    write("storylint.toml", 'exclude = ["old/2024/*.md"]')
    run = storylint("check", Path(write("old/2024/a.md", WRONG)), "--format", "json")
    assert run.json["documents"][0]["status"] == "skipped"


def test_a_page_names_no_folder_of_a_path_that_lacks_a_drive(storylint, write, tmp_path):
    file = str(tmp_path / write("secret client/a.md", WRONG)).removeprefix(tmp_path.drive)
    page = storylint("check", file, "--format", "html").out
    assert ("a.md" in page, "secret client" in page) == (True, False)


def test_a_page_survives_the_shell_that_reads_it(storylint, write, tmp_path):
    write(DRAFT, f"# Café\r\n\r\n{WRONG}{WRONG}")
    run = subprocess.run([*COMMAND, "check", DRAFT, "--format", "html"], capture_output=True)
    page = run.stdout.decode("cp437" if sys.platform == "win32" else "utf-8")
    assert ("Caf&#233;" if sys.platform == "win32" else "Café") in page
    assert ("\r\r" in page, page.endswith("</html>\n")) == (False, True)


def test_standard_input_and_output_keep_their_bytes(tmp_path):
    # Windows would take the Ctrl+Z for the end of a text.
    text = f"# Café 東京\r\n\r\nWe shipped it.\x1a\r\n\r\n{WRONG}"
    argv = [*COMMAND, "check", "-", "--format", "json"]
    run = subprocess.run(argv, input=text.encode(), capture_output=True, cwd=tmp_path)
    (slip,) = (found for found in json.loads(run.stdout)["documents"][0]["findings"] if found["rule"] == "spelling")
    assert (text[slip["start"] : slip["end"]], b"\r" in run.stdout) == ("recieve", False)


def test_a_reader_that_has_gone_ends_a_command_quietly(storylint, write):
    reading, writing = os.pipe()
    os.close(reading)
    run = subprocess.run([*COMMAND, "fix", "--diff", write("a.md", WRONG)], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (2, b"")


def test_a_draft_is_fixed_once_another_program_lets_go_of_it(storylint, write, monkeypatch):
    """Only on Windows does an open file stand in the way."""
    with Path(write("a.md", WRONG)).open("rb") as held:
        sync = os.fsync
        monkeypatch.setattr(os, "fsync", lambda file: (sync(file), threading.Timer(0.1, held.close).start()))
        assert storylint("fix", "a.md").code == 0
    assert Path("a.md").read_bytes() == RIGHT.encode()


@on_windows
def test_a_draft_that_stays_open_elsewhere_is_left_whole(storylint, write, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    with Path(write("a.md", WRONG)).open("rb"):
        run = storylint("fix", "a.md")
    assert (run.code, "close any program that has the file open" in run.err) == (2, True)
    assert {file.name: file.read_bytes() for file in Path().iterdir()} == {"a.md": WRONG.encode()}


@pytest.mark.parametrize(("refusals", "is_read"), [(2, True), (99, False)])
def test_a_file_is_read_again_while_another_window_replaces_it(write, tmp_path, monkeypatch, refusals, is_read):
    def open_once_replaced(path, mode):
        if next(attempts) < refusals:
            raise PermissionError(13, "Access is denied")
        return really_open(path, mode)

    file, really_open, attempts = tmp_path / write("a.md", RIGHT), Path.open, iter(range(99))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", open_once_replaced)
        if is_read:
            assert read_text(file) == RIGHT
        else:
            with pytest.raises(StorylintError, match="Access is denied"):
                read_text(file)


@on_windows
@pytest.mark.parametrize("name", ["Q3: final", "why?", "a|b/team"])
def test_a_name_that_windows_forbids_is_refused_before_anything_is_written(storylint, word_draft, name):
    for argv in (
        ("comment", word_draft, "-o", f"{name}.docx"),
        ("profile", "learn", ".", "-o", f"{name}.json"),
        ("profile", "edit", "incident", "-o", f"{name}.json"),
    ):
        run = storylint(*argv)
        assert (run.code, "is not a name that Windows allows" in run.err) == (2, True)
    assert [file.name for file in Path().iterdir()] == [word_draft]


@on_windows
def test_so_is_the_name_of_a_device(tmp_path):
    for name in ("NUL", "con.json", "Aux .tar.gz", "lpt1/team.json"):
        with pytest.raises(StorylintError, match="Windows allows"):
            require_file_name(Path(name))
    for name in ("console.json", "com10.json", "a.nul", "../team.json"):
        require_file_name(tmp_path / name)


@needs_pipes
def test_a_profile_does_not_take_the_place_of_a_pipe(storylint):
    os.mkfifo("team.json")
    run = storylint("profile", "edit", "incident", "-o", "team.json")
    assert (run.code, "is not a regular file" in run.err, Path("team.json").is_fifo()) == (2, True, True)
