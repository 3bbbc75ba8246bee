"""The editor at the other end: what it can do, and what we ask of it."""

import re
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from lsprotocol import types

from storylint.lsp import Json
from storylint.lsp.transport import Server

_PACKAGE = Path(__file__).parent.parent
_RULES_IN_WHEEL = _PACKAGE / "rules.md"
_RULES = _RULES_IN_WHEEL if _RULES_IN_WHEEL.is_file() else _PACKAGE.parent.parent / "docs" / "rules.md"
SETTINGS_GLOBS = ("**/storylint.toml", "**/pyproject.toml", "**/.storylint", "**/.storylint/*")


class Client:
    def __init__(self, server: Server, initialization: Json) -> None:
        self._server = server
        self._watched: set[Path] = set()
        self.protocol = server.protocol
        self.encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
        # Our own extension, which knows our notifications and has commands of its own.
        self.is_rich = initialization.get("richClient") is True
        self.is_trusted = initialization.get("trusted") is not False
        self.window = str(initialization.get("window") or "")
        self.rules_uri = str(initialization.get("docsUri") or _RULES.as_uri())
        self.tell_once = lru_cache(maxsize=256)(self.tell)

    def capability(self, path: str) -> Any:
        found: Any = self._server.client_capabilities
        for name in path.split("."):
            found = getattr(found, name, None)
        return found

    @property
    def folder_uris(self) -> list[str]:
        workspace = self._server.workspace
        return [folder.uri for folder in workspace.folders.values()] or list(filter(None, [workspace.root_uri]))

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        # VS Code turns `[text](target)` in a message into a link, even one that runs a command.
        self.protocol.notify(types.WINDOW_SHOW_MESSAGE, {"type": kind, "message": message.replace("](", "] (")})

    def publish(self, uri: str, diagnostics: list[Json], version: int | None = None) -> None:
        versioned = {} if version is None else {"version": version}
        self.protocol.notify(
            types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": uri, **versioned, "diagnostics": diagnostics}
        )

    @property
    def takes_edits(self) -> bool:
        """Unasked, as `workspace/applyEdit`."""
        return bool(self.capability("workspace.apply_edit"))

    @property
    def takes_literals(self) -> bool:
        """Without them, a code action is a bare command."""
        return self.capability("text_document.code_action.code_action_literal_support") is not None

    @property
    def checks_versions(self) -> bool:
        """Only `documentChanges` name the version that an edit is for."""
        return bool(self.capability("workspace.workspace_edit.document_changes"))

    @property
    def can_preview(self) -> bool:
        return (
            self.checks_versions and self.capability("workspace.workspace_edit.change_annotation_support") is not None
        )

    @property
    def can_show(self) -> bool:
        return bool(self.capability("window.show_document.support"))

    def show(self, uri: str, selection: Json) -> None:
        if self.can_show:
            params = {"uri": uri, "selection": selection, "takeFocus": True}
            self.protocol.send_request(types.WINDOW_SHOW_DOCUMENT, params)

    def refresh(self, *, hints: bool, lenses: bool) -> None:
        if hints and self.capability("workspace.inlay_hint.refresh_support"):
            self.protocol.send_request(types.WORKSPACE_INLAY_HINT_REFRESH)
        if lenses and self.capability("workspace.code_lens.refresh_support"):
            self.protocol.send_request(types.WORKSPACE_CODE_LENS_REFRESH)

    def watch(self, *globs: str | Json) -> None:
        if self.capability("workspace.did_change_watched_files.dynamic_registration"):
            registration = {
                "id": str(uuid4()),
                "method": types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
                "registerOptions": {"watchers": [{"globPattern": glob} for glob in globs]},
            }
            self.protocol.send_request(types.CLIENT_REGISTER_CAPABILITY, {"registrations": [registration]})

    def watch_file(self, file: Path) -> None:
        if file not in self._watched:
            self._watched.add(file)
            name = re.sub(r"[*{}\[\]]", "?", file.name)
            # Only a relative pattern reaches outside the workspace.
            is_relative = self.capability("workspace.did_change_watched_files.relative_pattern_support")
            self.watch({"baseUri": file.parent.as_uri(), "pattern": name} if is_relative else f"**/{name}")


class ProgressBar:
    """Appears once the editor has agreed to it. The work never waits for that."""

    def __init__(self, client: Client, title: str) -> None:
        self._client, self._title, self._token = client, title, str(uuid4())
        self._created: Future[None] | None = None
        self._has_begun = False

    def _send(self, value: Json) -> None:
        self._client.protocol.notify(types.PROGRESS, types.ProgressParams(self._token, value))

    def report(self, done: int, total: int) -> None:
        if self._created is None and self._client.capability("window.work_done_progress"):
            request = types.WINDOW_WORK_DONE_PROGRESS_CREATE
            self._created = self._client.protocol.send_request(request, {"token": self._token})
        if self._created and self._created.done() and not (self._created.cancelled() or self._created.exception()):
            kind = {"kind": "report"} if self._has_begun else {"kind": "begin", "title": self._title}
            self._send({**kind, "message": f"{done:,} of {total:,} sentences", "percentage": 100 * done // total})
            self._has_begun = True

    def end(self) -> None:
        if self._has_begun:
            self._send({"kind": "end"})
