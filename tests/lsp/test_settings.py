import pytest
from first_release.common import MODEL
from lsp.editor import codes, only, start, until

from storylint.document import MAX_CHARACTERS

pytestmark = pytest.mark.asyncio(loop_scope="session")


def watched(editor):
    registrations = (r for params in editor.sent["client/registerCapability"] for r in params["registrations"])
    return [watcher["globPattern"] for r in registrations for watcher in r["registerOptions"]["watchers"]]


async def test_a_model_with_no_heads_is_mentioned_once(editor, rough_draft, incident_report):
    editor.configure(model=str(MODEL))
    uri, _ = await editor.check("")
    for text in (rough_draft, f"{rough_draft}More."):
        editor.change(uri, text)
        await editor.status(uri)
    other, _ = await editor.check(incident_report)
    assert "no heads" not in (await editor.ask("storylint/panel", {"uri": other}))["html"]
    assert sum("no heads" in message for message in editor.messages) == 1


async def test_a_change_of_settings_checks_open_documents_again(editor, rough_draft):
    uri, _ = await editor.check(rough_draft)
    async with editor.rechecking(uri):
        editor.configure(severity={"order": "hint"}, model="", path="~/storylint", trace={"server": "off"})
    assert only(await editor.diagnostics(uri), "order/Solution")["severity"] == 4
    async with editor.rechecking(uri):
        editor.configure(enable=False)
    assert (await editor.diagnostics(uri), (await editor.status(uri))["state"]) == ([], "skipped")
    assert editor.messages == []


async def test_a_wrong_setting_is_named_once_and_the_others_count(editor):
    editor.configure(profil="incident", codeLens="yes", words=["recieve"])
    for _ in range(2):
        assert "spelling" not in codes((await editor.check("We recieve alerts."))[1])
    key, value = editor.messages
    assert "'profil'. Did you mean 'profile'?" in key
    assert "`codeLens` must be true or false" in value


async def test_a_missing_model_is_one_message_and_not_one_a_keystroke(editor, roots, rough_draft):
    editor.configure(model="${workspaceFolder}/no model")
    uri, found = await editor.check(rough_draft)
    for _ in range(3):
        await editor.recheck(uri)
    await editor.check(rough_draft)
    (message,) = editor.messages
    assert message.startswith(str(roots[0] / "no model"))
    assert [diagnostic["message"] for diagnostic in found] == [message]
    assert (await editor.status(uri))["state"] == "error"


@pytest.mark.parametrize("typed", ["storylint: inc", "storylint: [", "storylint: ./tea", "storylint:\n  prof: x"])
async def test_half_typed_front_matter_never_pops_up(editor, rough_draft, typed):
    uri, _ = await editor.check(rough_draft)
    editor.change(uri, f"---\n{typed}\n---\n{rough_draft}")
    assert only(await editor.diagnostics(uri), "setup")["range"]["end"] == {"line": 0, "character": 3}
    async with editor.rechecking(uri):
        editor.save(uri)
    assert editor.messages == []


async def test_a_text_past_the_limit_is_refused(editor):
    await editor.check("word " * MAX_CHARACTERS)
    (message,) = editor.messages
    assert "too long to check" in message


async def test_the_configuration_is_reloaded_when_it_changes(editor, folder, rough_draft):
    uri, _ = await editor.check(rough_draft, (folder / "a.md").as_uri())
    config = folder / "storylint.toml"
    for text, state in (('profile = "off"', "skipped"), ('"[go](command:x)" = 1', "error"), ("", "checked")):
        config.write_text(text)
        async with editor.rechecking(uri):
            editor.touch(config)
        assert (await editor.status(uri))["state"] == state
    (message,) = editor.messages
    assert message.startswith(str(config))
    assert "](" not in message


async def test_a_profile_file_is_watched_and_its_notice_shown_once(editor, folder, rough_draft, profile_with):
    profile_with(file := folder / "team.json", name="team", model="older")
    editor.configure(profile=str(file))
    uri, _ = await editor.check(rough_draft)
    assert watched(editor)[-1] == {"baseUri": folder.as_uri(), "pattern": "team.json"}
    async with editor.rechecking(uri):
        editor.save(uri)
    (message,) = editor.messages
    assert "'team' was learned with another model" in message
    profile_with(file, name="renamed")
    async with editor.rechecking(uri):
        editor.touch(file)
    assert (await editor.status(uri))["profile"] == "renamed"


async def test_start_up_options_and_a_folder_that_is_added_later(tmp_path):
    (tmp_path / "storylint.toml").write_text('model = "theirs"\nwords = ["recieve"]')
    async with start(trusted=False, docsUri="file:///extension/rules.md") as editor:
        uri, found = await editor.check("We recieve alerts.")
        assert only(found, "spelling")["codeDescription"] == {"href": "file:///extension/rules.md#spelling"}
        assert {"**/storylint.toml", "**/pyproject.toml", "**/.storylint/*"} <= set(
            await until(lambda: watched(editor))
        )
        event = {"added": [{"uri": tmp_path.as_uri(), "name": "theirs"}], "removed": []}
        async with editor.rechecking(uri):
            editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})
        assert "spelling" not in codes(await editor.diagnostics(uri))
        # The untrusted folder's model was not looked for.
        assert (await editor.status(uri))["state"] == "checked"
