import gc
import shutil

import numpy as np
import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, check

from storylint.errors import StorylintError
from storylint.model import encoder
from storylint.model.encoder import Model, load_model
from storylint.model.manifest import BUNDLED


def names(sentence, kind, **flags):
    [label] = check(sentence, **flags).analysis.labels
    return [sentence[marker.start : marker.end] for marker in label.markers if marker.kind == kind]


def test_clear_sentences_get_their_categories():
    expected = ["Background"] * 2 + ["Problem"] * 3 + ["Solution"] * 4 + ["Benefit"] * 3
    assert [label.categories[0] for label in check(FINISHED).analysis.labels] == expected


def test_the_four_markers():
    sentence = "A site reliability engineer migrated the billing database to PostgreSQL."
    assert names(sentence, "Role") == ["site reliability engineer"]
    assert names(sentence, "Skill") == ["PostgreSQL"]
    assert names(sentence, "Concept") == ["billing database"]
    assert names(sentence, "Task") == ["migrated the billing database to PostgreSQL"]


def test_a_listed_name_is_told_from_the_ordinary_word():
    assert names("We rewrote the service in Go.", "Skill") == ["Go"]
    assert names("We had to go home and let the slack go.", "Skill") == []


def test_a_teams_own_skills_and_roles_are_always_found():
    sentence = "The two harbour wardens rely on the blue book."
    assert names(sentence, "Skill", skills=("Blue Book",)) == ["blue book"]
    assert names(sentence, "Role", roles=("harbour warden",)) == ["harbour wardens"]


def test_markers_keep_their_place_after_typos():
    assert names("We sucessfully rewrote the neccessary services in Python.", "Skill") == ["Python"]


def test_a_reading_does_not_depend_on_its_company():
    together = Model(BUNDLED).read_all(BACKGROUND + PROBLEM + SOLUTION + BENEFIT)
    assert all(np.array_equal(r.categories, load_model(None).read(r.text).categories) for r in together)


def test_the_cache_keeps_what_is_recent_or_held_and_no_more(monkeypatch):
    monkeypatch.setattr(encoder, "RECENT_SENTENCES", 2)
    model = Model(BUNDLED)
    held = model.read_all(BACKGROUND)
    model.read_all(PROBLEM)
    gc.collect()
    assert model.unread(BACKGROUND + PROBLEM) == PROBLEM[:1]
    assert model.read_all(BACKGROUND) == held


def test_a_reading_of_a_huge_text_is_kept_only_while_it_is_held():
    model, huge = load_model(None), "It went on and on " * 200
    held = model.read_all([huge])
    assert model.unread([huge]) == []
    del held
    assert model.unread([huge]) == [huge]


def test_the_weights_are_within_their_limits():
    sizes = [path.stat().st_size for path in BUNDLED.iterdir()]
    assert max(sizes) < 50_000_000
    assert sum(sizes) < 65_000_000


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("model.json", None, "model.json: cannot be read"),
        ("model.json", lambda data: data[:50], "model.json: is damaged"),
        ("model.json", lambda data: data.replace(b'"format": 3', b'"format": 4'), "newer Storylint"),
        ("context.json", lambda data: data[:50], "context.json: is damaged"),
        ("order.json", lambda data: data[:50], "order.json: is damaged"),
        ("categories.onnx", None, "categories.onnx: cannot be read"),
        ("tokenizer.json", None, "tokenizer.json: cannot be read"),
        ("words.bin", lambda data: data[:-9] + b"overwrite", "words.bin: is damaged"),
    ],
)
def test_a_damaged_model_is_named(tmp_path, name, damage, message):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    if damage:
        (folder / name).write_bytes(damage((folder / name).read_bytes()))
    else:
        (folder / name).unlink()
    with pytest.raises(StorylintError, match=message):
        check(FINISHED, model=str(folder))


def test_the_bulk_session_reads_exactly_as_the_usual_one(monkeypatch):
    monkeypatch.setattr(encoder, "BULK_SENTENCES", 2)
    readings = (model := Model(BUNDLED)).read_all(PROBLEM)
    assert "_bulk_session" in vars(model)
    for reading in readings:
        usual = load_model(None).read(reading.text)
        assert np.array_equal(reading.categories, usual.categories)
        assert np.array_equal(reading.tags, usual.tags)


def test_an_everyday_trade_is_a_role_and_a_form_of_address_is_not():
    assert names("Dr Imogen Sayle thanked the porters and the head of estates.", "Role") == [
        "porters",
        "head of estates",
    ]
