"""What every step of a refit is given: the data, the model folder that it adds to, and that model's profiles."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from corpus import GROUP_GENRES
from fingerprints import fingerprint
from kept import kept
from model_folder import ENCODER_FILES

from storylint.document import parse
from storylint.model.encoder import Model, load_model
from storylint.model.fingerprint import of_reader
from storylint.model.manifest import BUNDLED, HEADS, SECOND_OPINION
from storylint.model.reading import Reading
from storylint.profile import storage
from storylint.profile.guide import GENRES, load_guide
from storylint.profile.types import Profile
from storylint.story.analysis import Analysis
from storylint.story.context import in_context
from storylint.story.labels import Label, labeller_for
from storylint.story.settings import Settings

ADDED = Path(__file__).parent / "data"


def corpus_folder(given: str) -> Path:
    if not Path(given, "labels").is_dir():
        raise argparse.ArgumentTypeError(f"{given} has no labels folder")
    return Path(given)


def data_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=corpus_folder, help="a folder with labels/*.train.jsonl")
    parser.add_argument("--added", type=Path, default=ADDED, help="the model-written data")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/checkpoints"), help="work resumes from here")
    return parser


def step_parser(description: str | None, model: Path = BUNDLED) -> argparse.ArgumentParser:
    parser = data_parser(description)
    parser.add_argument("-m", "--model", type=Path, default=model, help="the model folder to change")
    parser.add_argument("--profiles", type=Path, help="default: the bundled ones for that model, else MODEL/profiles")
    return parser


@dataclass(frozen=True, eq=False)
class Workshop:
    corpus: Path
    added: Path
    checkpoints: Path
    folder: Path
    profiles: Path
    _readings: dict[str, Reading] = field(default_factory=dict)

    @classmethod
    def of(cls, arguments: argparse.Namespace) -> "Workshop":
        folder = arguments.model.resolve()
        profiles = arguments.profiles or (storage.BUNDLED if folder == BUNDLED.resolve() else folder / "profiles")
        return cls(arguments.corpus, arguments.added, arguments.checkpoints, folder, profiles)

    @cached_property
    def model(self) -> Model:
        """As the folder is now, for Storylint's own code too: an earlier step may have changed it."""
        load_model.cache_clear()
        return load_model(self.folder)

    @cached_property
    def _store(self) -> Path:
        listed = self.model.manifest.checksums
        files = [listed.get(name) for name in (*ENCODER_FILES, HEADS, SECOND_OPINION)]
        return self.checkpoints / f"readings-{fingerprint(files, of_reader())}.sqlite"

    def read(self, texts: Sequence[str]) -> list[Reading]:
        if missing := [text for text in texts if text not in self._readings]:
            self._readings.update(kept(self._store, missing, self.model.read_all))
        return [self._readings[text] for text in texts]

    def profile(self, name: str) -> Profile:
        """By its name or its genre's. Until it has been learned, the bundled one stands in."""
        name = load_guide(name).profile if name in GENRES else name
        path = self.profiles / f"{name}.json"
        return storage.load_profile(str(path) if path.exists() else name)

    def labels(self, texts: Sequence[str], profile: Profile) -> list[Label]:
        return list(map(labeller_for(self.model.manifest, profile, frozenset(), frozenset()).label, self.read(texts)))

    def analysed(self, text: str, profile_name: str, with_context: bool = False) -> Analysis:
        document, profile, model = parse(text, "markdown"), self.profile(profile_name), self.model
        labels = self.labels([sentence.text for sentence in document.sentences], profile)
        labels = in_context(labels, document, model, profile) if with_context else labels
        return Analysis(document, profile, Settings(), labels, ties=model.manifest.ties, fitted=model.fitted)

    def documents(self, *groups: str) -> Iterator[tuple[str, str, str]]:
        """The name, genre and text of each training document, by default of every group."""
        for group in groups or GROUP_GENRES:
            for path in sorted((self.corpus / group / "train").glob("*.md")):
                yield path.stem, GROUP_GENRES[group], path.read_text("utf-8")
