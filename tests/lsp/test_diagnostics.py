import random
from pathlib import Path

import pytest
from lsp.editor import CASE_STUDY, MISPLACED, codes, only, until
from pygls.uris import to_fs_path

from storylint.checker import check_text

pytestmark = pytest.mark.asyncio(loop_scope="session")
MANUAL = """The function returns a list of strings. Pass `None` to use the default value.
If the file does not exist, it raises an error. This option is deprecated and will be removed in the next version.
See the reference for the other arguments. The default is false."""


async def test_a_rough_draft_is_told_what_it_lacks_and_what_is_out_of_place(editor, rough_draft):
    uri, found = await editor.check(rough_draft)
    depth, order = only(found, "depth/Benefit"), only(found, "order/Solution")
    assert editor.published(uri)[-1]["version"] == editor.versions[uri]
    assert (depth["source"], depth["severity"]) == ("storylint", 2)
    assert editor.text_in(uri, depth["range"]) == "Fewer missed appointments at Fernhill Clinics"
    assert editor.text_in(uri, order["range"]).startswith(MISPLACED)
    (destination,) = order["relatedInformation"]
    assert destination["location"]["uri"] == uri
    assert destination["location"]["range"]["start"]["line"] > order["range"]["start"]["line"]
    page, _, fragment = order["codeDescription"]["href"].partition("#")
    assert f"## {fragment}\n" in Path(to_fs_path(page)).read_text("utf-8").lower().replace("`", "")


async def test_the_status_gives_the_command_lines_score(editor, finished_story):
    uri, _ = await editor.check(finished_story)
    expected = {"state": "checked", "profile": "case-study", "isAuto": True, "isReady": True, "reason": None}
    overall = check_text(finished_story).analysis.overall
    assert await editor.status(uri) == {"uri": uri, "version": editor.versions[uri], "overall": overall, **expected}


@pytest.mark.parametrize(
    "uri", ["file:///c%3A/My%20Docs/a.md", "file:///C:/My%20Docs/100%25%23.md", "file://host/share/a.md", "file://"]
)
async def test_diagnostics_go_to_exactly_the_uri_that_was_opened(editor, uri):
    assert codes((await editor.check("Café teh", uri))[1]).count("spelling") == 1


async def test_two_spellings_of_one_uri_are_two_documents(editor):
    first, _ = await editor.check("It broke.", "untitled:a%20b")
    second, _ = await editor.check("It broke.", "untitled:a b")
    editor.close(first)
    editor.change(second, "We recieve alerts.")
    assert "spelling" in codes(await editor.diagnostics(second))


async def test_a_diff_view_has_no_second_set_of_problems(editor, rough_draft):
    views = [editor.open(rough_draft, f"{scheme}:/a.md?ref=HEAD") for scheme in ("git", "diff", "gitlens", "fugitive")]
    editor.change(views[0], "We recieve alerts.")
    await editor.check(rough_draft)
    assert [editor.published(uri) for uri in views] == [[]] * 4


async def test_boilerplate_is_skipped(editor, folder, rough_draft):
    uri, found = await editor.check(rough_draft, (folder / "README.md").as_uri())
    assert (found, (await editor.status(uri))["state"]) == ([], "skipped")


async def test_closing_clears_diagnostics_and_the_disk_is_never_read(editor, folder, rough_draft):
    (file := folder / "story.md").write_text(rough_draft, "utf-8")
    uri, found = await editor.check(rough_draft, file.as_uri())
    assert found
    editor.close(uri)
    await until(lambda: editor.published(uri)[-1]["diagnostics"] == [])
    params = {"textDocument": {"uri": uri}, "position": {"line": 2, "character": 3}}
    assert await editor.ask("textDocument/hover", params) is None


async def test_half_of_an_emoji_does_not_stop_a_check(editor):
    uri, found = await editor.check("It broke \ud83d today. We recieve alerts.")
    assert editor.text_in(uri, only(found, "spelling")["range"]) == "recieve"


async def test_auto_chooses_on_open_and_on_save_and_not_while_typing(editor, rough_draft, incident_report):
    other = next(text for text in (incident_report, MANUAL) if check_text(text).profile_name != "case-study")
    uri, _ = await editor.check(rough_draft)
    editor.change(uri, other)
    assert (await editor.status(uri))["profile"] == "case-study"
    async with editor.rechecking(uri):
        editor.save(uri)
    assert (await editor.status(uri))["profile"] == check_text(other).profile_name
    editor.change(uri, CASE_STUDY + other)
    status = await editor.status(uri)
    assert (status["profile"], status["isAuto"]) == ("case-study", False)


async def test_random_edits_end_where_a_fresh_check_does(editor, rough_draft):
    chance, text = random.Random(7), rough_draft
    uri = editor.open(CASE_STUDY + text)
    for _ in range(6):
        for _ in range(6):
            at, other = chance.randrange(len(text)), chance.randrange(len(text))
            piece = chance.choice(["\n\n", "teh ", "🔥", "TBD ", "**", text[other : other + 80]])
            text = text[:at] + piece + text[at + chance.randrange(30) :]
            editor.change(uri, CASE_STUDY + text)
        found = await editor.diagnostics(uri)
        shown = [
            (d["code"], *(editor.offset(uri, d["range"][e]) for e in ("start", "end")), d["message"]) for d in found
        ]
        assert shown == [(f.rule, f.start, f.end, f.message) for f in check_text(CASE_STUDY + text).findings]
        assert shown


async def test_a_megabyte_on_one_line(editor):
    uri, found = await editor.check(f"It broke. <!-- {'🔥 é ' * 125_000}--> We recieve alerts.")
    assert editor.text_in(uri, only(found, "spelling")["range"]) == "recieve"
