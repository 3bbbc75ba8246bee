"""Fit every number that rests on a model folder's encoder, and its profiles. The encoder stays as it is."""

import argparse
import shutil
import time
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from fingerprints import fingerprint, of_code, of_files
from model_folder import ENCODER_FILES
from pretrained import CATEGORY_TEACHER, HELP, MEANING_TEACHER, Pretrained, pinned
from workshop import Workshop, step_parser

import storylint
from storylint.errors import StorylintError
from storylint.files import write_atomically
from storylint.model import fitted
from storylint.model.manifest import BUNDLED, CONTEXT, HEADS, SECOND_OPINION, read_manifest
from storylint.profile.storage import BUNDLED_NAMES

PACKAGE = Path(storylint.__file__).parent
_LIBRARIES = ("numpy", "onnxruntime", "scipy", "torch", "transformers")


class Step(NamedTuple):
    # It has a `main`, which takes the arguments of `step_parser`.
    script: str
    # What it writes: files of the model folder, keys of the manifest, and profiles.
    files: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    profiles: tuple[str, ...] = ()


# Each may use what those before it wrote.
STEPS = {
    "heads": Step("train_heads", (HEADS,), keys=("points",)),
    "context": Step("train_context", (SECOND_OPINION, CONTEXT)),
    "profiles": Step("build_profiles", profiles=BUNDLED_NAMES),
    "ordinary": Step("fit_ordinary", (fitted.ORDINARY,)),
    "genre": Step("fit_genre", (fitted.GENRE,)),
    "names": Step("fit_names", (fitted.NAMES,)),
    "ties": Step("fit_ties", keys=("ties",)),
    "premature": Step("fit_premature", (fitted.PREMATURE,)),
    "picks": Step("fit_picks", (fitted.PICKS, fitted.PLAIN_PICKS)),
    "wholes": Step("fit_wholes", (fitted.WHOLES,)),
    "order": Step("fit_order", (fitted.ORDER,)),
}


def _written(step: Step, shop: Workshop) -> str:
    manifest = read_manifest(shop.folder)
    files, keys = [manifest.checksums.get(name) for name in step.files], [getattr(manifest, key) for key in step.keys]
    return fingerprint(files, keys, of_files(shop.profiles, (shop.profiles / f"{n}.json" for n in step.profiles)))


def _training_files(corpus: Path) -> Iterator[Path]:
    yield from corpus.glob("labels/*.train.jsonl")
    yield from corpus.glob("**/train/*")


def _given(shop: Workshop) -> str:
    """All that no step writes. The encoder is known by its id, since the first step adds an output to its graph."""
    manifest = read_manifest(shop.folder)
    return fingerprint(
        of_files(shop.corpus, _training_files(shop.corpus)),
        of_files(shop.added, shop.added.rglob("*")),
        of_code(sorted(Path(__file__).parent.glob("*.py"))),
        of_files(PACKAGE, (path for ending in ("py", "toml", "txt") for path in PACKAGE.rglob(f"*.{ending}"))),
        [version(library) for library in _LIBRARIES],
        [manifest.id, manifest.thresholds, manifest.tag_biases, *map(manifest.checksums.get, ENCODER_FILES[1:])],
    )


def refit(shop: Workshop, wanted: list[str], teachers: dict[str, Pretrained]) -> None:
    """A step is passed over only if it has run on the very same inputs, and what it wrote is still there."""
    paths = {"added": shop.added, "checkpoints": shop.checkpoints, "model": shop.folder, "profiles": shop.profiles}
    arguments, so_far = [str(shop.corpus), *(f"--{flag}={path}" for flag, path in paths.items())], _given(shop)
    for name, step in STEPS.items():
        teacher = teachers.get(name)
        receipt = shop.checkpoints / "steps" / f"{name}-{fingerprint(so_far, str(teacher))}"
        if name in wanted and receipt.exists() and receipt.read_text() == _written(step, shop):
            print(f"{name}: already fitted", flush=True)
        elif name in wanted:
            print(f"{name}: fitting", flush=True)
            started = time.process_time()
            import_module(step.script).main(arguments + ([f"--teacher={teacher.argument}"] if teacher else []))
            write_atomically(receipt, _written(step, shop))
            print(f"{name}: took {time.process_time() - started:.0f} s of processor time", flush=True)
        so_far = fingerprint(so_far, _written(step, shop))


def _start(folder: Path) -> None:
    """A copy that is cut short is not mistaken for a model."""
    if not folder.exists():
        shutil.copytree(BUNDLED, folder.with_name(f"{folder.name}.partial"), dirs_exist_ok=True).rename(folder)


def parser() -> argparse.ArgumentParser:
    own = step_parser(f"{__doc__} A folder that does not exist starts as the bundled model.", Path("build/model"))
    own.add_argument("--only", nargs="+", choices=STEPS, default=list(STEPS), metavar="STEP", help=", ".join(STEPS))
    own.add_argument("--meaning-teacher", type=pinned, default=MEANING_TEACHER, help=HELP)
    own.add_argument("--category-teacher", type=pinned, default=CATEGORY_TEACHER, help=HELP)
    return own


def main(argv: list[str] | None = None) -> None:
    arguments = parser().parse_args(argv)
    shop = Workshop.of(arguments)
    _start(shop.folder)
    try:
        refit(shop, arguments.only, {"heads": arguments.meaning_teacher, "context": arguments.category_teacher})
    except (StorylintError, FileNotFoundError) as error:
        raise SystemExit(f"{error} The steps that were finished are kept.") from error


if __name__ == "__main__":
    main()
