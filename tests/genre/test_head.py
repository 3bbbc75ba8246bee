import itertools
from dataclasses import replace

import msgspec
import numpy as np
import pytest
from genre.grant_texts import CLASSES, applications, model_id, read

from storylint.errors import StorylintError
from storylint.library.genre import fitting
from storylint.library.genre.fitting import fit_head
from storylint.profile.head import Head
from storylint.story.own.classifier import Classifier, along_chain, cues_of

# In other words than any that it learns from.
UNSEEN = [
    "Many families here cannot get to a dentist.",
    "The problem has become worse every winter.",
    "We will open a clinic in the library.",
    "Nurses will visit each school once a term.",
    "The van costs £18,000.",
    "We ask for £25,000 in all.",
]
LABELS = [0, 0, 1, 1, 2, 2]


@pytest.fixture(scope="module")
def documents():
    return applications()


@pytest.fixture(scope="module")
def head(documents):
    return fit_head(documents, CLASSES, model_id())


def unknown(count):
    return np.full(count, -1)


def test_it_labels_new_text_and_says_how_well(head):
    assert Classifier(head, model_id()).in_context(read(UNSEEN), unknown(6)).argmax(1).tolist() == LABELS
    assert head.baseline < 0.45
    assert head.accuracy > 0.9


def test_accuracy_is_near_chance_where_the_labels_mean_nothing(documents):
    random = np.random.default_rng(0)
    noise = [(readings, random.integers(3, size=len(readings)).tolist()) for readings, _ in documents]
    head = fit_head(noise, CLASSES, model_id())
    assert head.accuracy < 0.5
    assert Classifier(head, model_id()).alone(read(UNSEEN)).max() < 0.8


def test_a_sentence_alone_is_judged_the_same_anywhere(head):
    classifier = Classifier(head, model_id())
    chances = classifier.alone(read(UNSEEN))
    assert chances.argmax(1).tolist() == LABELS
    assert np.allclose(classifier.alone(read(UNSEEN[::-1]))[::-1], chances)


def test_a_settled_sentence_keeps_its_class_and_sways_its_neighbour(head):
    classifier, readings = Classifier(head, model_id()), read([*UNSEEN[:2], "That is so.", *UNSEEN[2:]])
    free = classifier.in_context(readings, unknown(7))
    settled = classifier.in_context(readings, np.array([-1, 2, -1, -1, -1, -1, -1]))
    assert settled[1].tolist() == [0, 0, 1]
    assert settled[2, 2] > free[2, 2]


def test_under_another_model_the_words_decide(head):
    readings = read(["Too many families go without a dentist.", "The shortage has grown worse.", *UNSEEN[2:]])
    scrambled = [replace(reading, embedding=reading.embedding[:50], meaning=None) for reading in readings]
    chances = Classifier(head, "other").in_context(readings, unknown(6))
    assert chances.argmax(1).tolist() == LABELS
    assert np.allclose(Classifier(head, "other").in_context(scrambled, unknown(6)), chances)
    assert np.allclose(Classifier(head, model_id()).in_context(scrambled, unknown(6)), chances)


def test_a_model_with_no_heads_can_learn(documents):
    def old(readings):
        return [replace(reading, meaning=None) for reading in readings]

    head = fit_head([(old(readings), labels) for readings, labels in documents], CLASSES, "old")
    assert Classifier(head, "old").alone(old(read(UNSEEN))).argmax(1).tolist() == LABELS


@pytest.mark.parametrize("count", [0, 1, 2, 3001])
def test_a_document_of_any_length_gets_probabilities(head, count):
    classifier, readings = Classifier(head, model_id()), (read([*UNSEEN, "—"]) * 500)[::-1][:count]
    for chances in (classifier.alone(readings), classifier.in_context(readings, unknown(count))):
        assert chances.shape == (count, 3)
        assert np.allclose(chances.sum(1), 1)


@pytest.mark.parametrize("count", range(1, 7))
def test_the_chain_agrees_with_summing_every_path(count):
    random = np.random.default_rng(count)
    evidence, transitions, wanted = random.random((count, 3)), random.normal(size=(3, 3)), np.zeros((count, 3))
    for path in itertools.product(range(3), repeat=count):
        steps = sum(transitions[step] for step in itertools.pairwise(path))
        wanted[range(count), path] += evidence[range(count), path].prod() * np.exp(steps)
    assert np.allclose(along_chain(evidence, transitions), wanted / wanted.sum(1, keepdims=True))


def test_it_keeps_only_what_three_documents_say(documents, head):
    for cue in head.words:
        assert sum(any(cue in cues_of(reading.text) for reading in readings) for readings, _ in documents) >= 3
    assert "we will" in head.words
    assert not any(digit in cue for cue in head.words for digit in "123456789")


def test_copies_of_a_document_count_once(documents):
    assert "pensioners" in " ".join(reading.text for reading in documents[0][0])
    assert "pensioners" not in fit_head([*documents[:4], documents[0], documents[0]], CLASSES, "any").words


def test_it_is_stored_whole_and_fitted_the_same_twice(documents, head):
    stored = msgspec.json.encode(head)
    assert msgspec.json.encode(fit_head(documents, CLASSES, model_id())) == stored
    opened = msgspec.json.decode(stored, type=Head)
    assert opened.fault() is None
    assert msgspec.json.encode(opened) == stored


def test_a_rename_is_no_fault_but_a_broken_shape_is(head):
    assert replace(head, classes=("Need", "Need", "")).fault() is None
    assert "`signals`" in replace(head, classes=("Need", "Plan")).fault()
    assert "`words`" in replace(head, words={"we": (1.0,)}).fault()
    assert "`positions`" in replace(head, blend=replace(head.blend, positions=())).fault()
    assert "`transitions`" in replace(head, words_only=replace(head.words_only, transitions=((0.0,),))).fault()


@pytest.mark.parametrize("count", [1, 2, 3])
def test_it_copes_with_few_documents_and_rare_classes(documents, count):
    (readings, labels), *others = documents[:count]
    given = [(readings, [-1, *labels[1:-1], 3]), *others, ([], [])]
    head = fit_head(given, (*CLASSES, "Thanks", "Unused"), model_id())
    assert msgspec.json.decode(msgspec.json.encode(head), type=Head).fault() is None
    chances = Classifier(head, model_id()).in_context(read(UNSEEN), unknown(6))
    assert chances[0].argmax() == 0
    assert 4 not in chances.argmax(1)


def test_a_large_folder_is_sampled(documents, monkeypatch):
    monkeypatch.setattr(fitting, "MAX_SENTENCES", 12)
    # That is two documents, too few to share a word.
    assert fit_head(documents, CLASSES, model_id()).words == {}


def test_a_single_class_is_certain(documents):
    head = fit_head([(readings, [0] * len(readings)) for readings, _ in documents[:3]], ["All"], model_id())
    assert Classifier(head, model_id()).in_context(read(UNSEEN), unknown(6)).tolist() == [[1]] * 6


def test_with_no_labels_it_says_so(documents):
    with pytest.raises(StorylintError, match="nothing to learn from"):
        fit_head([(readings, [-1] * len(readings)) for readings, _ in documents], CLASSES, model_id())
