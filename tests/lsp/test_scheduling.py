import asyncio

import pytest
from lsp.editor import CASE_STUDY, MISPLACED, codes, until

pytestmark = pytest.mark.asyncio(loop_scope="session")


def long_text(sentences, word):
    return (
        CASE_STUDY
        + "We recieve TBD alerts.\n\n"
        + "".join(f"The {word} {n} failed.\n\n\n\n\n" for n in range(sentences))
    )


@pytest.fixture
def read(spy_folder):
    """The sentences that have reached the model."""
    (spy_folder / "read").touch()
    return lambda: (spy_folder / "read").read_text("utf-8").splitlines()


@pytest.fixture
def stall(editor, spy_folder, read, request):
    """Adds a sentence to a document and returns, while the model is on it, the function that lets it go on."""

    async def hold(uri):
        sentence = f"We stall in {request.node.name.replace('_', ' ')}."
        (spy_folder / "stall").touch()
        editor.change(uri, f"{editor.texts[uri]}\n{sentence}")
        await until(lambda: sentence in read())
        return (spy_folder / "stall").unlink

    return hold


async def test_the_newest_edit_wins(editor, stall, read):
    uri, _ = await editor.check("We recieve alerts.\n")
    first, resume = editor.versions[uri], await stall(uri)
    for text in ("We wrote a first ending.", "We wrote a second ending.", "We wrote a last ending."):
        editor.change(uri, text)
    await editor.ask("storylint/profiles", {})
    resume()
    assert "spelling" not in codes(await editor.diagnostics(uri))
    assert [params["version"] for params in editor.published(uri)] == [first, editor.versions[uri]]
    assert [sentence for sentence in read() if "ending" in sentence] == ["We wrote a last ending."]


async def test_a_close_during_analysis_leaves_no_diagnostics(editor, stall, rough_draft):
    uri, _ = await editor.check(rough_draft)
    resume = await stall(uri)
    editor.close(uri)
    await until(lambda: len(editor.published(uri)) == 2)
    resume()
    await editor.check(rough_draft + "\nWe went on to another draft.")
    assert editor.published(uri)[1:] == [{"uri": uri, "diagnostics": []}]


async def test_during_analysis_fix_all_is_empty_at_once_and_a_fix_waits(editor, stall, rough_draft):
    uri, _ = await editor.check(rough_draft)
    other, _ = await editor.check(rough_draft)
    resume = await stall(uri)
    fixes = asyncio.create_task(editor.actions(uri, MISPLACED))
    await asyncio.sleep(0)
    assert await editor.actions(uri, MISPLACED, only=["source.fixAll"]) == []
    assert "Solution" in await editor.hover(other, MISPLACED)
    assert not fixes.done()
    resume()
    assert (await fixes)[0]["edit"]["documentChanges"][0]["textDocument"]["version"] == editor.versions[uri]


async def test_a_request_can_be_cancelled(editor, stall, rough_draft):
    uri, _ = await editor.check(rough_draft)
    await stall(uri)
    request = editor.client.protocol.send_request("storylint/report", {"uri": uri}, msg_id="cancel me")
    editor.notify("$/cancelRequest", {"id": "cancel me"})
    await until(request.done)
    assert request.exception().code == -32800


async def test_a_long_text_shows_findings_early_takes_turns_and_is_then_read_only_where_it_changes(editor, read):
    text = long_text(400, "job") + "It failed again.\n\n\n\n" * 2100
    assert text.count("\n") > 10_000
    uri = editor.open(text)
    early = (await until(lambda: editor.published(uri)))[0]["diagnostics"]
    assert codes(early) == ["spelling", "placeholder"]
    assert (await editor.actions(uri, "recieve"))[0]["title"] == "Change to “receive”"
    assert "this is at" not in await editor.hover(uri, "The job 3")
    await editor.check("A short draft was opened meanwhile.")
    assert editor.statuses(uri) == []

    # Which category is thin depends on how the model labels the filler.
    assert any(code.startswith("depth/") for code in codes(await editor.diagnostics(uri)))
    (progress,) = editor.client.progress_reports.values()
    await until(lambda: progress[-1].kind == "end")
    percentages = [step.percentage for step in progress[:-1]]
    assert (progress[0].kind, percentages[-1], percentages) == ("begin", 100, sorted(percentages))

    before = len(read())
    # The readings outlast an error too.
    editor.change(uri, text.replace("case-study", "case-stu"))
    await editor.status(uri)
    editor.change(uri, text.replace("job 7 failed", "job 7 failed twice"))
    await editor.status(uri)
    assert read()[before:] == ["The job 7 failed twice."]


@pytest.mark.parametrize("ending", ["closed", "replaced"])
async def test_reading_stops_when_a_long_text_goes(editor, read, ending):
    uri = editor.open(long_text(3000, f"{ending} task"))
    progress = await until(lambda: next(iter(editor.client.progress_reports.values()), None))
    editor.close(uri) if ending == "closed" else editor.change(uri, "It is gone.")
    await until(lambda: progress[-1].kind == "end")
    assert progress[-2].percentage < 50
    assert sum(f"{ending} task" in sentence for sentence in read()) < 1500


async def test_nothing_is_kept_of_a_notification_or_a_command(editor):
    uri, _ = await editor.check("It broke.")
    for _ in range(20):
        editor.notify("$/setTrace", {"value": "off"})
        await editor.recheck(uri)
        await editor.command("reorder", uri=uri)
    assert await editor.ask("spy/futures", {}) == 0
