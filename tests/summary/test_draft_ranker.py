"""Which weights pick a summary's sentences."""

import json

import pytest

from storylint import check_text
from storylint.model.encoder import load_model
from storylint.model.manifest import BUNDLED
from storylint.profile.guide import GENRES, load_guide
from storylint.summary.draft.choice import gather
from storylint.summary.draft.ranker import FILE, load_ranker
from storylint.summary.draft.signs import Signs


def test_the_bundled_weights_are_for_the_bundled_encoder():
    assert load_ranker(None).model == load_model(None).manifest.id, "Run model-export/fit_picks.py again."


@pytest.mark.parametrize("fitted_for", [None, "another"])
def test_a_model_folder_without_weights_of_its_own_reads_no_embedding(tmp_path, fitted_for):
    for path in BUNDLED.iterdir():
        if path.name != FILE:
            (tmp_path / path.name).write_bytes(path.read_bytes())
    if fitted_for:
        (tmp_path / FILE).write_text(json.dumps(json.loads((BUNDLED / FILE).read_bytes()) | {"model": fitted_for}))
    parts = load_ranker(tmp_path).parts
    assert parts.keys() == load_ranker(None).parts.keys()
    assert not any(weights.embedding for weights in parts.values())


@pytest.mark.parametrize("genre", GENRES)
def test_every_sign_has_a_weight(genre):
    guide = load_guide(genre)
    analysis = check_text("We rolled back the release at noon.", profile=guide.profile).analysis
    pool, client = gather(analysis)
    for part in guide.summary:
        signs = Signs(analysis, pool, client).of(pool[0], part)
        assert signs.keys() == load_ranker(None).parts[part.name].signs.keys()
