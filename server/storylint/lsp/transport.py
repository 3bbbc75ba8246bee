"""pygls on standard input and output, less its habits that cost time, memory or privacy.

Some of this uses private parts of pygls, so its version is exact, and `tests/lsp/test_pygls.py` checks each part.
"""

import asyncio
import json
import logging
import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, EnumType
from typing import Any, BinaryIO, NoReturn

import attrs
from lsprotocol import types
from lsprotocol.converters import get_converter
from pygls.exceptions import FeatureRequestError, JsonRpcException, JsonRpcInvalidRequest, JsonRpcParseError
from pygls.io_ import StdoutWriter
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCNotification, JsonRPCRequestMessage, JsonRPCResponseMessage, LanguageServerProtocol

from storylint import __version__
from storylint.lsp import Json
from storylint.lsp.failures import log_failure

# Found anywhere in a line, since a body of unknown length runs into the next message's first header.
_CONTENT_LENGTH = re.compile(rb"Content-Length: *(\d{1,10})\s*$", re.IGNORECASE)


def _member_or_value(value: object, enumeration: type[Enum]) -> object:
    try:
        return enumeration(value)
    except ValueError:
        return value


def _envelope(message: Any) -> Json:
    """A null result is still a result, and the id of a message that could not be read is null, not absent."""
    fields = attrs.asdict(message, recurse=False)
    return {key: value for key, value in fields.items() if value is not None or key in ("id", "result")}


def _make_converter() -> Any:
    """A newer editor may send a value that an enumeration lacks, and the protocol forbids failing on it."""
    converter = get_converter()
    for shape in vars(types).values():
        if isinstance(shape, EnumType):
            converter.register_structure_hook(shape, _member_or_value)
    for shape in (JsonRPCNotification, JsonRPCRequestMessage, JsonRPCResponseMessage, types.ResponseErrorMessage):
        converter.register_unstructure_hook(shape, _envelope)
    return converter


class Protocol(LanguageServerProtocol):
    """Messages are read and parsed on a thread of their own, and handled on the event loop."""

    loop: asyncio.AbstractEventLoop
    is_shut_down = False

    def __init__(self, server: LanguageServer, converter: Any) -> None:
        super().__init__(server, converter)
        # pygls would keep its own copy of each text, under a key that two URIs can share.
        for method in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE):
            del self.fm.builtin_features[method]
        self.fm.builtin_features[types.EXIT] = lambda _: self.exit()
        self.fm.feature(types.SHUTDOWN)(lambda _: setattr(self, "is_shut_down", True))

    def exit(self) -> NoReturn:
        """At once: an orderly exit would wait for the threads that are reading or inferring."""
        os._exit(0 if self.is_shut_down else 1)

    def get_message_type(self, method: str) -> type[Any] | None:
        is_received = method in types.METHOD_TO_TYPES and types.message_direction(method) != "serverToClient"
        return super().get_message_type(method) if is_received else None

    def refuse(self, request_id: Any, error: JsonRpcException) -> None:
        """From any thread."""
        self.loop.call_soon_threadsafe(self._send_response, request_id, None, error.to_response_error())

    def structure_message(self, data: Json) -> Any:
        if "jsonrpc" not in data or "method" not in data:
            return super().structure_message(data)
        try:
            return super().structure_message({"params": None, **data})
        except JsonRpcException as error:
            # pygls would leave a malformed request unanswered.
            if "id" in data:
                self.refuse(data["id"], error)
            raise

    def handle_message(self, message: Any) -> None:
        # JSON that is no message comes through as it was parsed.
        if hasattr(message, "jsonrpc"):
            self.loop.call_soon_threadsafe(self._handle_on_loop, message)
        else:
            self.refuse(None, JsonRpcInvalidRequest())

    def _handle_on_loop(self, message: Any) -> None:
        if self.is_shut_down and hasattr(message, "id") and hasattr(message, "method"):
            self._send_response(message.id, None, JsonRpcInvalidRequest().to_response_error())
        else:
            super().handle_message(message)

    def _execute_handler(self, msg_id: int | str, *args: Any, **kwargs: Any) -> None:
        """pygls would keep the future of every notification and command for good."""
        super()._execute_handler(msg_id, *args, **kwargs)
        if future := self._request_futures.get(msg_id):
            future.add_done_callback(lambda _: self._request_futures.pop(msg_id, None))


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        # pygls logs whole messages, and so the writer's text.
        logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)
        sync = types.TextDocumentSyncKind.Full
        super().__init__("storylint", __version__, sync, protocol_cls=Protocol, converter_factory=_make_converter)

    def report_server_error(self, error: Exception, source: object) -> None:
        """Never a pop-up. A request's error is its answer, and was logged if it is our fault."""
        if source is not FeatureRequestError:
            log_failure(error)


class _Writer(StdoutWriter):
    def __init__(self, stream: BinaryIO, on_broken_pipe: Callable[[], None]) -> None:
        super().__init__(stream)
        self._on_broken_pipe = on_broken_pipe

    def write(self, data: bytes) -> None:
        try:
            super().write(data)
        except OSError:  # Windows reports a broken pipe as EINVAL.
            self._on_broken_pipe()


def _bodies(stream: BinaryIO) -> Iterator[bytes]:
    """Empty where the headers give no length, or 0. pygls would not answer those, and could lose its place for good."""
    has_headers, length = False, 0
    for line in stream:
        if found := _CONTENT_LENGTH.search(line):
            length = int(found[1])
        if line.strip():
            has_headers = True
        elif has_headers:
            yield stream.read(length)
            has_headers, length = False, 0


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """A stray print would corrupt the output. On Windows, loading numpy can hang while a thread reads descriptor 0."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return streams


def _log_loop_failure(_loop: object, context: Json) -> None:
    if error := context.get("exception"):
        log_failure(error)


def serve(server: Server) -> NoReturn:
    protocol, (incoming, outgoing) = server.protocol, _take_standard_streams()
    protocol.set_writer(_Writer(outgoing, protocol.exit))
    protocol.loop = asyncio.new_event_loop()
    protocol.loop.set_exception_handler(_log_loop_failure)

    def receive(body: bytes) -> None:
        try:
            protocol.handle_message(json.loads(body, object_hook=protocol.structure_message))
        except (json.JSONDecodeError, UnicodeDecodeError, RecursionError):
            protocol.refuse(None, JsonRpcParseError())
        except Exception as error:
            log_failure(error)

    def read() -> None:
        try:
            for body in _bodies(incoming):
                receive(body)
        finally:
            protocol.loop.call_soon_threadsafe(protocol.exit)

    threading.Thread(target=read, name="input", daemon=True).start()
    with suppress(KeyboardInterrupt):
        protocol.loop.run_forever()
    protocol.exit()
