"""The one command that fits every number. Its quick steps run here, on the tiny model of format 2."""

import shutil
from dataclasses import fields
from importlib import import_module
from pathlib import Path

import pytest
import refit
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, check, story
from model_folder import ENCODER_FILES, replacing, store
from pretrained import CATEGORY_TEACHER, ENCODER, MEANING_TEACHER, pinned

from storylint.model.encoder import Model
from storylint.model.fitted import GENRE, ORDINARY
from storylint.model.manifest import BUNDLED, MANIFEST, Manifest, read_manifest
from storylint.profile import storage

TINY = Path(__file__).parent / "format-2"
MANUAL = story("The limit is an integer. It defaults to 25.", "Call it twice.", title="# Manual")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


@pytest.fixture
def run(tmp_path, capsys):
    """Gives the steps that were fitted."""
    pytest.importorskip("torch", reason="PyTorch is not installed under Wine")
    (tmp_path / "corpus/labels").mkdir(parents=True)
    write(tmp_path / "corpus/stories/train/a.md", FINISHED)
    write(tmp_path / "corpus/genres/proposals/train/a.md", MANUAL)
    shutil.copytree(TINY, tmp_path / "model")

    def run(*arguments):
        folders = (f"--{name}={tmp_path / name}" for name in ("model", "added", "checkpoints"))
        refit.main([str(tmp_path / "corpus"), *folders, *arguments])
        return [line.split(":")[0] for line in capsys.readouterr().out.splitlines() if line.endswith(": fitting")]

    return run


def test_every_fitted_number_has_a_step():
    steps = refit.STEPS.values()
    files = [*ENCODER_FILES, *(name for step in steps for name in step.files)]
    assert sorted(files) == sorted(read_manifest(BUNDLED).checksums)
    assert {path.name for path in BUNDLED.glob("[!.]*")} == {MANIFEST, *files}
    of_the_encoder = {"format", "id", "thresholds", "genres", "tag_biases", "checksums", "sources"}
    assert {field.name for field in fields(Manifest)} - of_the_encoder == {key for step in steps for key in step.keys}
    assert {path.stem for path in storage.BUNDLED.glob("*.json")} == {name for step in steps for name in step.profiles}
    numbers = (path for ending in ("json", "npz", "npy", "onnx") for path in refit.PACKAGE.rglob(f"*.{ending}"))
    assert {path.parent for path in numbers} <= {BUNDLED, storage.BUNDLED}


def test_the_bundled_model_names_the_commits_that_training_downloads():
    roles = {"encoder": ENCODER, "meaning_teacher": MEANING_TEACHER, "category_teacher": CATEGORY_TEACHER}
    assert read_manifest(BUNDLED).sources == {role: str(pinned(name)) for role, name in roles.items()}


def test_it_runs_every_step_on_the_one_folder_and_a_stopped_run_goes_on(run, tmp_path, monkeypatch):
    calls = []
    for step in refit.STEPS.values():
        monkeypatch.setattr(import_module(step.script), "main", calls.append)
    with monkeypatch.context() as stopping:
        stopping.setattr("fit_ties.main", lambda argv: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            run()
    run()
    assert len(calls) == len(refit.STEPS)
    assert all({f"--model={tmp_path / 'model'}", f"--profiles={tmp_path / 'model/profiles'}"} < {*c} for c in calls)
    assert run(f"--category-teacher=another@{'1' * 40}") == ["context"]
    assert calls[-1][-1] == f"--teacher=another@{'1' * 40}"


def test_what_is_fitted_takes_effect_and_is_fitted_again_only_when_something_has_changed(run, tmp_path):
    folder, only = tmp_path / "model", ("--only", "genre", "ordinary")
    assert run(*only) == ["ordinary", "genre"]
    fitted = Model(folder).fitted
    assert (fitted.path(GENRE), fitted.path(ORDINARY)) == (folder / GENRE, folder / ORDINARY)
    assert fitted.manifest.id == read_manifest(TINY).id
    chosen = [check(text, model=str(folder), profile="auto").profile_name for text in (FINISHED, MANUAL)]
    assert chosen == ["case-study", None]

    first = (folder / GENRE).read_bytes()
    write(tmp_path / "corpus/stories/test/b.md", FINISHED)
    assert run(*only) == []
    store(folder, GENRE, {"bias": 1})
    assert run(*only) == ["genre"]
    assert (folder / GENRE).read_bytes() == first
    write(tmp_path / "corpus/stories/train/b.md", story(BACKGROUND, PROBLEM, BENEFIT))
    assert run(*only) == ["ordinary", "genre"]
    assert (folder / GENRE).read_bytes() != first


def test_a_folder_still_opens_after_a_stop_in_the_middle_of_a_file(tmp_path):
    folder = shutil.copytree(TINY.with_name("format-3"), tmp_path / "model")

    def stopped():
        with replacing(folder, GENRE):
            write(folder / GENRE, "{")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        stopped()
    assert Model(folder).fitted.path(GENRE) == BUNDLED / GENRE


def test_a_folder_that_is_no_model_is_refused_and_left_alone(run, tmp_path):
    write(tmp_path / "notes/a.md", FINISHED)
    with pytest.raises(SystemExit, match=r"model\.json: cannot be read"):
        run(f"--model={tmp_path / 'notes'}")
    assert [path.name for path in (tmp_path / "notes").iterdir()] == ["a.md"]
