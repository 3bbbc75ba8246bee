import asyncio
import json

import pytest
from lsp.editor import MISPLACED, codes, start, titled, until

from storylint.checker import check_file
from storylint.files import read_text

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_corrected_label_lasts_for_the_command_line_too_and_can_be_undone(editor, folder, rough_draft):
    (file := folder / "story.md").write_text(rough_draft, "utf-8")
    uri, _ = await editor.check(rough_draft, file.as_uri())
    assert "order/Solution" not in codes(await editor.choose(uri, MISPLACED, "This is a Background sentence"))
    sentence = await editor.ask("storylint/sentence", {"uri": uri, "position": editor.position(uri, MISPLACED)})
    assert (sentence["categories"], sentence["corrected"]) == (["Background"], True)
    assert "Benefit" in sentence["all"]
    assert sentence["names"]["Expert_Knowledge"]["name"] == "Expert Knowledge"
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
    await until(lambda: '"off"' not in read_text(decisions))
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
    await until(lambda: "depth/Benefit" not in read_text(decisions))
    assert "depth/Benefit" in codes((await editor.check(rough_draft, uri))[1])
    decisions.unlink()
    decisions.parent.rmdir()


async def test_each_decision_is_listed_with_its_words_and_undone_alone(editor, folder, rough_draft):
    text = f"{rough_draft}\nWe recieve flurbish orders.\n"
    (file := folder / "a.txt").write_text(text, "utf-8")
    uri, _ = await editor.check(text, file.as_uri(), "plaintext")
    await editor.command("setProfile", uri=uri, profile="case-study")
    before = await editor.recheck(uri)
    await editor.choose(uri, MISPLACED, "This is a Background sentence")
    await editor.choose(uri, "recieve", "Ignore this")
    await editor.choose(uri, "flurbish", "Add to dictionary")
    listed = await editor.decisions(uri)
    assert [(title, d["range"] and editor.text_in(uri, d["range"])[:27]) for title, d in listed.items()] == [
        ("Picked the profile “Case study”", None),
        ("Labelled as Background", MISPLACED),
        ("Ignored: “recieve” may be misspelt.", "recieve"),
        ("Added “flurbish” to the dictionary", "flurbish"),
    ]
    while listed:
        undone = listed.popitem()[1]["id"]
        await asyncio.gather(*(editor.command("undo", uri=uri, decision=undone) for _ in range(2)))
        assert await editor.decisions(uri) == listed
    assert await editor.recheck(uri) == before
    assert editor.messages == []


async def test_any_editor_can_undo_by_a_code_action(editor, folder):
    uri, before = await editor.check("It broke.\n\nWe recieve flurbish alerts.", (folder / "a.txt").as_uri(), "text")
    await editor.choose(uri, "recieve", "Ignore this")
    await editor.choose(uri, "flurbish", "Add to dictionary")
    assert await editor.actions(uri, "recieve", triggerKind=2) == []
    await editor.command("setProfile", uri=uri, profile="off")
    assert titled(await editor.actions(uri, "It"), "Undo “Turned checking off”")["kind"] == "refactor"
    await editor.choose(uri, "It", "Undo “Turned checking off”")
    await editor.choose(uri, "recieve", "Undo “Ignored: “recieve” may be misspelt.”")
    assert await editor.choose(uri, "flurbish", "Undo “Added “flurbish” to the dictionary”") == before


async def test_two_windows_that_decide_at_once_lose_nothing(tmp_path):
    async def decide(editor, name):
        uri, _ = await editor.check("We recieve alerts.", (tmp_path / f"{name}.md").as_uri())
        await together.wait()
        words = [f"{name}{number}" for number in range(40)]
        await asyncio.gather(
            *(editor.command("ignore", uri=uri, rule="spelling", subject=word) for word in words),
            *(editor.command("addWord", uri=uri, word=word) for word in words),
        )
        return editor.messages

    together, store = asyncio.Barrier(2), tmp_path / ".storylint"
    async with start(folders=[tmp_path]) as first, start(folders=[tmp_path]) as second:
        assert await asyncio.gather(decide(first, "first"), decide(second, "second")) == [[], []]
    assert len(json.loads((store / "decisions.json").read_bytes())["ignored"]) == 80
    assert len(set((store / "dictionary.txt").read_text("utf-8").split())) == 80
    assert sorted(file.name for file in store.iterdir()) == ["decisions.json", "dictionary.txt"]
