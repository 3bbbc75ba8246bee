"""The writer's last word: corrected labels, ignored findings, chosen profiles and the dictionary."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

from platformdirs import user_data_path

from storylint.errors import StorylintError
from storylint.files import cached_until_changed, read_json, read_text, write_atomically
from storylint.model.reading import Reading
from storylint.settings.fingerprint import DISTINCTIVE_WORDS, digest, fingerprint, words_of

FORMAT = 1
FOLDER_NAME = ".storylint"
DECISIONS, DICTIONARY = "decisions.json", "dictionary.txt"
CURE = "Restore it from version control, or delete it to start afresh."


@dataclass(frozen=True)
class Correction:
    genre: str
    categories: tuple[str, ...]
    # The sentence's fingerprint, joined by spaces.
    keys: str


@dataclass(frozen=True)
class Ignored:
    rule: str
    # The hash of the document that it is confined to, or empty.
    document: str
    keys: str


@dataclass(frozen=True)
class Decisions:
    format: int = FORMAT
    labels: tuple[Correction, ...] = ()
    ignored: tuple[Ignored, ...] = ()
    # The hash of a document's name -> the profile picked for it.
    profiles: dict[str, str] = field(default_factory=dict)

    @cached_property
    def _labels_by_key(self) -> dict[tuple[str, str], tuple[str, ...]]:
        near = {(c.genre, key): c.categories for c in self.labels for key in c.keys.split()}
        return near | {(c.genre, c.keys.partition(" ")[0]): c.categories for c in self.labels}

    @cached_property
    def _ignored_keys(self) -> set[tuple[str, str, str]]:
        return {(entry.rule, entry.document, key) for entry in self.ignored for key in entry.keys.split()}

    def label(self, genre: str, sentence: str) -> tuple[str, ...] | None:
        keys = fingerprint(sentence) if self.labels else ()
        return next((self._labels_by_key[genre, key] for key in keys if (genre, key) in self._labels_by_key), None)

    @cached_property
    def _known(self) -> dict[str, WeakKeyDictionary[Reading, tuple[str, ...] | None]]:
        return defaultdict(WeakKeyDictionary)

    def label_of(self, genre: str, reading: Reading) -> tuple[str, ...] | None:
        """Remembered, so that a keystroke hashes only the sentence that changed."""
        if reading not in (known := self._known[genre]):
            known[reading] = self.label(genre, reading.text)
        return known[reading]

    def ignores(self, rule: str, subject: str, document: str) -> bool:
        keys = fingerprint(subject) if self.ignored else ()
        return any((rule, scope, key) in self._ignored_keys for key in keys for scope in ("", document))


@cached_until_changed
def _read_decisions(path: Path) -> Decisions:
    return read_json(path, Decisions, FORMAT, CURE) if path.exists() else Decisions()


@cached_until_changed
def _read_dictionary(path: Path) -> tuple[str, ...]:
    return tuple(read_text(path, CURE).split()) if path.exists() else ()


@dataclass(frozen=True)
class Store:
    """Where one document's decisions are kept. A file that cannot be read is never written over."""

    folder: Path
    # The hash of the document's name.
    document: str
    # A stranger's repository could link one of our files to any file of the user's.
    follows_links: bool = True

    def decisions(self) -> Decisions:
        return _read_decisions(self.folder / DECISIONS)

    def dictionary(self) -> tuple[str, ...]:
        return _read_dictionary(self.folder / DICTIONARY)

    def picked_profile(self) -> str | None:
        return self.decisions().profiles.get(self.document)

    def correct(self, genre: str, sentence: str, categories: Sequence[str] | None) -> None:
        """No categories means none applies; None hands the sentence back to the model."""
        decisions, keys = self.decisions(), fingerprint(sentence)
        labels = [c for c in decisions.labels if c.genre != genre or set(c.keys.split()).isdisjoint(keys)]
        if categories is not None:
            labels.append(Correction(genre, tuple(categories), " ".join(keys)))
        self._save(replace(decisions, labels=tuple(labels)))

    def ignore(self, rule: str, subject: str) -> None:
        """A whole sentence is known wherever it goes; anything shorter only in this document."""
        scope = "" if len(words_of(subject)) >= DISTINCTIVE_WORDS else self.document
        decisions, entry = self.decisions(), Ignored(rule, scope, " ".join(fingerprint(subject)))
        self._save(replace(decisions, ignored=tuple(dict.fromkeys((*decisions.ignored, entry)))))

    def pick_profile(self, profile: str | None) -> None:
        decisions = self.decisions()
        others = {key: name for key, name in decisions.profiles.items() if key != self.document}
        self._save(replace(decisions, profiles=others | ({self.document: profile} if profile else {})))

    def forget_document(self) -> None:
        """Drops what is confined to this document."""
        decisions = self.decisions()
        ignored = tuple(entry for entry in decisions.ignored if entry.document != self.document)
        profiles = {key: name for key, name in decisions.profiles.items() if key != self.document}
        if (kept := replace(decisions, ignored=ignored, profiles=profiles)) != decisions:
            self._save(kept)

    def add_word(self, word: str) -> None:
        """After what is there, which stays as its owner arranged it."""
        if word not in self.dictionary():
            text = read_text(self.folder / DICTIONARY, CURE) if self.dictionary() else ""
            line_end = "\r\n" if "\r\n" in text else "\n"
            self._write(DICTIONARY, f"{text.rstrip()}{line_end}{word}{line_end}".lstrip())

    def _save(self, decisions: Decisions) -> None:
        self._write(DECISIONS, json.dumps(asdict(decisions), indent=1) + "\n")

    def _write(self, name: str, text: str) -> None:
        path = self.folder / name
        if not self.follows_links and (path.is_symlink() or self.folder.is_symlink()):
            raise StorylintError(f"{path}: is a link, which is not followed here. Trust the workspace, or remove it.")
        write_atomically(path, text)


def find_store(name: str, file: Path | None, workspace: Path | None, is_trusted: bool) -> Store:
    """The nearest `.storylint` folder; else a new one in the workspace; else the user's data folder."""
    parents = file.parents if file else (workspace, *workspace.parents) if workspace else ()
    root = next((parent for parent in parents if (parent / FOLDER_NAME).is_dir()), workspace)
    if root is None or (file and not file.is_relative_to(root)):
        return Store(user_data_path("storylint", appauthor=False), digest(file.as_posix() if file else name))
    return Store(root / FOLDER_NAME, digest(file.relative_to(root).as_posix() if file else name), is_trusted)
