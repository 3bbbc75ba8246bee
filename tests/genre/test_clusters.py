import numpy as np
import pytest
from genre.grant_texts import applications, read

from storylint.library.genre import clusters as module
from storylint.library.genre.clusters import propose_clusters

THANKS = [
    "Thank you for reading this application.",
    "We are grateful to the trustees for their time.",
    "Our thanks go to everyone who helped us to write it.",
]


@pytest.fixture(scope="module")
def documents():
    return applications()


def agreement(found, documents):
    return (np.concatenate(found) == np.concatenate([labels for _, labels in documents])).mean()


def test_clusters_are_the_parts_in_their_order_and_not_the_topics(documents):
    found, clusters = propose_clusters([readings for readings, _ in documents])
    assert len(clusters) == 3
    assert agreement(found, documents) > 0.9
    assert "cost" in clusters[2].words
    assert all("£" in example for example in clusters[2].examples)
    for cluster in clusters:
        assert len(set(cluster.examples)) == 3
        for word in cluster.words:
            assert sum(any(word in r.text.lower() for r in readings) for readings, _ in documents) >= 3


def test_a_fourth_part_is_found(documents):
    longer = [([*readings, *read(THANKS)], [*labels, 3, 3, 3]) for readings, labels in documents]
    found, clusters = propose_clusters([readings for readings, _ in longer])
    assert len(clusters) == 4
    assert agreement(found, longer) > 0.85


def test_documents_outside_the_sample_are_labelled_too(documents, monkeypatch):
    monkeypatch.setattr(module, "MAX_SENTENCES", 80)
    assert agreement(propose_clusters([readings for readings, _ in documents])[0], documents) > 0.85


def test_it_copes_with_next_to_nothing(documents):
    readings = documents[0][0]
    assert propose_clusters([[], []]) == ([[], []], [])
    assert propose_clusters([readings[:1], []])[0] == [[0], []]
    found, clusters = propose_clusters([readings] * 3)
    assert set(found[0]) == {0, 1, 2}
    assert not any(cluster.words for cluster in clusters)
