import pytest
from lsp.editor import MISPLACED, codes, until

from storylint.checker import check_file

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_corrected_label_lasts_for_the_command_line_too_and_can_be_undone(editor, folder, rough_draft):
    (file := folder / "story.md").write_text(rough_draft, "utf-8")
    uri, _ = await editor.check(rough_draft, file.as_uri())
    assert "order/Solution" not in codes(await editor.choose(uri, MISPLACED, "This is a Background sentence"))
    sentence = await editor.ask("storylint/sentence", {"uri": uri, "position": editor.position(uri, MISPLACED)})
    assert (sentence["categories"], sentence["corrected"]) == (["Background"], True)
    assert "Benefit" in sentence["all"]
    assert check_file(file).analysis.labels[1].categories == ("Background",)
    assert "order/Solution" in codes(await editor.choose(uri, MISPLACED, "Let Storylint label this sentence"))


async def test_a_correction_for_an_older_text_or_no_category_is_refused(editor, folder, rough_draft):
    uri, _ = await editor.check(rough_draft, (folder / "story.md").as_uri())
    place = {"uri": uri, "position": editor.position(uri, MISPLACED)}
    await editor.command("correct", **place, version=editor.versions[uri] - 1, categories=["Problem"])
    await editor.command("correct", **place, categories=["Plot"])
    assert "has changed" in editor.messages[0]
    assert "no category 'Plot'" in editor.messages[1]
    assert list((folder / ".storylint").iterdir()) == []


async def test_ignore_this(editor, folder, rough_draft):
    uri, before = await editor.check(rough_draft, (folder / "story.md").as_uri())
    after = await editor.choose(uri, MISPLACED, "Ignore this")
    assert after == [diagnostic for diagnostic in before if diagnostic["code"] != "order/Solution"] != before


async def test_a_word_added_to_the_dictionary_is_known_in_every_open_document(editor, folder):
    uri, _ = await editor.check("We recieve alerts.", (folder / "a.md").as_uri())
    other, found = await editor.check("They recieve pages.", (folder / "b.md").as_uri())
    assert "spelling" in codes(found)
    async with editor.rechecking(other):
        await editor.choose(uri, "recieve", "Add to dictionary")
    assert "spelling" not in codes(await editor.diagnostics(other))
    assert (folder / ".storylint" / "dictionary.txt").read_text() == "recieve\n"


async def test_a_short_form_that_every_reader_knows_goes_in_the_dictionary(editor, folder, finished_story):
    text = finished_story.replace("trained the receptionists", "trained the DRG")
    uri, found = await editor.check(text, (folder / "a.md").as_uri())
    assert "reader/acronym" in codes(found)
    assert "reader/acronym" not in codes(await editor.choose(uri, "DRG", "Add to dictionary"))
    assert (folder / ".storylint" / "dictionary.txt").read_text() == "DRG\n"


async def test_each_root_keeps_its_own_decisions(editor, roots):
    uri, _ = await editor.check("We recieve alerts.", (roots[1] / "deep" / "a.md").as_uri())
    await editor.choose(uri, "recieve", "Add to dictionary")
    assert [(root / ".storylint").exists() for root in roots] == [False, True]


async def test_a_workspace_that_cannot_be_written_gets_one_clear_message(editor, folder):
    uri, _ = await editor.check("We recieve alerts.", (folder / "a.md").as_uri())
    # File modes do not stop root, so the place of the file that is written first is taken instead.
    (folder / ".storylint" / f".dictionary.txt.{editor.process.pid}.partial").mkdir()
    await editor.command("addWord", uri=uri, word="recieve")
    (message,) = editor.messages
    assert "dictionary.txt: cannot be written" in message


async def test_the_picker_writes_front_matter_even_over_a_bad_profile(editor, rough_draft):
    uri, _ = await editor.check(f"---\ntitle: Ours\nstorylint: incidnt\n---\n{rough_draft}")
    await editor.command("setProfile", uri=uri, profile="incident")
    assert editor.texts[uri] == f"---\ntitle: Ours\nstorylint: incident\n---\n{rough_draft}"
    assert (await editor.status(uri))["profile"] == "incident"
    await editor.command("setProfile", uri=uri, profile="off")
    assert (await editor.status(uri))["state"] == "skipped"


async def test_the_picker_is_remembered_for_plain_text_above_the_configuration(editor, folder, rough_draft):
    (folder / "storylint.toml").write_text('profile = "case-study"')
    uri, _ = await editor.check(rough_draft, (folder / "a.txt").as_uri(), "plaintext")
    await editor.command("setProfile", uri=uri, profile="incident")
    editor.close(uri)
    await editor.check(rough_draft, uri, "plaintext")
    assert (await editor.status(uri))["profile"] == "incident"
    assert editor.sent["workspace/applyEdit"] == []


async def test_the_next_untitled_document_does_not_inherit_a_pick(editor, roots, rough_draft):
    (roots[0] / ".storylint").mkdir()
    decisions = roots[0] / ".storylint" / "decisions.json"
    uri, _ = await editor.check(rough_draft, language="plaintext")
    await editor.command("setProfile", uri=uri, profile="off")
    assert await editor.recheck(uri) == []
    editor.close(uri)
    await until(lambda: '"off"' not in decisions.read_text())
    assert "depth/Benefit" in codes((await editor.check(rough_draft, uri, "plaintext"))[1])
    decisions.unlink()
    decisions.parent.rmdir()


async def test_the_next_untitled_document_does_not_inherit_what_was_ignored(editor, roots, rough_draft):
    (roots[0] / ".storylint").mkdir()
    decisions = roots[0] / ".storylint" / "decisions.json"
    uri, _ = await editor.check(rough_draft)
    await editor.command("ignore", uri=uri, rule="depth/Benefit", subject="")
    assert "depth/Benefit" not in codes(await editor.recheck(uri))
    editor.close(uri)
    await until(lambda: "depth/Benefit" not in decisions.read_text())
    assert "depth/Benefit" in codes((await editor.check(rough_draft, uri))[1])
    decisions.unlink()
    decisions.parent.rmdir()
