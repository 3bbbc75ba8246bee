"""A draft's decisions stay with it when it gets another name."""

import pytest
from lsp.editor import MISPLACED, codes, start, until
from systems import move_user_folders

from storylint.checker import check_file

pytestmark = pytest.mark.asyncio(loop_scope="session")
SLIPS = "We recieve flurbish orders."
DECIDED = [
    "Picked the profile “Contextual Master”",
    "Labelled as Background",
    "Ignored: “recieve” may be misspelt.",
    "Added “flurbish” to the dictionary",
]


@pytest.fixture
def text(rough_draft):
    return f"{rough_draft}\n{SLIPS}\n"


async def decided(editor, text, file=None):
    if file:
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, "utf-8")
    uri, _ = await editor.check(text, file and file.as_uri(), "plaintext")
    await editor.command("setProfile", uri=uri, profile="contextual-master")
    await editor.command("correct", uri=uri, position=editor.position(uri, MISPLACED), categories=["Background"])
    await editor.command("ignore", uri=uri, rule="spelling", subject="recieve")
    await editor.command("addWord", uri=uri, word="flurbish")
    return uri


async def arrives(editor, uri, profile="contextual-master"):
    await until(lambda: editor.statuses(uri) and editor.statuses(uri)[-1]["profile"] == profile)
    # A command waits for the writes before it.
    await editor.command("addWord", uri=uri, word="quorble")
    return list(await editor.decisions(uri))


def holds_on_the_command_line(file):
    report = check_file(file)
    return report.profile_name == "contextual-master" and "spelling" not in [f.rule for f in report.findings]


@pytest.mark.parametrize("is_closed_first", [False, True])
async def test_save_as_even_into_a_folder_with_decisions_of_its_own(tmp_path, text, is_closed_first):
    (tmp_path / "team/.storylint").mkdir(parents=True)
    (file := tmp_path / "team/a.txt").write_text(text.rstrip(), "utf-8")
    async with start(folders=[tmp_path]) as editor:
        untitled = await decided(editor, text)
        if is_closed_first:
            editor.close(untitled)
        uri = editor.open("", file.as_uri(), "plaintext")
        editor.change(uri, text.rstrip())
        editor.save(uri)
        if not is_closed_first:
            editor.change(untitled, "")
            editor.close(untitled)
        assert await arrives(editor, uri) == DECIDED
    assert holds_on_the_command_line(file)
    assert "spelling" not in (tmp_path / ".storylint/decisions.json").read_text("utf-8")


async def test_an_untitled_draft_keeps_them_through_a_change_of_language_and_gives_none_away(tmp_path, text):
    async with start(folders=[tmp_path]) as editor:
        source, _ = await editor.check(text, (tmp_path / "source.txt").as_uri(), "plaintext")
        untitled = await decided(editor, text)
        editor.close(untitled)
        await editor.check(text, untitled, "markdown")
        await until(lambda: "spelling" not in codes(editor.published(untitled)[-1]["diagnostics"]))
        assert await arrives(editor, untitled) == DECIDED
        editor.close(untitled)
        await editor.command("addWord", uri=source, word="quorble")
        assert "spelling" in codes(await editor.recheck(source))


async def test_each_window_has_its_own_untitled_draft_which_outlasts_a_reload_but_not_its_window(text):
    async def marks(window, *texts):
        async with start(window=window) as editor:
            await editor.check(texts[0], uri)
            await editor.command("ignore", uri=uri, rule="spelling", subject="other")
            editor.change(uri, texts[-1])
            return "spelling" in codes(await editor.diagnostics(uri))

    async with start(window="first") as editor:
        uri, _ = await editor.check("We recieve alerts.")
        await editor.choose(uri, "recieve", "Ignore this")
    assert await marks("second", "We recieve alerts.")
    assert not await marks("first", "We recieve alerts.")
    assert await marks("first", "", "We recieve alerts.")


@pytest.mark.parametrize(("old", "new"), [("in/a.txt", "in/b.txt"), ("in", "out/done"), ("in/a.txt", "team/a.txt")])
async def test_a_rename_of_a_file_or_its_folder(editor, folder, text, old, new):
    (folder / "team/.storylint").mkdir(parents=True)
    editor.close(await decided(editor, text, folder / "in/a.txt"))
    # Rewritten, so that only the editor's word can tell which draft it is.
    (folder / "in/a.txt").write_text(rewritten := text.replace(".", "!"), "utf-8")
    editor.rename(folder / old, folder / new)
    file = folder / "in/a.txt".replace(old, new)
    assert await arrives(editor, editor.open(rewritten, file.as_uri(), "plaintext")) == DECIDED
    assert holds_on_the_command_line(file)
    assert "spelling" in codes((await editor.check(text, (folder / "in/a.txt").as_uri(), "plaintext"))[1])


async def test_a_rename_that_changes_only_the_case(editor, folder, text):
    editor.close(await decided(editor, text, folder / "a.txt"))
    (folder / "a.txt").write_text(rewritten := text.replace(".", "!"), "utf-8")
    editor.rename(folder / "a.txt", folder / "A.txt")
    assert await arrives(editor, editor.open(rewritten, (folder / "A.txt").as_uri(), "plaintext")) == DECIDED


@pytest.mark.parametrize("has_own_decisions", [False, True])
async def test_a_folder_that_holds_the_picked_profile(editor, folder, profile_with, text, has_own_decisions):
    (folder / "in" / (".storylint" if has_own_decisions else "")).mkdir(parents=True)
    profile_with(folder / "in/team.json", name="team")
    uri = await decided(editor, text, folder / "in/a.txt")
    await editor.command("setProfile", uri=uri, profile="team.json")
    editor.close(uri)
    editor.rename(folder / "in", folder / "out")
    uri = editor.open(text, (folder / "out/a.txt").as_uri(), "plaintext")
    assert await arrives(editor, uri, "team") == ["Picked the profile “team.json”", *DECIDED[1:]]


async def test_a_rename_outside_the_editor_is_recognised_and_a_copy_is_not(editor, folder, text):
    editor.close(await decided(editor, text, old := folder / "a.txt"))
    (new := folder / "b.txt").write_text(edited := text.replace("eleven", "twelve"), "utf-8")
    assert not holds_on_the_command_line(new)
    old.unlink()
    assert holds_on_the_command_line(new)
    editor.save(uri := editor.open(edited, new.as_uri(), "plaintext"))
    assert await arrives(editor, uri) == DECIDED
    old.write_text(text, "utf-8")
    assert [holds_on_the_command_line(file) for file in (old, new)] == [False, True]


async def test_what_was_decided_with_no_folder_open_joins_the_workspaces_decisions(tmp_path, text, monkeypatch):
    move_user_folders(monkeypatch, tmp_path / "mine")
    files = [tmp_path / "drafts" / name for name in ("a.txt", "b.txt")]
    async with start() as editor:
        for file in files:
            await decided(editor, text, file)
    async with start(folders=[tmp_path / "drafts"]) as editor:
        for file in files:
            assert await arrives(editor, editor.open(text, file.as_uri(), "plaintext")) == DECIDED
    move_user_folders(monkeypatch, tmp_path / "a colleague's")
    assert all(map(holds_on_the_command_line, files))
