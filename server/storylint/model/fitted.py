"""The numbers that were fitted on a model's readings, each in a file of its folder."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

from storylint.errors import StorylintError
from storylint.files import read_text
from storylint.model.manifest import BUNDLED, CURE, Manifest

T = TypeVar("T")

ORDER, WHOLES, PREMATURE = "order.json", "wholes.json", "premature.json"
GENRE, NAMES, ORDINARY = "genre.json", "names.json", "ordinary.npz"
# The first reads the embedding, and so serves one encoder. The second serves any.
PICKS, PLAIN_PICKS = "picks.json", "picks-plain.json"


class Fitted:
    """Each file is read when first needed, and kept as long as its model is."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._folder, self.manifest = folder, manifest
        self._read: dict[str, Any] = {}

    def path(self, name: str) -> Path:
        """The bundled file stands in for one that the manifest does not list. Before format 3, none listed picks."""
        is_own = name in self.manifest.checksums or (name == PICKS and (self._folder / name).is_file())
        return (self._folder if is_own else BUNDLED) / name

    def read(self, name: str, shape: type[T]) -> T:
        if name not in self._read:
            path = self.path(name)
            try:
                self._read[name] = msgspec.json.decode(read_text(path, CURE), type=shape)
            except msgspec.DecodeError as error:
                raise StorylintError(f"{path}: is damaged ({error}). {CURE}") from error
        found: T = self._read[name]
        return found
