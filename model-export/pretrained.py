"""The pretrained models that training starts from, each at one commit."""

import argparse
import re
from pathlib import Path
from typing import Any, NamedTuple

from fingerprints import of_files

ENCODER = "distilbert/distilbert-base-uncased"
MEANING_TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
CATEGORY_TEACHER = "FacebookAI/roberta-base"
COMMITS = {
    ENCODER: "12040accade4e8a0f71eabdb258fecc2e7e948be",
    MEANING_TEACHER: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    CATEGORY_TEACHER: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
}
HELP = "a folder, or a NAME or NAME@REVISION on the model hub"


class Pretrained(NamedTuple):
    location: str
    # On the hub, a commit. For a folder, the fingerprint of its files.
    revision: str

    def __str__(self) -> str:
        """As a model folder records it, with no path of this machine."""
        folder = Path(self.location)
        return f"{folder.resolve().name if folder.is_dir() else self.location}@{self.revision}"

    @property
    def argument(self) -> str:
        """What `pinned` reads as this."""
        return self.location if Path(self.location).is_dir() else str(self)

    def load(self, kind: Any, **options: object) -> Any:
        """`kind` is one of the `Auto` classes of transformers."""
        return kind.from_pretrained(self.location, revision=self.revision, **options)


def pinned(given: str) -> Pretrained:
    """A branch or a tag can move, so the hub is asked once which commit it stands for."""
    if (folder := Path(given)).is_dir():
        return Pretrained(given, of_files(folder, folder.iterdir()))
    name, _, revision = given.partition("@")
    if re.fullmatch("[0-9a-f]{40}", revision := revision or COMMITS.get(name, "")):
        return Pretrained(name, revision)
    from huggingface_hub import hf_hub_download

    try:
        return Pretrained(name, Path(hf_hub_download(name, "config.json", revision=revision or None)).parent.name)
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"{given} is no folder, and the hub does not give it ({error})") from error
