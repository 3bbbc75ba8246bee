"""The private parts of pygls that `lsp/transport.py` uses. If one of these fails, read that file against pygls."""

import ast
import asyncio
import inspect
import json
from types import SimpleNamespace

from lsprotocol import types
from pygls.exceptions import JsonRpcParseError
from pygls.lsp.server import LanguageServer

from storylint.lsp import transport


def plain_pygls():
    """A server without our changes, and the list of what it sends."""
    server, sent = LanguageServer("plain", "1"), []
    server.protocol.set_writer(SimpleNamespace(write=lambda data: sent.append(json.loads(data))), include_headers=False)
    return server, sent


def test_no_other_private_part_is_used():
    server, _ = plain_pygls()
    private = {name for name in dir(server) + dir(server.protocol) if name[0] == "_" and not name.endswith("__")}
    nodes = list(ast.walk(ast.parse(inspect.getsource(transport))))
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    overridden = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    assert private & (used | overridden) == {"_execute_handler", "_request_futures", "_send_response"}


def test_send_response_takes_an_id_a_result_and_an_error():
    server, sent = plain_pygls()
    server.protocol._send_response(7, None, JsonRpcParseError().to_response_error())
    assert [(message["id"], message["error"]["code"]) for message in sent] == [(7, -32700)]


async def test_execute_handler_runs_a_notification_and_keeps_its_future(monkeypatch):
    """If pygls lets go of the future, our override of `_execute_handler` can go."""
    server, _ = plain_pygls()
    protocol, execute, ids = server.protocol, server.protocol._execute_handler, []

    def watched(msg_id, *args, **kwargs):
        ids.append(msg_id)
        execute(msg_id, *args, **kwargs)

    @server.feature("test/notified")
    async def notified(_params):
        pass

    monkeypatch.setattr(protocol, "_execute_handler", watched)
    protocol.handle_message(protocol.structure_message({"jsonrpc": "2.0", "method": "test/notified", "params": {}}))
    await asyncio.gather(*protocol._request_futures.values())
    assert len(ids) == 1
    assert list(protocol._request_futures) == ids


def test_built_in_handlers_can_be_taken_away():
    ours, theirs = transport.Server().protocol.fm.builtin_features, plain_pygls()[0].protocol.fm.builtin_features
    keeping_text = {types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_DID_CLOSE}
    assert theirs.keys() - ours.keys() == keeping_text
