"""Editors that declare little, know more than we do, or refuse what they are sent."""

import json
import re
import subprocess

import pytest
from lsp.editor import CASE_STUDY, LITERALS, SERVER, codes, start, titled
from lsprotocol import types

pytestmark = pytest.mark.asyncio(loop_scope="session")
MEND = "Change to “receive”"
PROBLEM = "Receptionists spent two hours a day phoning patients and still could not reach half of them. "
FROM_THE_FUTURE = {
    "general": {"positionEncodings": ["utf-7", "utf-8"]},
    "workspace": {
        "workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "retry"},
        "symbol": {"symbolKind": {"valueSet": [1, 99]}, "tagSupport": {"valueSet": [7]}},
    },
    "textDocument": {
        "hover": {"contentFormat": ["asciidoc", "markdown"]},
        "completion": {"completionItemKind": {"valueSet": [99]}, "insertTextMode": 9},
        "publishDiagnostics": {"tagSupport": {"valueSet": [1, 3]}},
        "rename": {"prepareSupportDefaultBehavior": 5},
        "semanticTokens": {"requests": {}, "tokenTypes": [], "tokenModifiers": [], "formats": ["absolute"]},
    },
}


def answers(*messages, after=b""):
    """What a server says to raw messages, up to its answer to the last. `after` is sent first, as it is."""
    bodies = [m if isinstance(m, bytes) else json.dumps({"jsonrpc": "2.0", **m}).encode() for m in messages]
    with subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(after + b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies))
        server.stdin.flush()
        heard = [{}]
        while heard[-1].get("id") != messages[-1]["id"]:
            header = b"".join(iter(server.stdout.readline, b"\r\n"))
            heard.append(json.loads(server.stdout.read(int(re.search(rb"\d+", header)[0]))))
        return [message for message in heard if "id" in message]


def initialize(capabilities, **others):
    params = {"processId": None, "rootUri": None, "capabilities": capabilities, **others}
    return {"id": 1, "method": "initialize", "params": params}


async def test_a_value_that_an_enumeration_lacks_is_passed_over():
    document, at = {"uri": "untitled:a"}, {"line": 0, "character": 5}
    opened = {"textDocument": {**document, "languageId": "markdown", "version": 1, "text": "We recieve alerts."}}
    span = {"start": at, "end": at}
    context = {"triggerKind": 3, "diagnostics": [{"range": span, "message": "Another tool's", "severity": 9}]}
    begun, actions = answers(
        initialize(FROM_THE_FUTURE, trace="compact"),
        {"method": "textDocument/didOpen", "params": opened},
        {
            "id": 2,
            "method": "textDocument/codeAction",
            "params": {"textDocument": document, "range": span, "context": context},
        },
    )
    assert begun["result"]["capabilities"]["positionEncoding"] == "utf-8"
    assert "error" not in actions


async def test_what_is_no_message_is_answered_and_the_server_goes_on():
    *refusals, begun = answers(b'{"id": 7, ', b'"\xff"', b"[" * 100_000, b"[]", b'{"id": 7}', initialize({}))
    assert [(r["id"], r["error"]["code"]) for r in refusals] == 3 * [(None, -32700)] + 2 * [(None, -32600)]
    assert "capabilities" in begun["result"]


async def test_a_message_of_no_length_is_answered_and_the_next_is_found():
    broken = [
        b"Content-Length: 0\r\n\r\n\r\n",
        b"Content-Type: text/plain\r\n\r\n{}",
        b"Content-Length: -2\r\n\r\n{}",
        b"content-length:2\r\nContent-Type: text/plain\r\n\r\n[]",
        b"Content-Length: two\r\n\r\n{}",
    ]
    *refusals, begun = answers(initialize({}), after=b"".join(broken))
    assert [r["error"]["code"] for r in refusals] == [-32700, -32700, -32700, -32600, -32700]
    assert "capabilities" in begun["result"]


async def test_a_request_after_shutdown_is_refused():
    _, shut, late = answers(initialize({}), {"id": 2, "method": "shutdown"}, {"id": 3, "method": "storylint/report"})
    assert (shut["result"], late["error"]["code"]) == (None, -32600)


async def test_an_editor_without_literals_gets_commands_that_keep_to_their_version():
    async with start(capabilities={"workspace": {"applyEdit": True}}) as editor:
        uri, _ = await editor.check("We recieve alerts.")
        commands = await editor.actions(uri, "recieve")
        assert {(*command, type(command["command"])) for command in commands} == {
            ("title", "command", "arguments", str)
        }
        for _ in range(2):
            await editor.ask("workspace/executeCommand", titled(commands, MEND))
        assert editor.texts[uri] == "We receive alerts."
        assert ["has changed" in message for message in editor.messages] == [True]


async def test_an_editor_that_declares_nothing_is_offered_no_edit_and_can_still_decide(tmp_path, rough_draft):
    async with start(capabilities={}, folders=[tmp_path]) as editor:
        uri, _ = await editor.check(f"{rough_draft}\nWe recieve alerts.\n", (tmp_path / "a.md").as_uri())
        titles = [command["title"] for command in await editor.actions(uri, "recieve")]
        assert "Add to dictionary" in titles and MEND not in titles
        await editor.command("draftSummary", uri=uri)
        assert "“Draft a summary” was not done" in editor.messages[0]
        async with editor.rechecking(uri):
            await editor.command("setProfile", uri=uri, profile="incident")
        assert (await editor.status(uri))["profile"] == "incident"
        assert editor.sent["workspace/applyEdit"] == []


async def test_an_editor_that_takes_no_edit_unasked_reorders_with_the_actions_own(rough_draft):
    jumbled = CASE_STUDY + rough_draft.replace(PROBLEM, "").replace("The group hopes", f"{PROBLEM}The group hopes")
    workspace = {"workspaceEdit": {"documentChanges": True}}
    async with start(capabilities={"textDocument": LITERALS, "workspace": workspace}) as editor:
        uri, _ = await editor.check(jumbled)
        found = await editor.choose(uri, PROBLEM, "Reorder the story")
        assert not [code for code in codes(found) if code.startswith("order/")]
        assert editor.sent["workspace/applyEdit"] == []


@pytest.mark.parametrize(
    ("name", "reason", "said"),
    [
        ("draftSummary", None, ["The editor did not apply “Draft a summary”"]),
        ("reorder", "It is read-only.", ["The editor did not apply “Reorder the story” (It is read-only)"]),
        ("reorder", None, []),
    ],
    ids=["refused", "refused with a reason", "a preview discarded"],
)
async def test_the_writer_is_told_of_a_refusal(editor, rough_draft, monkeypatch, name, reason, said):
    uri, _ = await editor.check(rough_draft)
    monkeypatch.setattr(editor, "refusal", types.ApplyWorkspaceEditResult(applied=False, failure_reason=reason))
    await editor.command(name, uri=uri)
    assert [message.partition(". Check")[0] for message in editor.messages] == said
