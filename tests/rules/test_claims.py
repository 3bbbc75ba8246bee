"""The rules about claims and the reader."""

import pytest
from drafts import BACKGROUND, BENEFIT, FINISHED, PROBLEM, SOLUTION, story
from points import fixed, marked, points

import storylint

HYPE = "Our visionary, best-in-class platform redefines excellence for a bold new era."
QUOTE = '"Our cooks have stopped watching the gate every morning."'


def ending(*paragraphs):
    return story(BACKGROUND, PROBLEM, SOLUTION, BENEFIT, *paragraphs)


def test_a_finished_story_hears_nothing():
    assert points(FINISHED, "") == []


def test_a_vague_result_is_named_by_its_words_and_gets_a_prompt():
    text = ending("The vans are newer, and staff morale has improved enormously.")
    [finding] = points(text, "claim/vague")
    assert finding.message.startswith("“staff morale has improved enormously”")
    assert "enormously.\n\n[TODO Evidence:" in fixed(text, "claim/vague")


@pytest.mark.parametrize(
    "paragraph",
    [
        "Complaints from parents are well down. They fell from 40 complaints a month to six.",
        '"Complaints from parents are well down," says Mira Patel, the catering manager.',
        "Drivers now see their route on a phone.",
    ],
)
def test_a_result_with_evidence_or_in_another_voice_is_left_alone(paragraph):
    assert marked(ending(paragraph), "claim/") == []


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"The vans leave at six. {HYPE} They return by noon.", "The vans leave at six. They return by noon."),
        (f"{HYPE} The vans leave at six.", "The vans leave at six."),
        (f"The vans leave at six.\n\n{HYPE}\n\nThey return by noon.", "The vans leave at six.\n\nThey return by noon."),
        (
            f"- The vans leave at six.\n- {HYPE}\n- They return by noon.",
            "- The vans leave at six.\n- They return by noon.",
        ),
        (f"The vans leave at six.\n\n{HYPE}", "The vans leave at six."),
    ],
)
def test_hype_is_deleted_and_leaves_no_hole(before, after, newline):
    assert fixed(ending(before).replace("\n", newline), "claim/hype") == ending(after).replace("\n", newline)


def test_a_sentence_that_shares_its_markup_is_not_deleted():
    [finding] = points(ending(f"**The vans leave at six. {HYPE}** They return by noon."), "claim/hype")
    assert finding.fixes() == []


@pytest.mark.parametrize(
    "paragraph",
    [QUOTE, f"> {QUOTE}", f"As somebody put it: {QUOTE}", "> “We’ve stopped watching the gate every morning.”"],
)
def test_a_quotation_with_no_speaker_gets_a_prompt(paragraph):
    assert "[TODO Speaker:" in fixed(ending(paragraph), "claim/quote")


@pytest.mark.parametrize(
    "paragraph",
    [
        f'{QUOTE[:-2]}," said one head teacher.',
        f"Mira Patel runs the kitchen at Holt School. {QUOTE}",
        f"> {QUOTE}\n>\n> — Mira Patel, catering manager",
        f"The catering manager told us:\n\n> {QUOTE}",
        'The old screen showed the message "Your route could not be found today."',
        'Drivers call it "the planner".',
    ],
)
def test_a_quotation_with_a_speaker_and_a_quoted_message_are_left_alone(paragraph):
    assert marked(ending(paragraph), "claim/quote") == []


def test_a_short_form_is_marked_once_at_its_first_use():
    text = ending("Late orders go to the DRG. Last week the DRG saw two.")
    [finding] = points(text, "reader/acronym")
    assert (finding.start, finding.subject) == (text.index("DRG"), "DRG")


def test_a_later_spelling_out_moves_to_the_first_use():
    text = ending("Late orders go to the DRG.", "Each Friday the delivery review group (DRG) meets.")
    assert fixed(text, "reader/acronym") == ending(
        "Late orders go to the delivery review group (DRG).", "Each Friday the DRG meets."
    )


@pytest.mark.parametrize(
    "paragraph",
    [
        "A delivery review group now meets weekly. Late orders go to the DRG.",
        "The API sends a PDF to the CEO at 09:00 CEST, and logs OPS-212.",
        "The vans come from DKV Leasing, and run `ROUTEGEN` at night.",
    ],
)
def test_what_readers_know_and_names_are_left_alone(paragraph):
    assert marked(ending(paragraph), "reader/acronym") == []


def test_a_team_can_say_what_its_readers_know():
    assert marked(f"---\nstorylint: {{words: [DRG]}}\n---\n{ending('Late orders go to the DRG.')}", "reader/") == []


def test_a_repeat_links_its_first_telling_and_is_deleted():
    first, second = "Drivers accept their jobs by text message.", "They take on each job by replying to a text."
    text = ending(f"{first} {second}")
    [link] = points(text, "reader/repeat")[0].related
    assert text[link.start : link.end] == first
    assert fixed(text, "reader/repeat") == ending(first)


@pytest.mark.parametrize(
    "text",
    [
        f"# On time\n\n## Summary\n\n{BENEFIT[0]}\n\n## Results\n\n{BENEFIT[0]}\n",
        ending("Loading a van used to take 40 minutes. Loading a van now takes 25 minutes."),
    ],
)
def test_a_summary_and_an_after_are_no_repeats(text):
    assert marked(text, "reader/repeat") == []


def test_a_drafting_remark_is_a_warning_and_is_deleted():
    text = ending("Priya, can you check these numbers with finance before we send this out?")
    assert points(text, "reader/leftover")[0].severity == "warning"
    assert fixed(text, "reader/leftover") == FINISHED


def test_a_pointer_needs_its_chart():
    pointer = "The chart below shows the fall in late orders."
    assert marked(ending(pointer), "reader/leftover") == [pointer]
    assert marked(ending(pointer, "![Late orders by month](late.png)"), "reader/leftover") == []
    as_text = storylint.check_text(ending(pointer), "plaintext", profile="case-study")
    assert "reader/leftover" not in [finding.rule for finding in as_text.findings]


def test_an_afterthought_is_no_fault_once_the_title_gives_it():
    aside = "By the way, the new routes save the company £90,000 a year in fuel."
    parts = BACKGROUND, PROBLEM, SOLUTION, BENEFIT[0], aside
    assert marked(story(*parts), "reader/lede") == [aside]
    assert marked(story(*parts, title="# Harbour Foods saves £90,000 a year"), "reader/lede") == []


WORK = (
    "Harbour Foods supplies 300 schools from two depots. One order in ten arrived late. "
    "Our engineers built a route planner in Python and PostgreSQL. "
)


@pytest.mark.parametrize(
    "last",
    [
        "The finance director tells us that the fuel bill fell from £420,000 a year to £110,000.",
        "One last thing: the planner has brought 140 more schools on to the books.",
    ],
)
def test_the_best_result_is_marked_when_it_trails_the_small_talk(last):
    small_talk = "We would like to thank the depot staff for their patience. The canteen is being repainted in May."
    assert marked(f"{WORK}Planning takes two hours instead of three.\n\n{small_talk} {last}\n", "reader/lede") == [last]


def test_a_results_section_may_end_on_its_best_figure():
    results = "Late orders fell from 10% to 1%. The fuel bill fell from £420,000 a year to £110,000."
    assert marked(f"{WORK}\n\n## Results\n\n{results}\n", "reader/lede") == []


def test_bullets_of_bare_activities_are_one_finding():
    bullets = "- Process mapping\n- Staff briefings\n- Route testing\n- Weekly reporting"
    assert marked(f"{WORK}\n\n{bullets}\n", "reader/list") == [bullets[2:]]
    assert marked(f"{WORK}\n\n- Milk\n- Bread\n- Fresh fruit\n- Cheese\n", "reader/list") == []
