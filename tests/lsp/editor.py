"""An editor for tests: pytest-lsp's client, a copy of each text, and all that the server has sent."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

from lsprotocol import types
from lsprotocol.converters import get_converter
from pytest_lsp import LanguageClient
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

CONVERTER = get_converter()
SERVER = (sys.executable, "-m", "storylint", "server", "--stdio")
SPY = (sys.executable, str(Path(__file__).with_name("spy.py")))
PATIENCE = 60
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
CASE_STUDY = "---\nstorylint: case-study\n---\n\n"
MISPLACED = "We built a reminder service"
LITERALS = {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}}}
CAPABILITIES = {
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
    "textDocument": {"hover": {"contentFormat": ["markdown"]}, **LITERALS},
    "workspace": {
        "applyEdit": True,
        "workspaceEdit": {"documentChanges": True, "snippetEditSupport": True, "changeAnnotationSupport": {}},
        "didChangeWatchedFiles": {"dynamicRegistration": True, "relativePatternSupport": True},
        "inlayHint": {"refreshSupport": True},
        "codeLens": {"refreshSupport": True},
    },
}
_RECORDED = (
    types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS,
    types.WINDOW_SHOW_MESSAGE,
    types.WINDOW_SHOW_DOCUMENT,
    types.CLIENT_REGISTER_CAPABILITY,
    types.WORKSPACE_APPLY_EDIT,
    types.WORKSPACE_INLAY_HINT_REFRESH,
    types.WORKSPACE_CODE_LENS_REFRESH,
    "storylint/status",
)
_numbers = count(1)


def codes(diagnostics):
    return [diagnostic["code"] for diagnostic in diagnostics]


def only(diagnostics, code):
    (found,) = (diagnostic for diagnostic in diagnostics if diagnostic["code"] == code)
    return found


def titled(actions, title):
    (found,) = (action for action in actions if action["title"] == title)
    return found


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):
            await asyncio.sleep(0.005)
    return value


class Editor:
    def __init__(self, encoding):
        self.client = LanguageClient(converter_factory=get_converter)
        # Answers stay JSON: lsprotocol would read a code action that has a command as a bare command.
        self.client.protocol.get_result_type = lambda method: None
        self.encoding, self.texts, self.versions = encoding, {}, {}
        # What it answers to an edit in place of making it.
        self.refusal = None
        self.sent = {method: [] for method in _RECORDED}
        recorders = {method: self._recorder(method) for method in _RECORDED}
        register_lsp_features(self.client, DEFAULT_CLIENT_FEATURES | recorders)

    def _recorder(self, method):
        def record(params):
            self.sent[method].append(params := CONVERTER.unstructure(params))
            if method == types.WORKSPACE_APPLY_EDIT:
                if self.refusal:
                    return self.refusal
                self.apply(params["edit"])
                return types.ApplyWorkspaceEditResult(applied=True)
            return types.ShowDocumentResult(success=True) if method == types.WINDOW_SHOW_DOCUMENT else None

        return record

    @property
    def process(self):
        return self.client._server

    @property
    def messages(self):
        return [params["message"] for params in self.sent[types.WINDOW_SHOW_MESSAGE]]

    def published(self, uri):
        return [params for params in self.sent[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] if params["uri"] == uri]

    def statuses(self, uri):
        return [status for status in self.sent["storylint/status"] if status["uri"] == uri]

    def _typed(self, method, params):
        known = types.METHOD_TO_TYPES.get(method)
        return CONVERTER.structure(params, known[2]) if known else params

    def notify(self, method, params):
        self.client.protocol.notify(method, self._typed(method, params))

    async def ask(self, method, params):
        async with asyncio.timeout(PATIENCE):
            result = await self.client.protocol.send_request_async(method, self._typed(method, params))
        if known := types.METHOD_TO_TYPES.get(method):
            CONVERTER.structure({"id": 0, "result": result}, known[1])
        return result

    async def command(self, name, **argument):
        await self.ask(
            types.WORKSPACE_EXECUTE_COMMAND, {"command": f"storylint.server.{name}", "arguments": [argument]}
        )

    def open(self, text, uri=None, language="markdown"):
        uri = uri or f"untitled:Untitled-{next(_numbers)}"
        self.texts[uri], self.versions[uri] = text, next(_numbers)
        item = {"uri": uri, "languageId": language, "version": self.versions[uri], "text": text}
        self.notify(types.TEXT_DOCUMENT_DID_OPEN, {"textDocument": item})
        return uri

    def change(self, uri, text):
        self.texts[uri], self.versions[uri] = text, next(_numbers)
        item = {"uri": uri, "version": self.versions[uri]}
        self.notify(types.TEXT_DOCUMENT_DID_CHANGE, {"textDocument": item, "contentChanges": [{"text": text}]})

    def save(self, uri):
        self.notify(types.TEXT_DOCUMENT_DID_SAVE, {"textDocument": {"uri": uri}})

    def close(self, uri):
        del self.texts[uri]
        self.notify(types.TEXT_DOCUMENT_DID_CLOSE, {"textDocument": {"uri": uri}})

    def rename(self, old, new):
        new.parent.mkdir(exist_ok=True)
        old.rename(new)
        self.notify(types.WORKSPACE_DID_RENAME_FILES, {"files": [{"oldUri": old.as_uri(), "newUri": new.as_uri()}]})

    async def decisions(self, uri):
        """By their titles."""
        return {decision["title"]: decision for decision in await self.ask("storylint/decisions", {"uri": uri})}

    def configure(self, **settings):
        self.notify(types.WORKSPACE_DID_CHANGE_CONFIGURATION, {"settings": {"storylint": settings}})

    def touch(self, file):
        self.notify(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, {"changes": [{"uri": file.as_uri(), "type": 2}]})

    async def status(self, uri):
        """Of the newest text, once it is checked."""
        return (await until(lambda: [s for s in self.statuses(uri) if s["version"] == self.versions[uri]]))[-1]

    async def diagnostics(self, uri):
        await self.status(uri)
        return self.published(uri)[-1]["diagnostics"]

    async def check(self, text, uri=None, language="markdown"):
        uri = self.open(text, uri, language)
        return uri, await self.diagnostics(uri)

    async def recheck(self, uri):
        """The diagnostics under the settings, files and decisions that are in force now."""
        self.change(uri, self.texts[uri])
        return await self.diagnostics(uri)

    @asynccontextmanager
    async def rechecking(self, uri):
        """Waits, after the block, for a check that no edit caused."""
        before = len(self.statuses(uri))
        yield
        await until(lambda: len(self.statuses(uri)) > before)

    def position(self, uri, words):
        lines, (codec, size) = re.split(r"\r\n?|\n", self.texts[uri].partition(words)[0]), CODECS[self.encoding]
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec, "surrogatepass")) // size}

    def offset(self, uri, position):
        lines, (codec, size) = re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", self.texts[uri]), CODECS[self.encoding]
        before = lines[position["line"]].encode(codec, "surrogatepass")[: size * position["character"]]
        return sum(map(len, lines[: position["line"]])) + len(before.decode(codec, "surrogatepass"))

    def text_in(self, uri, span):
        return self.texts[uri][self.offset(uri, span["start"]) : self.offset(uri, span["end"])]

    async def actions(self, uri, words, **context):
        at = self.position(uri, words)
        params = {"textDocument": {"uri": uri}, "range": {"start": at, "end": at}}
        return await self.ask(types.TEXT_DOCUMENT_CODE_ACTION, {**params, "context": {"diagnostics": [], **context}})

    async def hover(self, uri, words):
        params = {"textDocument": {"uri": uri}, "position": self.position(uri, words)}
        found = await self.ask(types.TEXT_DOCUMENT_HOVER, params)
        return found and found["contents"]["value"]

    def apply(self, workspace_edit):
        if "changes" in workspace_edit:
            ((uri, edits),) = workspace_edit["changes"].items()
        else:
            (change,) = workspace_edit["documentChanges"]
            uri, edits = change["textDocument"]["uri"], change["edits"]
            assert change["textDocument"]["version"] == self.versions[uri]
        text = self.texts[uri]
        for edit in sorted(edits, key=lambda edit: self.offset(uri, edit["range"]["start"]))[::-1]:
            new = edit["newText"] if "newText" in edit else re.sub(r"\$\{1:(.*)\}", r"\1", edit["snippet"]["value"])
            text = (
                text[: self.offset(uri, edit["range"]["start"])] + new + text[self.offset(uri, edit["range"]["end"]) :]
            )
        self.change(uri, text)

    async def choose(self, uri, words, title):
        action = titled(await self.actions(uri, words), title)
        if "edit" in action:
            self.apply(action["edit"])
            if "command" in action:
                await self.ask(types.WORKSPACE_EXECUTE_COMMAND, action["command"])
        else:
            async with self.rechecking(uri):
                await self.ask(types.WORKSPACE_EXECUTE_COMMAND, action["command"])
        return await self.diagnostics(uri)


@asynccontextmanager
async def start(
    command=SERVER, *, folders=(), encoding="utf-16", capabilities=CAPABILITIES, env=None, process_id=None, **options
):
    editor = Editor(encoding)
    await editor.client.start_io(*command, env=env)
    params = {
        "processId": process_id,
        "capabilities": {**capabilities, "general": {"positionEncodings": [encoding]}},
        "workspaceFolders": [{"uri": folder.as_uri(), "name": folder.name} for folder in folders],
        "initializationOptions": {"richClient": True, **options},
    }
    try:
        result = await editor.client.initialize_session(CONVERTER.structure(params, types.InitializeParams))
        assert result["capabilities"]["positionEncoding"] == encoding
        yield editor
    finally:
        if editor.process.returncode is None:
            editor.process.kill()
        await editor.process.wait()
        await editor.client.stop()
