import asyncio

import pytest
from lsp.editor import CASE_STUDY, LITERALS, MISPLACED, codes, only, start, titled, until

from storylint.checker import check_text
from storylint.document import apply_edits

pytestmark = pytest.mark.asyncio(loop_scope="session")
MOVE, TITLE = "Move this Solution sentence later", "Fewer missed"
PROBLEM = "Receptionists spent two hours a day phoning patients and still could not reach half of them. "


async def test_the_move_comes_first_and_really_moves(editor, rough_draft):
    uri, found = await editor.check(rough_draft)
    actions = await editor.actions(uri, MISPLACED)
    assert [action["title"] for action in actions[:2]] == [MOVE, "Ignore this"]
    assert [action["title"] for action in actions if action.get("isPreferred")] == [MOVE]
    assert actions[0]["diagnostics"] == [only(found, "order/Solution")]
    assert titled(actions, "This is a Problem sentence")["kind"] == "quickfix"
    assert "order/Solution" not in codes(await editor.choose(uri, MISPLACED, MOVE))
    assert sorted(editor.texts[uri].split()) == sorted(rough_draft.split())


async def test_a_prompt_is_a_snippet_and_is_flagged_until_replaced(editor, rough_draft):
    uri, _ = await editor.check(rough_draft)
    (edit,) = titled(await editor.actions(uri, TITLE), "Add Benefit detail")["edit"]["documentChanges"][0]["edits"]
    assert "${1:[TODO Benefit:" in edit["snippet"]["value"]
    found = await editor.choose(uri, TITLE, "Add Benefit detail")
    assert editor.text_in(uri, only(found, "placeholder")["range"]).startswith("[TODO Benefit:")
    assert "depth/Benefit" in codes(found)


async def test_a_teams_prompt_stays_text_in_a_snippet(editor, folder, rough_draft, profile_with):
    advice = {"noun": "gain", "advice": "Say it.", "example": "So.", "prompt": r"${CLIPBOARD} in C:\x"}
    profile_with(folder / "team.json", advice={"Benefit": advice})
    uri, _ = await editor.check(f"---\nstorylint: team.json\n---\n{rough_draft}", (folder / "a.md").as_uri())
    (edit,) = titled(await editor.actions(uri, TITLE), "Add Benefit detail")["edit"]["documentChanges"][0]["edits"]
    assert r"${1:[TODO Benefit: \${CLIPBOARD\} in C:\\x]}" in edit["snippet"]["value"]


async def test_a_plain_client_gets_plain_edits_and_hovers(rough_draft):
    async with start(capabilities={"textDocument": LITERALS}) as editor:
        uri, _ = await editor.check(rough_draft)
        (edit,) = titled(await editor.actions(uri, TITLE), "Add Benefit detail")["edit"]["changes"][uri]
        assert edit["newText"].strip().startswith("[TODO Benefit:")
        assert (await editor.hover(uri, MISPLACED)).startswith("Solution (")
        assert [method for method, sent in editor.sent.items() if sent] == [
            "textDocument/publishDiagnostics",
            "storylint/status",
        ]


async def test_a_fix_asked_for_just_after_a_keystroke_is_for_the_new_text(editor):
    uri, _ = await editor.check("It broke.")
    editor.change(uri, "It broke badly, so now we recieve alerts.")
    await editor.choose(uri, "recieve", "Change to “receive”")
    assert editor.texts[uri] == "It broke badly, so now we receive alerts."


async def test_reordering_is_one_edit_with_a_preview(editor, rough_draft):
    jumbled = CASE_STUDY + rough_draft.replace(PROBLEM, "").replace("The group hopes", f"{PROBLEM}The group hopes")
    uri, _ = await editor.check(jumbled)
    found = await editor.choose(uri, PROBLEM, "Reorder the story")
    (applied,) = editor.sent["workspace/applyEdit"]
    (edit,) = applied["edit"]["documentChanges"][0]["edits"]
    assert applied["edit"]["changeAnnotations"][edit["annotationId"]]["needsConfirmation"]
    assert not [code for code in codes(found) if code.startswith("order/")]
    assert sorted(editor.texts[uri].split()) == sorted(jumbled.split())
    await editor.command("reorder", uri=uri)
    assert editor.messages == ["No sentence needs to move."]


async def test_the_panels_button_applies_a_fix_but_never_a_stale_one(editor, rough_draft):
    uri, found = await editor.check(rough_draft)
    button = {"uri": uri, "version": editor.versions[uri], "finding": codes(found).index("order/Solution")}
    await editor.command("applyFix", **button)
    moved = editor.texts[uri]
    assert moved.index(MISPLACED) > moved.index("£600,000")
    await editor.command("applyFix", **button)
    assert editor.texts[uri] == moved
    assert "has changed" in editor.messages[0]


async def test_the_panel_can_take_either_of_two_figures(editor):
    text = f"{CASE_STUDY}The system ran on 140 servers.\n\nAll 120 servers were moved with no data loss.\n"
    uri, found = await editor.check(text)
    button = {"uri": uri, "version": editor.versions[uri], "finding": codes(found).index("figures/conflict")}
    await editor.command("applyFix", **button, choice=9)
    assert editor.texts[uri] == text
    await editor.command("applyFix", **button, choice=1)
    second = check_text(text).findings[button["finding"]].fixes()[1]
    assert editor.texts[uri] == apply_edits(text, second.edits)


async def test_a_summary_is_drafted_once(editor, finished_story):
    title, _, rest = finished_story.partition("## Summary")
    uri, _ = await editor.check(title + rest[rest.index("## Background") :])
    await editor.command("draftSummary", uri=uri)
    assert editor.texts[uri].index("## Summary") < editor.texts[uri].index("## Background")
    await editor.command("draftSummary", uri=uri)
    assert (editor.texts[uri].count("## Summary"), len(editor.messages)) == (1, 1)


async def test_corrections_on_a_sound_sentence_are_offered_only_when_asked_for(editor, finished_story):
    uri, _ = await editor.check(finished_story)
    assert await editor.actions(uri, "We added a link", triggerKind=2) == []
    assert await editor.actions(uri, "We added a link", only=["quickfix"]) == []
    actions = await editor.actions(uri, "We added a link", only=["refactor"])
    assert titled(actions, "This is an Expert Knowledge sentence")["kind"] == "refactor"


async def test_a_prompt_that_an_editor_would_indent_is_no_snippet(editor, rough_draft):
    uri, _ = await editor.check(rough_draft.replace("\n\n", "\n\n  "))
    (edit,) = titled(await editor.actions(uri, TITLE), "Add Benefit detail")["edit"]["documentChanges"][0]["edits"]
    assert "\n" in edit["newText"]


async def test_a_wrong_duration_links_its_ends_and_is_mended(editor):
    uri, found = await editor.check(f"{CASE_STUDY}\n\n🔥 Checkout was down for 25 minutes, from 14:02 to 15:07.\n")
    related = only(found, "time/duration")["relatedInformation"]
    assert [editor.text_in(uri, other["location"]["range"]) for other in related] == ["14:02", "15:07"]
    assert "time/duration" not in codes(await editor.choose(uri, "25 minutes", "Use 65 minutes"))


@pytest.mark.parametrize("name", ["applyFix", "draftSummary", "setProfile", "reorder"])
async def test_an_editor_that_is_slow_to_report_a_change_gets_one_edit(editor, rough_draft, monkeypatch, name):
    uri, found = await editor.check(rough_draft)
    arguments = {"uri": uri, "version": editor.versions[uri], "finding": codes(found).index("order/Solution")}
    monkeypatch.setattr(editor, "apply", lambda _edit: None)
    await asyncio.gather(*(editor.command(name, **arguments, profile="incident") for _ in range(2)))
    await editor.command("applyFix", **arguments)
    assert (len(editor.sent["workspace/applyEdit"]), len(editor.messages)) == (1, 2)


async def test_an_edit_that_failed_or_changes_nothing_does_not_use_up_its_version(editor, rough_draft, monkeypatch):
    uri, _ = await editor.check(CASE_STUDY + rough_draft)
    await editor.command("setProfile", uri=uri, profile="case-study")
    with monkeypatch.context() as patch:
        patch.setattr(editor, "apply", None)
        await editor.command("draftSummary", uri=uri)
    await editor.command("draftSummary", uri=uri)
    (message,) = editor.messages
    assert message.startswith("The editor did not apply “Draft a summary” (")
    assert editor.texts[uri].count("## Summary") == 1


@pytest.mark.parametrize("name", ["reorder", "draftSummary"])
async def test_a_command_for_an_older_text_is_refused(editor, rough_draft, name):
    uri, _ = await editor.check(rough_draft)
    await editor.command(name, uri=uri, version=editor.versions[uri] - 1)
    assert editor.texts[uri] == rough_draft
    assert "has changed" in editor.messages[0]


async def test_a_button_drawn_before_a_decision_does_not_apply_another_fix(editor, folder):
    uri, found = await editor.check(text := "We recieve teh alerts.", (folder / "a.md").as_uri())
    await editor.choose(uri, "recieve", "Ignore this")
    button = {"version": editor.versions[uri], "finding": codes(found).index("spelling")}
    await editor.command("applyFix", uri=uri, **button, title="Change to “receive”")
    assert editor.texts[uri] == text


async def test_an_editor_that_ignores_versions_gets_its_fixes_as_commands():
    # As Neovim declares.
    workspace = {"applyEdit": True, "workspaceEdit": {"resourceOperations": ["create"]}}
    async with start(capabilities={"textDocument": LITERALS, "workspace": workspace}) as editor:
        uri, _ = await editor.check("We recieve alerts.")
        action = titled(await editor.actions(uri, "recieve"), "Change to “receive”")
        editor.change(uri, "Now we recieve alerts.")
        await editor.ask("workspace/executeCommand", action["command"])
        assert "edit" not in action
        assert (editor.sent["workspace/applyEdit"], len(editor.messages)) == ([], 1)
        await editor.choose(uri, "recieve", "Change to “receive”")
        assert list(editor.sent["workspace/applyEdit"][0]["edit"]) == ["changes"]
        assert editor.texts[uri] == "Now we receive alerts."


@pytest.mark.parametrize("way", ["code action", "applyFix", "reorder"])
async def test_the_view_follows_a_move(editor, rough_draft, way):
    uri, found = await editor.check(rough_draft.replace("\n", "\r\n").replace("£600,000", "🔥 £600,000"))
    sentence = editor.text_in(uri, only(found, "order/Solution")["range"])
    if way == "code action":
        await editor.choose(uri, MISPLACED, MOVE)
    else:
        await editor.command(way, uri=uri, version=editor.versions[uri], finding=codes(found).index("order/Solution"))
    (shown,) = await until(lambda: editor.sent["window/showDocument"])
    assert editor.texts[uri].index(MISPLACED) > editor.texts[uri].index("£600,000")
    assert editor.text_in(shown["uri"], shown["selection"]) == sentence
