"""Connects the protocol's methods to their handlers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInternalError, JsonRpcInvalidParams

from storylint.errors import StorylintError
from storylint.lsp import actions, annotations, following
from storylint.lsp.client import Client
from storylint.lsp.commands import COMMANDS
from storylint.lsp.failures import APOLOGY, log_failure
from storylint.lsp.lifetime import exit_with
from storylint.lsp.options import Options
from storylint.lsp.requests import REQUESTS
from storylint.lsp.session import Handler, Session
from storylint.lsp.sync import NOTIFICATIONS
from storylint.lsp.transport import Server
from storylint.memory import Memory


@contextmanager
def _handling() -> Iterator[None]:
    """One message. What it works out goes when its work ends, unless it takes up an open draft's memory."""
    Memory().use()
    try:
        yield
    except JsonRpcException:
        raise
    except StorylintError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None
    except Exception as error:
        # pygls would send the exception's message to the client, which logs it.
        log_failure(error)
        raise JsonRpcInternalError(APOLOGY) from None


def _shaped(params: object, shape: object) -> object:
    try:
        return msgspec.convert(params, shape)
    except msgspec.ValidationError as error:
        raise JsonRpcInvalidParams(str(error)) from None


class StorylintServer(Server):
    _session: Session | None = None

    @property
    def session(self) -> Session:
        if self._session is None:
            raise JsonRpcException("The server is not initialised.", types.ErrorCodes.ServerNotInitialized)
        return self._session

    def begin(self, params: types.InitializeParams) -> None:
        given = params.initialization_options if isinstance(params.initialization_options, dict) else {}
        self._session = Session(Client(self, given), Options.read(given.get("settings")))
        if params.process_id:
            exit_with(params.process_id)

    def on_notification(self, method: str, handler: Callable[[Session, Any], None], options: object = None) -> None:
        @self.feature(method, options)
        def handle(params: Any) -> None:
            with _handling():
                handler(self.session, params)

    def on_request(self, method: str, handler: Handler, shape: object = None, options: object = None) -> None:
        @self.feature(method, options)
        async def handle(params: Any) -> object:
            with _handling():
                return await handler(self.session, _shaped(params, shape) if shape else params)

    def on_command(self, name: str, handler: Handler, shape: type) -> None:
        """Some editors drop a command's error, so what the writer can cure is a message."""

        @self.command(name)
        async def handle(*arguments: Any) -> None:
            with _handling():
                try:
                    await handler(self.session, _shaped(arguments[0] if arguments else None, shape))
                except StorylintError as error:
                    self.session.client.tell(str(error), types.MessageType.Warning)


def create_server() -> Server:
    server = StorylintServer()
    server.feature(types.INITIALIZE)(lambda params: server.begin(params))
    for method, notified in NOTIFICATIONS.items():
        server.on_notification(method, notified)
    server.on_notification(types.WORKSPACE_DID_RENAME_FILES, following.renamed, following.ANY_RENAME)
    kinds = types.CodeActionOptions(code_action_kinds=list(actions.KINDS))
    server.on_request(types.TEXT_DOCUMENT_CODE_ACTION, actions.code_actions, options=kinds)
    server.on_request(types.TEXT_DOCUMENT_HOVER, annotations.hover)
    server.on_request(types.TEXT_DOCUMENT_INLAY_HINT, annotations.inlay_hints)
    server.on_request(types.TEXT_DOCUMENT_CODE_LENS, annotations.code_lenses)
    for method, (handler, shape) in REQUESTS.items():
        server.on_request(method, handler, shape)
    for name, (handler, shape) in COMMANDS.items():
        server.on_command(name, handler, shape)
    return server
