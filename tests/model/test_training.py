"""A tiny encoder, trained and exported by the real command."""

import json
import re
import shutil

import numpy as np
import onnxruntime
import pytest

pytest.importorskip("torch", reason="PyTorch is not installed under Wine")

import torch
import train
import train_context
import train_heads
from corpus import corpus_examples, is_held_out
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, check
from export import OneSentence, export_float
from fingerprints import of_code
from fit import load_average
from network import Network
from pretrained import pinned
from stories import FOLDS, read_stories
from teacher import teacher_states
from transformers import DistilBertConfig, DistilBertModel, DistilBertTokenizer

from storylint.library.genre.examples import fit_detector
from storylint.model.encoder import Model
from storylint.model.tokens import tokenize

KINDS = {"Background": BACKGROUND, "Problem": PROBLEM, "Solution": SOLUTION, "Benefit": BENEFIT}
TEXTS = [text for texts in KINDS.values() for text in texts]
EPOCHS = 8


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")


def train_in(folder, *more):
    paths = {"-o": "model", "--encoder": "encoder", "--added": "added", "--checkpoints": "checkpoints"}
    train.main([str(folder), f"--epochs={EPOCHS}", *(f"{flag}={folder / name}" for flag, name in paths.items()), *more])


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(re.findall(r"\w+|\S", " ".join(TEXTS).lower())))]
    DistilBertTokenizer(vocab={word: index for index, word in enumerate(words)}).save_pretrained(folder / "encoder")
    torch.manual_seed(0)
    config = DistilBertConfig(vocab_size=len(words), dim=64, hidden_dim=128, n_layers=2, n_heads=2)
    DistilBertModel(config).save_pretrained(folder / "encoder")

    (labels := folder / "labels").mkdir()
    rows = [
        {"doc": f"story-{number}", "heading": "", "block": 0, "text": f"{text} {number}", "categories": [category]}
        for number in range(60)
        for category, texts in KINDS.items()
        for text in texts
    ]
    write_rows(labels / "stories.train.jsonl", rows)
    write_rows(labels / "written.train.jsonl", [])
    write_rows(labels / "incidents.train.jsonl", [row | {"categories": ["Impact"]} for row in rows[::10]])
    marked = [{"text": row["text"], "markers": [{"kind": "Role", "start": 0, "end": 2}]} for row in rows[::7]]
    write_rows(labels / "markers.train.jsonl", marked)
    (folder / "stories/train").mkdir(parents=True)
    (folder / "stories/train/a.md").write_text(FINISHED, "utf-8")
    train_in(folder, "--refit", "--only", "ordinary")
    return folder


@pytest.fixture(scope="module")
def network(run):
    network = Network(str(run / "encoder"))
    load_average(network, train.averaged_checkpoints(EPOCHS, run / "checkpoints"))
    return network


def in_pytorch(network, run, text):
    inputs = tokenize(train.load_tokenizer(str(run / "encoder")), text).inputs
    with torch.no_grad():
        return inputs, [output.numpy() for output in OneSentence(network)(*map(torch.tensor, inputs.values()))]


def test_onnx_agrees_with_pytorch_on_every_output(run, network):
    export_float(network, run / "exact.onnx")
    session = onnxruntime.InferenceSession(run / "exact.onnx")
    for text in [*TEXTS, "We", "we " * 200]:
        inputs, expected = in_pytorch(network, run, text)
        for found, wanted in zip(session.run(None, inputs), expected, strict=True):
            np.testing.assert_allclose(found, wanted, atol=1e-4)


def test_the_quantised_model_stays_close_to_pytorch(run, network):
    for reading in Model(run / "model").read_all(TEXTS):
        np.testing.assert_allclose(reading.categories, in_pytorch(network, run, reading.text)[1][0][0], atol=0.08)


def test_the_trained_folder_serves_as_the_model_setting_and_has_learned(run):
    report = check(FINISHED, model=str(run / "model"))
    expected = [category for category, texts in KINDS.items() for _ in texts]
    assert [max(label.probabilities, key=label.probabilities.get) for label in report.analysis.labels] == expected
    assert "learned with another model" in report.notices[0]


def test_training_records_its_encoder_and_leads_into_the_refit(run):
    model = Model(run / "model")
    assert re.fullmatch("encoder@[0-9a-f]{16}", model.manifest.sources["encoder"])
    assert fit_detector(model.read_all(BENEFIT), model.fitted).model == model.manifest.id


def relabel(folder):
    path = folder / "labels/stories.train.jsonl"
    path.write_text(path.read_text("utf-8").replace("Benefit", "Solution"), "utf-8")


def add_sentence(folder):
    (folder / "added/documents").mkdir(parents=True)
    (folder / "added/documents/stories.tsv").write_text(f"R\t{BENEFIT[0]}\n", "utf-8")


def replace_encoder(folder):
    DistilBertModel(DistilBertConfig.from_pretrained(folder / "encoder")).save_pretrained(folder / "encoder")


@pytest.fixture
def copy(run, tmp_path):
    """With empty checkpoints, which are enough to be refused."""
    for name in ("labels", "encoder"):
        shutil.copytree(run / name, tmp_path / name)
    (tmp_path / "checkpoints").mkdir()
    shutil.copy(run / "checkpoints/run.json", tmp_path / "checkpoints")
    (tmp_path / "checkpoints/first.pt").touch()
    return tmp_path


@pytest.mark.parametrize(
    ("change", "more", "message"),
    [
        (relabel, [], "differ in their data,"),
        (add_sentence, [], "differ in their data,"),
        (replace_encoder, [], "differ in their encoder,"),
        (id, ["--epochs=4"], "differ in their settings,"),
        (lambda folder: (folder / "checkpoints/run.json").unlink(), [], "do not say what they were trained on"),
    ],
)
def test_checkpoints_of_another_run_are_refused_and_kept(copy, change, more, message):
    change(copy)
    before = {path: path.read_bytes() for path in (copy / "checkpoints").iterdir()}
    with pytest.raises(SystemExit, match=message):
        train_in(copy, *more)
    assert {path: path.read_bytes() for path in (copy / "checkpoints").iterdir()} == before


def test_the_same_run_goes_on_from_its_checkpoints_wherever_it_has_moved(copy):
    """It gets as far as opening the empty one."""
    with pytest.raises(EOFError):
        train_in(copy)


def test_a_constant_in_the_code_is_a_setting_and_a_comment_is_not(tmp_path):
    def of(code):
        (tmp_path / "fit.py").write_text(code)
        return of_code([tmp_path / "fit.py"])

    assert of("RATE = 1") == of("# Why.\nRATE = 1") != of("RATE = 2")


def test_a_teachers_states_are_kept_for_that_teacher_alone(copy, monkeypatch):
    def states():
        return teacher_states(pinned(str(copy / "encoder")), TEXTS[:2], copy / "checkpoints")[TEXTS[0]]

    first = states()
    with monkeypatch.context() as broken:
        broken.setattr(DistilBertModel, "forward", None)
        np.testing.assert_array_equal(states(), first)
    replace_encoder(copy)
    assert not np.array_equal(states(), first)


def test_validation_is_cut_by_document_and_keeps_a_brief_with_its_story(run):
    training, validation = ({e.document for e in side} for side in corpus_examples(run, run / "added"))
    assert validation
    assert training.isdisjoint(validation)
    assert all(is_held_out(f"{name}-brief") for name in validation)


@pytest.fixture(scope="module")
def with_heads(run):
    """The tiny encoder is its own teacher."""
    shutil.copytree(run / "model", run / "with-heads")
    files = {
        "points/corpus.tsv": "",
        "points/written-a.tsv": "".join(f"V\t{BENEFIT[0]} {n}\n-\t{PROBLEM[0]} {n}\n" for n in range(150)),
        "meaning/problems.tsv": "".join(
            f"{PROBLEM[0]} {n}\t{BENEFIT[0]}\t{BENEFIT[1]}\t{BENEFIT[2]}\n" for n in range(9)
        ),
        "pairs/training.jsonl": "",
        "pairs/validation.jsonl": "",
        "../labels/notes.train.jsonl": "",
        "../labels/slips.train.jsonl": "",
    }
    for name, text in files.items():
        (run / "added" / name).parent.mkdir(parents=True, exist_ok=True)
        (run / "added" / name).write_text(text, "utf-8")
    paths = {"-m": "with-heads", "--teacher": "encoder", "--added": "added", "--checkpoints": "checkpoints"}
    train_heads.main([str(run), *(f"{flag}={run / name}" for flag, name in paths.items())])
    return run / "with-heads"


def test_heads_learn_their_point_and_leave_the_encoder_as_it_was(run, with_heads):
    before, after = Model(run / "model"), Model(with_heads)
    vague, sound = after.read_all([f"{BENEFIT[0]} 7", f"{PROBLEM[0]} 7"])
    assert vague.points[0] > 0.5 > sound.points[0]
    assert np.linalg.norm(vague.meaning) == pytest.approx(1, abs=0.01)
    assert after.manifest.id == before.manifest.id
    np.testing.assert_allclose(vague.categories, before.read(vague.text).categories, atol=1e-5)


@pytest.fixture(scope="module")
def with_context(run):
    """The tiny encoder is its own teacher, and each story is from an organisation of its own."""
    shutil.copytree(run / "model", run / "with-context")
    paths = {"-m": "with-context", "--teacher": "encoder", "--added": "added", "--checkpoints": "checkpoints"}
    with pytest.MonkeyPatch.context() as patch:
        # Four clear-cut categories need few.
        patch.setattr("fit_context._STEPS", 100)
        train_context.main([str(run), "--epochs=2", *(f"{flag}={run / name}" for flag, name in paths.items())])
    return run / "with-context"


def test_context_is_learned_and_leaves_what_each_sentence_says_alone(run, with_context):
    before, after = (check(FINISHED, model=str(folder)).analysis.labels for folder in (run / "model", with_context))
    assert [label.categories for label in after] == [(category,) for category, texts in KINDS.items() for _ in texts]
    for old, new in zip(before, after, strict=True):
        assert new.before_context.probabilities == pytest.approx(old.probabilities, abs=1e-5)


def test_folds_keep_an_organisation_together(tmp_path):
    (tmp_path / "labels").mkdir()
    rows = [{"doc": f"firm{number % 6}--story-{number}", "text": TEXTS[0]} for number in range(30)]
    for group in ("stories", "written", "incidents"):
        write_rows(tmp_path / "labels" / f"{group}.train.jsonl", rows if group == "stories" else [])
    folds = {(story.rows[0]["doc"].partition("--")[0], story.fold) for story in read_stories(tmp_path, tmp_path)}
    assert len(folds) == 6
    assert {fold for _, fold in folds} == set(range(FOLDS))
