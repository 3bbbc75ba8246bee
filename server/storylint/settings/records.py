"""What `decisions.json` holds, and how it is looked up."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from weakref import WeakKeyDictionary

from storylint.model.reading import Reading
from storylint.settings.fingerprint import fingerprint
from storylint.settings.trace import Trace

FORMAT = 1
# As the document of an ignored finding. Only the first release wrote these, for a whole sentence.
EVERY_DOCUMENT = ""


@dataclass(frozen=True)
class Correction:
    genre: str
    categories: tuple[str, ...]
    # The sentence's fingerprint, joined by spaces.
    keys: str

    def is_for(self, genre: str, keys: Collection[str]) -> bool:
        return self.genre == genre and not set(self.keys.split()).isdisjoint(keys)


@dataclass(frozen=True)
class Ignored:
    rule: str
    # The hash of the document that it is confined to.
    document: str
    keys: str

    def is_for(self, rule: str, keys: Collection[str], document: str) -> bool:
        is_here = self.rule == rule and self.document in (EVERY_DOCUMENT, document)
        return is_here and not set(self.keys.split()).isdisjoint(keys)


@dataclass(frozen=True)
class Decisions:
    format: int = FORMAT
    labels: tuple[Correction, ...] = ()
    ignored: tuple[Ignored, ...] = ()
    # The hash of a document's name -> the profile picked for it.
    profiles: dict[str, str] = field(default_factory=dict)
    # The same hash -> what the document is known by if its name changes.
    traces: dict[str, Trace] = field(default_factory=dict)

    @cached_property
    def documents(self) -> frozenset[str]:
        """Those that something is confined to."""
        return frozenset((*self.profiles, *(entry.document for entry in self.ignored))) - {EVERY_DOCUMENT}

    def without(self, document: str) -> "Decisions":
        ignored = tuple(entry for entry in self.ignored if entry.document != document)
        return replace(self, ignored=ignored, profiles={key: p for key, p in self.profiles.items() if key != document})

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
        return any((rule, scope, key) in self._ignored_keys for key in keys for scope in (EVERY_DOCUMENT, document))
