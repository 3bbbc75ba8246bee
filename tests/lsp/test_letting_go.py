"""What was worked out from a draft goes with it, apart from the model's recent readings."""

import asyncio
import time

import pytest
from lsp.editor import PATIENCE
from word_files import p, word_file

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def left_over(editor):
    """A check or a write to the cache that is under way holds its draft until it ends."""
    deadline = time.monotonic() + PATIENCE
    while (left := await editor.ask("spy/alive", {})) and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
    return left


async def test_closing_a_draft_lets_go_of_all_that_was_worked_out_from_it(editor, rough_draft):
    uri, _ = await editor.check(rough_draft.replace("Harbour", "Quayside"))
    await editor.recheck(uri)
    await editor.ask("storylint/panel", {"uri": uri})
    await editor.command("reorder", uri=uri)
    assert set(await editor.ask("spy/alive", {})) == {"Analysis", "Document", "Label", "Statement"}
    editor.close(uri)
    assert await left_over(editor) == {}


@pytest.mark.parametrize("kind", ["untitled", "file"])
async def test_no_decision_save_or_close_uses_the_shared_memory(editor, folder, rough_draft, kind):
    # A new name makes sentences that the model has yet to read.
    (file := folder / "draft.md").write_text(text := rough_draft.replace("Fernhill", f"Wharf{kind}"), "utf-8")
    uri, _ = await editor.check(text, file.as_uri() if kind == "file" else None)
    await editor.command("ignore", uri=uri, rule="spelling", subject="recieve")
    await editor.command("setProfile", uri=uri, profile="case-study")
    editor.save(uri)
    editor.close(uri)
    # Decisions are made in turn, so this one follows those of the save and the close.
    other, _ = await editor.check("It broke.", (folder / "other.md").as_uri())
    await editor.command("addWord", uri=other, word="Zorblat")
    assert await editor.ask("spy/shared", {}) == 0


async def test_commenting_on_a_word_file_leaves_nothing_of_it(editor, folder):
    (draft := folder / "draft.docx").write_bytes(word_file(p("The nightly job failed. We added a second database.")))
    await editor.ask("storylint/comment", {"uri": draft.as_uri(), "output": (folder / "copy.docx").as_uri()})
    assert await editor.ask("spy/shared", {}) == 0
    assert await left_over(editor) == {}
