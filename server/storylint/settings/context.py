"""Where a document lives, which decides its settings."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from storylint.settings.decisions import Store, find_store
from storylint.settings.layer import Layer


@dataclass(frozen=True)
class Context:
    """Where a document lives, and what the program that opened it was told."""

    # For messages, and to tell apart documents that have no file.
    name: str
    # Absolute.
    file: Path | None = None
    # The editor's folder that holds the document or, for one with no file, the folder that is open.
    workspace: Path | None = None
    editor: Layer = field(default_factory=Layer)
    flags: Layer = field(default_factory=Layer)
    # An untrusted workspace cannot name a model, or a profile outside itself.
    trusted: bool = True
    # Tells apart the editor's windows, each of which has an Untitled-1.
    window: str = ""
    # All the folders that the editor has open.
    folders: tuple[Path, ...] = ()

    @property
    def folder(self) -> Path | None:
        return self.file.parent if self.file else self.workspace

    def may_read(self, path: Path | str) -> bool:
        """The path is judged by its text, since on Windows even looking at one can reach the network."""
        homes = filter(None, (self.workspace or self.folder, *self.folders))
        return self.trusted or any(map(Path(os.path.normpath(path)).is_relative_to, homes))

    def store(self) -> Store:
        """Where a new decision goes."""
        return find_store(self.window + self.name, self.file, self.workspace, self.trusted)

    def store_in_force(self) -> Store:
        """A file's is found as the command line finds it, which knows of no workspace, so that the two agree."""
        return find_store(self.window + self.name, self.file, None if self.file else self.workspace, self.trusted)
