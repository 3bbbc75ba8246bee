import pytest

from storylint.checker import check_text
from storylint.story.metrics.readability import counts, fres, syllables

FRONT_MATTER = "---\nstorylint: contextual-master\n---\n\n"
DENSE = "The regional managers had considerable difficulty evaluating their financial information. " * 12
PLAIN = "We cut the cost of the job by half. " * 30


def long_sentence(words):
    return "We " + "had " * (words - 2) + "left."


def advice(text, rule, padding=DENSE):
    report = check_text(f"{FRONT_MATTER}{padding}\n\n{text}\n")
    assert report.analysis, report.reason
    return [finding for finding in report.findings if finding.rule == f"readability/{rule}"]


@pytest.mark.parametrize(
    ("expected", "words"),
    [
        (1, "the scale nodes failed while shared queue team's 2024"),
        (2, "added pages table client going likely didn't business handled"),
        (3, "area video easier management created actual"),
        (4, "experience mechanism approximate"),
        (5, "organisation automatically"),
    ],
)
def test_syllables(expected, words):
    assert {word: syllables(word) for word in words.split()} == dict.fromkeys(words.split(), expected)


def test_a_figure_is_one_word_and_punctuation_is_none():
    assert counts("It cost $1,200.50 — we didn’t mind.") == (6, 7)


def test_fres_follows_the_formula():
    # 9 words, 2 sentences, 12 syllables: 206.835 - 1.015 * 4.5 - 84.6 * 12 / 9
    assert fres(["The cat sat on the mat.", "Engineers added tests.", "…"]) == pytest.approx(89.4675)


def test_fres_needs_words():
    assert fres([]) is None
    assert fres(["?!"]) is None


def test_only_the_three_longest_sentences_are_named():
    found = advice(" ".join(map(long_sentence, (36, 50, 20, 40, 45))), "long-sentence", DENSE * 4)
    assert [(f.severity, len(f.subject.split())) for f in found] == [("hint", 50), ("hint", 40), ("hint", 45)]


@pytest.mark.parametrize("shape", ["| Note |\n| --- |\n| {} |", "> {}", 'She said "{}"', "We ran `{}` twice."])
def test_cells_quotations_and_code_are_never_too_long(shape):
    assert advice(long_sentence(50), "long-sentence")
    assert advice(shape.format(long_sentence(50)), "long-sentence") == []


@pytest.mark.parametrize("padding", [PLAIN, ""], ids=["easy to read", "only begun"])
def test_no_advice_unless_a_whole_story_is_hard_to_read(padding):
    text = long_sentence(90) + " It was incomprehensibly slow."
    assert advice(text, "long-sentence", padding) == advice(text, "long-word", padding) == []


def test_a_few_long_words_are_named_once_with_the_plain_ones_first():
    text = (
        "It was incomprehensibly slow and uncharacteristically late. It was incomprehensibly dear. "
        "It was unquestionably bad. It subsequently broke."
    )
    subjects = [finding.subject for finding in advice(text, "long-word")]
    assert subjects == ["incomprehensibly", "uncharacteristically", "subsequently"]


@pytest.mark.parametrize(
    "text",
    [
        "It was our responsibility.",
        "We met Internationalisation Partners.",
        "We ran `incomprehensibly` twice.",
        'She called it "incomprehensibly slow".',
        "We used containerisation and Docker.",
        "It was incomprehensibly slow. " * 3,
        "## Incomprehensibly slow\n\nIt was incomprehensibly slow.",
    ],
)
def test_everyday_words_names_code_quotations_skills_and_key_terms_are_never_too_long(text):
    assert advice(text, "long-word") == []


@pytest.mark.parametrize(
    ("text", "replacements"),
    [
        ("It took approximately a week.", ["roughly"]),
        ("Subsequently, it broke.", ["Later"]),
        ("We saw an approximately equal cut.", []),
        ("It took **approx**imately a week.", []),
        ("It was incomprehensibly slow.", []),
    ],
)
def test_a_plain_word_is_offered_only_where_it_is_safe(text, replacements):
    (finding,) = advice(text, "long-word")
    edits = [edit for fix in finding.fixes() for edit in fix.edits]
    assert [edit.text for edit in edits] == replacements
    assert all((edit.start, edit.end) == (finding.start, finding.end) for edit in edits)
