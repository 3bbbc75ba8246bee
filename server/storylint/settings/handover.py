"""Takes a draft's decisions with it when it gets another name."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from storylint.document import SUFFIXES, Document, parse, read_draft
from storylint.errors import StorylintError
from storylint.settings.decisions import Store
from storylint.settings.dictionary import first_uses
from storylint.settings.fingerprint import fingerprint
from storylint.settings.records import Correction, Decisions, Ignored
from storylint.settings.resolve import Context


@dataclass(frozen=True)
class Belongings:
    ignored: tuple[Ignored, ...]
    profile: str | None
    # Every draft of a store shares its labels and words, so they are copied and not taken away.
    labels: tuple[Correction, ...]
    words: tuple[str, ...]


def belongings(store: Store, document: Document | None) -> Belongings:
    """Without its text, only what is confined to the draft."""
    decisions = store.decisions()
    sentences = document.sentences if document and decisions.labels else ()
    keys = {key for sentence in sentences for key in fingerprint(sentence.text)}
    return Belongings(
        tuple(entry for entry in decisions.ignored if entry.document == store.document),
        store.picked_profile(),
        tuple(label for label in decisions.labels if not keys.isdisjoint(label.keys.split())),
        tuple(first_uses(store.dictionary(), document.text)) if document else (),
    )


def take_on(store: Store, brought: Belongings) -> None:
    def joined(old: Decisions) -> Decisions:
        ignored = (*old.ignored, *(replace(entry, document=store.document) for entry in brought.ignored))
        picked = {store.document: store.portable(brought.profile)} if brought.profile else {}
        labels = tuple(dict.fromkeys((*old.labels, *brought.labels)))
        return replace(old, labels=labels, ignored=tuple(dict.fromkeys(ignored)), profiles=old.profiles | picked)

    store.update(joined)
    for word in brought.words:
        store.add_word(word)


def hand_over(source: Store, target: Store, document: Document | None) -> None:
    """The new place is written first, so that a kill in between loses nothing."""
    if (source.folder, source.document) != (target.folder, target.document):
        take_on(target, belongings(source, document))
        source.forget_document()
        if document:
            target.keep_trace(document)


def settled_store(context: Context, document: Document) -> Store:
    """Where a new decision goes, once the draft's others are there: under an old name, or in the user's folder."""
    store = context.store()
    hand_over(context.store_in_force().recognising(document), store, document)
    return store


def after_save(store: Store, document: Document) -> None:
    """Keeps the draft recognisable, and writes down a new name that it was recognised under."""
    hand_over(store.recognising(document), store, document)
    store.keep_trace(document)


def _document_in(file: Path) -> Document | None:
    with suppress(StorylintError):
        if file.suffix.lower() in SUFFIXES and file.is_file():
            draft = read_draft(file)
            return parse(draft.text, draft.syntax)
    return None


def _files_under(path: Path) -> Iterator[Path]:
    """Relative to it. A file, even one that is not there, stands for itself."""
    if not path.is_dir():
        yield Path()
    for parent, _, names in os.walk(path):
        yield from (Path(parent, name).relative_to(path) for name in names)


def _repoint_profiles(store: Store, old: Path, new: Path) -> None:
    def repointed(name: str, document: str) -> str:
        file = Path(replace(store, document=document).picked_profile() or name)
        return store.portable(str(new / file.relative_to(old))) if file.is_relative_to(old) else name

    store.update(lambda kept: replace(kept, profiles={d: repointed(name, d) for d, name in kept.profiles.items()}))


def after_rename(old: Path, new: Path, context: Context) -> None:
    """Of a file or a folder, which has moved already. The context is that of its new place."""
    before, after = replace(context, file=old).store_in_force(), replace(context, file=new).store_in_force()
    _repoint_profiles(before, old, new)
    for relative in _files_under(new):
        was, now = (replace(context, file=path / relative) for path in (old, new))
        source, in_force = was.store_in_force(), now.store_in_force()
        # A `.storylint` folder that came along still has its drafts under the same names.
        if in_force.folder != after.folder:
            continue
        stays = in_force.folder == source.folder
        if source.has_own_decisions or not stays:
            hand_over(source, in_force if stays else now.store(), _document_in(new / relative))
