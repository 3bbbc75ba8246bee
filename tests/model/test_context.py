"""Labels in context, with the bundled model."""

import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, check, sentences, story

from storylint.checker import check_text
from storylint.model.encoder import Model
from storylint.settings.layer import Layer
from storylint.settings.resolve import Context

# It could be a complaint or a result.
UNCLEAR = "A route takes twenty minutes to plan."


def label_of(sentence, report):
    return report.analysis.labels[sentences(report).index(sentence)]


@pytest.mark.parametrize("syntax", ["markdown", "text"])
def test_an_unclear_sentence_takes_the_side_of_its_neighbours(syntax):
    def label(problems, benefits):
        return label_of(UNCLEAR, check("\n\n".join([*BACKGROUND, *problems, *SOLUTION, *benefits]), syntax))

    early, late = label([*PROBLEM[:2], UNCLEAR, PROBLEM[2]], BENEFIT), label(PROBLEM, [*BENEFIT, UNCLEAR])
    assert (early.categories, late.categories) == (("Problem",), ("Benefit",))
    assert early.alone.probabilities == late.alone.probabilities


def test_a_heading_counts():
    def benefit(heading):
        text = story(BACKGROUND, PROBLEM, SOLUTION, f"## {heading}", [UNCLEAR, BENEFIT[0]])
        return label_of(UNCLEAR, check(text)).probabilities["Benefit"]

    assert benefit("Results") > benefit("That autumn")


def test_a_clear_sentence_keeps_its_category_among_strangers():
    report = check(story(BACKGROUND, [*PROBLEM[:2], BENEFIT[0], PROBLEM[2]], SOLUTION, [*BENEFIT[1:], PROBLEM[0][:-1]]))
    assert label_of(BENEFIT[0], report).categories == ("Benefit",)
    assert report.analysis.labels[-1].categories == ("Problem",)


@pytest.mark.parametrize(("cut", "heading"), [("Problem", 1), ("Solution", 2), ("Benefit", 3)])
def test_neither_a_place_nor_a_heading_invents_a_missing_part(cut, heading):
    sections = [BACKGROUND, PROBLEM, SOLUTION, BENEFIT]
    sections[heading] = ["The depots are in Hull and Leeds.", "Each has a canteen and a car park."]
    titles = ["## Background", "## The problem", "## The solution", "## Results"]
    report = check(story(*(part for pair in zip(titles, sections, strict=True) for part in pair)))
    assert report.analysis.counts[cut] == 0


def test_a_corrected_label_stays_and_informs_its_neighbours(tmp_path):
    context = Context("a.md", tmp_path / "a.md", workspace=tmp_path, flags=Layer(profile="case-study"))
    text = story(BACKGROUND, PROBLEM, [*SOLUTION, UNCLEAR], BENEFIT)
    before = label_of(UNCLEAR, check_text(text, "markdown", context))
    context.store().correct("story", SOLUTION[-1], ["Problem"])
    report = check_text(text, "markdown", context)
    corrected = label_of(SOLUTION[-1], report)
    assert (corrected.categories, corrected.probabilities["Problem"], corrected.alone) == (("Problem",), 1, corrected)
    assert label_of(UNCLEAR, report).probabilities["Problem"] > before.probabilities["Problem"]


def test_correcting_a_label_in_context_corrects_what_order_reads():
    assert check(FINISHED).analysis.labels[0].corrected_to(["Benefit"]).alone.categories == ("Benefit",)


@pytest.mark.parametrize(
    ("sentence", "category"),
    [
        ("The new system saves £400,000 a year.", "Benefit"),
        ("Harbour saves £400,000 a year in fines.", "Benefit"),
        ("The hospital cuts its drug bill by £80,000 a year.", "Benefit"),
        ("Westmere avoids 300 empty voyages a year.", "Benefit"),
        ("Harbour loses £400,000 a year in fines.", "Problem"),
        ("Harbour handles £400 million of cargo a year.", "Background"),
    ],
)
def test_a_gain_in_the_present_tense_is_told_from_a_loss_and_a_size(sentence, category):
    assert label_of(sentence, check(sentence)).categories == (category,)


def test_an_edit_runs_the_encoder_once_and_keeps_the_labels_far_from_it(monkeypatch):
    weeks = [f"In week {week}, {text[0].lower()}{text[1:]}" for week in range(10) for text in SOLUTION]
    text = story("## The problem", PROBLEM, "## The solution", weeks, "## Results", BENEFIT)
    before, read, really_read = check(text), [], Model.read
    monkeypatch.setattr(Model, "read", lambda model, text, *how: read.append(text) or really_read(model, text, *how))
    after = check(text.replace("three hours", "four and a half hours"))
    assert read == sentences(after)[-1:]
    assert after.analysis.labels[3:20] == before.analysis.labels[3:20]


def test_a_repeated_sentence_keeps_the_label_of_its_first_place():
    labels = check(story(BACKGROUND, [*PROBLEM, UNCLEAR], SOLUTION, [*BENEFIT, UNCLEAR])).analysis.labels
    assert labels[5].probabilities == labels[-1].probabilities != labels[-1].alone.probabilities
