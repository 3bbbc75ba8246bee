"""The editor's notifications: documents, settings and files."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lsprotocol import types

from storylint.filetypes import syntax_in_editor
from storylint.lsp import following
from storylint.lsp.client import SETTINGS_GLOBS
from storylint.lsp.drafts import Revision, is_edited, path_of
from storylint.lsp.options import Options
from storylint.lsp.session import Session


def initialized(session: Session, _params: object) -> None:
    session.client.watch(*SETTINGS_GLOBS)


def did_open(session: Session, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    if is_edited(item.uri):
        syntax = syntax_in_editor(item.language_id, item.uri)
        session.open(Revision(item.uri, path_of(item.uri), syntax, session.client.encoding, item.version, item.text))
        following.opened(session, session.drafts[item.uri])


def did_change(session: Session, params: types.DidChangeTextDocumentParams) -> None:
    if draft := session.drafts.get(params.text_document.uri):
        text = params.content_changes[-1].text if params.content_changes else draft.revision.text
        draft.revision = replace(draft.revision, version=params.text_document.version, text=text)
        session.check(draft)
        following.changed(session, draft)


def did_save(session: Session, params: types.DidSaveTextDocumentParams) -> None:
    if draft := session.take_up(params.text_document.uri):
        draft.chooses_again = draft.may_alert = True
        session.check(draft)
        following.saved(session, draft)


def did_close(session: Session, params: types.DidCloseTextDocumentParams) -> None:
    if draft := session.take_up(params.text_document.uri):
        session.close(params.text_document.uri)
        following.closed(session, draft)


def did_change_configuration(session: Session, params: types.DidChangeConfigurationParams) -> None:
    """Some editors send this with no settings, or with other tools' only."""
    if isinstance(params.settings, dict) and "storylint" in params.settings:
        before, after = session.options, Options.read(params.settings["storylint"])
        if after != before:
            session.options = after
            if after.enable and not before.enable:
                session.warm_up()
            session.check_all()
            # A check refreshes what is turned on, so this is for what has just been turned off.
            session.client.refresh(hints=before.category_hints, lenses=before.code_lens)


def did_change_files(session: Session, _params: object) -> None:
    session.check_all()


def did_change_folders(session: Session, _params: object) -> None:
    session.find_folders()
    session.check_all()


NOTIFICATIONS: dict[str, Callable[[Session, Any], None]] = {
    types.INITIALIZED: initialized,
    types.TEXT_DOCUMENT_DID_OPEN: did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: did_change,
    types.TEXT_DOCUMENT_DID_SAVE: did_save,
    types.TEXT_DOCUMENT_DID_CLOSE: did_close,
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: did_change_configuration,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: did_change_files,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: did_change_folders,
}
