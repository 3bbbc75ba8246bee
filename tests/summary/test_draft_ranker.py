"""Which weights pick a summary's sentences."""

import json
from dataclasses import replace

import pytest

from storylint import check_text
from storylint.model.encoder import load_model
from storylint.model.fitted import PICKS, Fitted
from storylint.model.manifest import BUNDLED
from storylint.profile.guide import GENRES, load_guide
from storylint.summary.draft.choice import gather
from storylint.summary.draft.ranker import ranker_of
from storylint.summary.draft.signs import Signs


def bundled():
    return ranker_of(load_model(None).fitted)


def test_the_bundled_weights_are_for_the_bundled_encoder():
    assert bundled().model == load_model(None).manifest.id, "Run model-export/refit.py again."


@pytest.mark.parametrize(("fitted_for", "reads_embedding"), [(None, False), ("another", False), ("own", True)])
def test_only_weights_for_the_folders_own_encoder_read_the_embedding(tmp_path, fitted_for, reads_embedding):
    """As in format 2, where the manifest did not list them."""
    if fitted_for:
        (tmp_path / PICKS).write_text(json.dumps(json.loads((BUNDLED / PICKS).read_bytes()) | {"model": fitted_for}))
    parts = ranker_of(Fitted(tmp_path, replace(load_model(None).manifest, id="own", checksums={}))).parts
    assert parts.keys() == bundled().parts.keys()
    assert {bool(weights.embedding) for weights in parts.values()} == {reads_embedding}


@pytest.mark.parametrize("genre", GENRES)
def test_every_sign_has_a_weight(genre):
    guide = load_guide(genre)
    analysis = check_text("We rolled back the release at noon.", profile=guide.profile).analysis
    pool, client = gather(analysis)
    for part in guide.summary:
        signs = Signs(analysis, pool, client).of(pool[0], part)
        assert signs.keys() == bundled().parts[part.name].signs.keys()
