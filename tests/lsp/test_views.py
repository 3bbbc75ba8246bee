import re

import pytest
from lsp.editor import CASE_STUDY, MISPLACED, codes
from pygls.exceptions import JsonRpcException

from storylint.profile.storage import BUNDLED_NAMES

pytestmark = pytest.mark.asyncio(loop_scope="session")
GERMAN = (
    "Wir haben das System mit einer neuen Datenbank ersetzt, und der Kunde ist nicht mehr auf die Listen angewiesen."
)


async def test_a_hover_gives_category_confidence_markers_and_place(editor, rough_draft):
    uri, _ = await editor.check(rough_draft)
    shown = (await editor.hover(uri, "reminder service")).replace("\\", "")
    assert re.match(r"\*\*Solution\*\* \(\d+% sure\): usually \d+% to \d+% of the way through; this is at 1\d%", shown)
    assert re.search(r"\*\*Skills:\*\* .*Python", shown)
    assert "**order/Solution:**" in shown
    assert "**depth/Benefit:**" in (await editor.hover(uri, "Fewer missed")).replace("\\", "")
    assert await editor.hover(uri, "\nNearly one") is None


async def test_no_hover_or_lens_on_what_is_not_checked(editor):
    uri, _ = await editor.check(GERMAN)
    assert await editor.hover(uri, "System") is None
    assert await editor.ask("textDocument/codeLens", {"textDocument": {"uri": uri}}) == []


async def test_the_writers_text_stays_text_in_a_hover(editor):
    editor.configure(skills=["a<b>c_d*e"])
    uri, _ = await editor.check(CASE_STUDY + r"We built the new service with a\<b\>c\_d\*e last year.")
    assert r"a\<b\>c\_d\*e" in await editor.hover(uri, "service")


async def test_inlay_hints_follow_their_setting_and_range(editor, rough_draft):
    uri, _ = await editor.check(rough_draft)
    line = {"start": {"line": 2, "character": 0}, "end": {"line": 3, "character": 0}}
    params = {"textDocument": {"uri": uri}, "range": line}
    assert await editor.ask("textDocument/inlayHint", params) == []
    async with editor.rechecking(uri):
        editor.configure(categoryHints=True)
    assert editor.sent["workspace/inlayHint/refresh"]
    hints = await editor.ask("textDocument/inlayHint", params)
    assert {hint["position"]["line"] for hint in hints} == {2}
    assert [hint["label"] for hint in hints if hint["position"] == editor.position(uri, MISPLACED)] == ["Solution"]


async def test_the_code_lens_shows_the_score_and_opens_the_panel(editor, finished_story):
    uri, _ = await editor.check(finished_story)
    assert editor.sent["workspace/codeLens/refresh"]
    (lens,) = await editor.ask("textDocument/codeLens", {"textDocument": {"uri": uri}})
    title = f"Ready · Story score {(await editor.status(uri))['overall']}/100 · case-study (auto)"
    assert lens["command"] == {"title": title, "command": "storylint.showPanel"}
    editor.configure(codeLens=False)
    assert await editor.ask("textDocument/codeLens", {"textDocument": {"uri": uri}}) == []


async def test_the_code_lens_never_calls_a_draft_with_a_warning_ready(editor, rough_draft):
    uri, _ = await editor.check(rough_draft)
    (lens,) = await editor.ask("textDocument/codeLens", {"textDocument": {"uri": uri}})
    assert lens["command"]["title"].startswith("Not ready · Story score")
    assert (await editor.status(uri))["isReady"] is False


async def test_the_panels_offsets_lead_to_the_text_until_it_changes(editor, rough_draft):
    text = rough_draft.replace("Midlands", "Midlands 🔥")
    uri, _ = await editor.check(text)
    panel, start = await editor.ask("storylint/panel", {"uri": uri}), text.index(MISPLACED)
    end = int(re.search(rf'data-start="{start}"\s+data-end="(\d+)"', panel["html"])[1])
    place = {"uri": uri, "version": panel["version"], "start": start, "end": end}
    assert editor.text_in(uri, await editor.ask("storylint/locate", place)) == text[start:end]
    editor.change(uri, rough_draft)
    assert await editor.ask("storylint/locate", place) is None
    assert await editor.ask("storylint/panel", {"uri": "untitled:never-opened"}) is None


async def test_the_page_for_a_reviewer(editor, rough_draft):
    uri, _ = await editor.check(rough_draft)
    page = await editor.ask("storylint/report", {"uri": uri})
    assert page.lower().startswith("<!doctype html>")
    assert "video appointments" in page


async def test_every_bundled_profile_is_listed_and_has_a_template(editor):
    names = [profile["name"] for profile in await editor.ask("storylint/profiles", {})]
    assert names == ["auto", *BUNDLED_NAMES, "off"]
    for name in BUNDLED_NAMES:
        uri, found = await editor.check(await editor.ask("storylint/template", {"profile": name}))
        assert (await editor.status(uri))["profile"] == name
        assert "placeholder" in codes(found)
    with pytest.raises(JsonRpcException, match="no profile called 'saga'"):
        await editor.ask("storylint/template", {"profile": "saga"})
