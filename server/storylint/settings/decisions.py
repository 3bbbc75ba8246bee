"""The writer's last word: corrected labels, ignored findings, chosen profiles and the dictionary."""

import json
import os
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from platformdirs import user_data_path

from storylint.document import Document
from storylint.errors import StorylintError
from storylint.files import cached_until_changed, locked, read_json, read_text, refuse_special, write_atomically
from storylint.profile.storage import is_file_name
from storylint.settings.clones import clone_around
from storylint.settings.dictionary import with_word, without_word
from storylint.settings.fingerprint import digest, fingerprint
from storylint.settings.records import FORMAT, Correction, Decisions, Ignored
from storylint.settings.trace import marks_of, trace_of

FOLDER_NAME = ".storylint"
DECISIONS, DICTIONARY = "decisions.json", "dictionary.txt"
CURE = "Restore it from version control, or delete it to start afresh."
# Shares of a trace's sentences. It is taken again only when it has faded, so that a save seldom changes our file.
_RECOGNISED, _FADED = 0.5, 0.75


def _read_decisions(path: Path) -> Decisions:
    refuse_special(path, CURE)
    return read_json(path, Decisions, FORMAT, CURE) if path.exists() else Decisions()


def _read_dictionary(path: Path) -> str:
    refuse_special(path, CURE)
    return read_text(path, CURE) if path.exists() else ""


_decisions_in = cached_until_changed(_read_decisions)
_words_in = cached_until_changed(lambda path: tuple(_read_dictionary(path).split()))


@dataclass(frozen=True)
class Store:
    """Where one document's decisions are kept. A file that cannot be read is never written over."""

    folder: Path
    # The hash of the document's name.
    document: str
    # A stranger's repository could link one of our files to any file of the user's.
    follows_links: bool = True
    file: Path | None = None

    @property
    def root(self) -> Path | None:
        """What paths are relative to. The user's data folder has none."""
        return self.folder.parent if self.folder.name == FOLDER_NAME else None

    @property
    def dictionary_file(self) -> str:
        return os.path.realpath(self.folder / DICTIONARY)

    @property
    def has_own_decisions(self) -> bool:
        return self.document in self.decisions().documents

    def decisions(self) -> Decisions:
        return _decisions_in(self.folder / DECISIONS)

    def dictionary(self) -> tuple[str, ...]:
        return _words_in(self.folder / DICTIONARY)

    def picked_profile(self) -> str | None:
        profile = self.decisions().profiles.get(self.document)
        return os.path.normpath(self.root / profile) if profile and self.root and is_file_name(profile) else profile

    def recognising(self, document: Document) -> "Store":
        """Under the name that the file had, if it has no decisions under this one and its old self is gone."""
        if not (self.file and (traces := self.decisions().traces)) or self.has_own_decisions:
            return self
        top, marks = self._bearings(self.file, document)
        shares = {name: trace.share_in(marks) for name, trace in traces.items()}
        alike = [name for name, share in shares.items() if share > _RECOGNISED and traces[name].is_gone(top)]
        return replace(self, document=max(alike, key=shares.__getitem__)) if alike else self

    def correct(self, genre: str, sentence: str, categories: Sequence[str] | None) -> None:
        """No categories means none applies; None hands the sentence back to the model."""
        keys = fingerprint(sentence)
        new = () if categories is None else (Correction(genre, tuple(categories), " ".join(keys)),)
        self.update(lambda old: replace(old, labels=(*(c for c in old.labels if not c.is_for(genre, keys)), *new)))

    def ignore(self, rule: str, subject: str) -> None:
        entry = Ignored(rule, self.document, " ".join(fingerprint(subject)))
        self.update(lambda old: replace(old, ignored=tuple(dict.fromkeys((*old.ignored, entry)))))

    def stop_ignoring(self, rule: str, keys: Collection[str]) -> None:
        self.update(
            lambda old: replace(old, ignored=tuple(e for e in old.ignored if not e.is_for(rule, keys, self.document)))
        )

    def pick_profile(self, profile: str | None) -> None:
        def picked(old: Decisions) -> Decisions:
            profiles = old.profiles | {self.document: self.portable(profile or "")}
            return replace(old, profiles={document: name for document, name in profiles.items() if name})

        self.update(picked)

    def portable(self, profile: str) -> str:
        """A file that travels with the decisions is named by the way to it, which holds in any clone."""
        if not (self.root and Path(profile).is_absolute()):
            return profile
        if not Path(os.path.normpath(profile)).is_relative_to(clone_around(self.root) or self.root):
            return profile
        way = Path(os.path.relpath(profile, self.root)).as_posix()
        return way if is_file_name(way) else f"./{way}"

    def keep_trace(self, document: Document) -> None:
        if not (self.file and self.has_own_decisions):
            return
        (top, marks), kept = self._bearings(self.file, document), self.decisions().traces.get(self.document)
        if not (kept and kept.share_in(marks) > _FADED) and (trace := trace_of(self.file, top, marks)):
            self.update(lambda old: replace(old, traces=old.traces | {self.document: trace}))

    def _bearings(self, file: Path, document: Document) -> tuple[Path, frozenset[str]]:
        return self.root or Path(file.anchor), marks_of(document, "" if self.root else file.drive)

    def forget_document(self) -> None:
        """Drops what is confined to this document."""
        self.update(lambda old: old.without(self.document))

    def add_word(self, word: str) -> None:
        self._update_dictionary(lambda text: with_word(text, word))

    def remove_word(self, word: str) -> None:
        self._update_dictionary(lambda text: without_word(text, word))

    def update(self, change: Callable[[Decisions], Decisions]) -> None:
        """The change is made to what the file holds under the lock, so that another window's is not lost."""
        path = self.folder / DECISIONS
        if change(before := _read_decisions(path)) != before:
            with self._locked(path):
                new = change(_read_decisions(path))
                traces = {document: trace for document, trace in new.traces.items() if document in new.documents}
                write_atomically(path, json.dumps(asdict(replace(new, traces=traces)), indent=1) + "\n")

    def _update_dictionary(self, change: Callable[[str], str]) -> None:
        path = self.folder / DICTIONARY
        if change(before := _read_dictionary(path)) != before:
            with self._locked(path):
                write_atomically(path, change(_read_dictionary(path)))

    def _locked(self, path: Path) -> AbstractContextManager[None]:
        if not self.follows_links and (path.is_symlink() or self.folder.is_symlink()):
            raise StorylintError(f"{path}: is a link, which is not followed here. Trust the workspace, or remove it.")
        return locked(path)


def user_store(name: str, file: Path | None) -> Store:
    return Store(user_data_path("storylint", appauthor=False), digest(file.as_posix() if file else name), file=file)


def find_store(name: str, file: Path | None, workspace: Path | None, is_trusted: bool) -> Store:
    """The nearest `.storylint` folder; else a new one in the workspace; else the user's data folder."""
    parents = file.parents if file else (workspace, *workspace.parents) if workspace else ()
    root = next((parent for parent in parents if (parent / FOLDER_NAME).is_dir()), workspace)
    if root is None or (file and not file.is_relative_to(root)):
        return user_store(name, file)
    return Store(root / FOLDER_NAME, digest(file.relative_to(root).as_posix() if file else name), is_trusted, file)
