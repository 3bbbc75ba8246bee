import pytest

from storylint.document import parse


def leftovers(text):
    return [placeholder.text for placeholder in parse(text, "markdown").placeholders]


@pytest.mark.parametrize(
    "slot",
    [
        *("{Customer}", "{Service Name}", "{link to ticket}", "{date/time}", "{{Customer name}}", "<Customer Name>"),
        *("[Describe the impact]", "[INSERT METRIC]", "[date]", "[Month Year]", "[N]", "[Type here]"),
    ],
)
def test_a_slot_is_found_in_a_sentence_and_in_a_heading(slot):
    assert leftovers(f"# Report on {slot} today\n\nWe told {slot} about it.") == [slot, slot]


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("{}", "Click here to enter text."),
        ("{}", "Click or tap to enter a date."),
        ("{}", "Choose an item."),
        ("{}", "Add your text here"),
        ("*{}*", "Describe the impact on customers."),
        ("_{}_", "A short summary of the incident."),
        ("- _{}_", "List the contributing factors."),
        ("> *{}*", "Write two sentences here."),
        ("*{}*", "What went well? What did not?"),
        ("*{}*", "e.g. 500 users could not log in"),
        ("*{}*", "Explain how we found out. Could\nan alert have told us sooner?"),
    ],
)
def test_a_templates_prompt_is_a_leftover_and_no_sentence(markup, words):
    document = parse(f"## Impact\n\n{markup.format(words)}\n", "markdown")
    assert [placeholder.text for placeholder in document.placeholders] == [words.replace("\n", " ")]
    assert document.sentences == ()


@pytest.mark.parametrize(
    "text",
    [
        'We called /users/{id} with {"a": 1}, {a, b} and ${HOME}.',
        "It says `{Customer}` and {{ page.title }}.",
        "See [the docs], and “[the company] was late [sic]”.",
        "[Describe the fault](https://x.test) is our guide.",
        "*Add a load test by May.*",
        "*Figure 1: the pool.*",
        "*We describe the impact below.*",
        "| Done |\n| - |\n| [X] |",
    ],
)
def test_these_are_meant(text):
    assert leftovers(text) == []
