"""Editors spell one file's URI in several ways, most of all on Windows."""

from pathlib import Path
from urllib.parse import quote

import pytest
from lsp.editor import codes
from systems import on_windows

from storylint.checker import check_file
from storylint.lsp.drafts import path_of

pytestmark = pytest.mark.asyncio(loop_scope="session")
TEXT = "We recieve alerts at the café.\r\n"


def as_vs_code(file):
    """`file:///c%3A/Users/...`"""
    return f"file://{quote('/' * bool(file.drive) + file.drive.lower() + file.as_posix().removeprefix(file.drive))}"


def in_capitals(file):
    return Path(str(file).upper()).as_uri()


@pytest.mark.parametrize("spelt", [as_vs_code, Path.as_uri, pytest.param(in_capitals, marks=on_windows)])
async def test_a_decision_holds_for_the_file_however_it_is_spelt(editor, folder, spelt):
    (folder / "Études de cas").mkdir()
    (file := folder / "Études de cas/Zoë #1 100%.md").write_bytes(TEXT.encode())
    uri, found = await editor.check(TEXT, spelt(file))
    assert "spelling" in codes(found)
    await editor.command("ignore", uri=uri, rule="spelling", subject="recieve")
    assert (folder / ".storylint/decisions.json").exists()
    assert "spelling" not in codes(await editor.recheck(uri))
    assert "spelling" not in [finding.rule for finding in check_file(file).findings]


@on_windows
async def test_a_share_is_named_by_its_host(monkeypatch):
    # To resolve it would be to look for the host.
    monkeypatch.setattr(Path, "resolve", lambda path: path)
    assert str(path_of("file://office/team%20share/a.md")) == r"\\office\team share\a.md"
