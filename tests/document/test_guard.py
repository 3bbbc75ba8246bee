"""The editor and `storylint fix` are offered the same fixes, and none breaks a table or a link."""

import pytest

from storylint import apply_edits, check_text
from storylint.document import Edit, Fix, Gap, insert_paragraph, move, parse, safe_fix
from storylint.mending import mend
from storylint.reorder import reorder_story

TABLE = """\
Event         Cost  Who
-----------  -----  ---
It occured.     9%  Ann
Teh end        12%  Bo

"""
WRAPPED = """\
-------------------
Event      Who
---------- --------
It broke.  Ann

It         Bo
occured.
-------------------

"""


def changed(text, old, new, syntax="markdown"):
    at = text.index(old)
    fix = safe_fix(parse(text, syntax), Fix("Change", (Edit(at, at + len(old), new),)))
    return fix and apply_edits(text, fix.edits)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("margin", ["", "> "])
@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        (TABLE, "Teh", "Then", TABLE.replace("Teh end ", "Then end")),
        (TABLE, "Teh", "A", TABLE.replace("Teh end", "A end  ")),
        (TABLE, "Event", "Events", TABLE.replace("Event ", "Events")),
        (TABLE, "9%", "25%", TABLE.replace(" 9%", "25%")),
        (TABLE, "Ann", "Annabel Lee", TABLE.replace("Ann", "Annabel Lee")),
        (
            TABLE,
            "occured",
            "occurred",
            "Event          Cost  Who\n------------  -----  ---\nIt occurred.     9%  Ann\nTeh end         12%  Bo\n\n",
        ),
        (
            TABLE,
            "12%",
            "1,200%",
            "Event          Cost  Who\n-----------  ------  ---\nIt occured.      9%  Ann\nTeh end      1,200%  Bo\n\n",
        ),
        (WRAPPED, "It         Bo", "It", None),
        (WRAPPED, "occured", "occurred", WRAPPED.replace("occured", "occurred")),
        (
            WRAPPED,
            "occured",
            "was noticed",
            f"{'-' * 21}\nEvent        Who\n{'-' * 12} --------\nIt broke.    Ann\n\nIt           Bo\nwas noticed.\n"
            f"{'-' * 21}\n\n",
        ),
    ],
)
def test_a_simple_table_keeps_its_columns(text, old, new, expected, margin, newline):
    def written(table):
        return table and "".join(margin + line + newline for line in table.splitlines())

    assert changed(written(text), old, new) == written(expected)


def test_columns_one_space_apart_are_kept_in_restructuredtext_too():
    text = "=========== ===\nIt occured. b\n=========== ===\n"
    assert changed(text, "occured", "occurred", "rst") == text.replace("= ", "== ").replace("occured", "occurred")


def test_no_move_or_prompt_enters_or_leaves_a_simple_table():
    text = f"We met. We talked.\n\n{TABLE}We left.\n"
    document = parse(text, "markdown")
    places = range(len(document.sentences))
    moves = [move(document, own, own, Gap(at, side)) for own in places for at in places for side in ("before", "after")]
    prompts = [(insert_paragraph(document, sentence.start, "[TODO: More]"),) for sentence in document.sentences]
    tried = [Fix("Change", edits) for edits in (*moves, *prompts) if edits]
    harmless = [fix for fix in tried if f"\n\n{TABLE}" in f"\n\n{apply_edits(text, fix.edits).rstrip()}\n\n"]
    assert 0 < len(harmless) < len(tried)
    assert [safe for fix in tried if (safe := safe_fix(document, fix))] == harmless


def test_reordering_takes_no_row_out_of_a_table(rough_draft):
    rows = [sentence.text for sentence in parse(rough_draft, "markdown").sentences[:3]]
    report = check_text(rough_draft.replace(" ".join(rows), "\n     ".join(["Who  What\n---- ----", *rows])))
    assert [finding.fixes() for finding in report.findings if finding.rule == "order/Solution"] == [[]]
    assert reorder_story(report) is None


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("markdown", "## The begining\n\nSee [above](#the-begining).\n"),
        ("markdown", "## 2. The begining\n\nSee [above](story.md#2-the-begining-1).\n"),
        ("markdown", "## Café begining\n\nSee [above].\n\n[above]: #caf%C3%A9-begining\n"),
        ("markdown", '## The begining\n\nSee <a href="#the-begining">above</a>.\n'),
        ("markdown", "## The begining\n\nSee [[#The begining|above]].\n"),
        ("markdown", "See [the begining] of it.\n\n[The  Begining]: https://example.test\n"),
        ("markdown", "See [the begining][] of it.\n\n[the begining]: https://example.test\n"),
        ("markdown", "See [[the begining]] of it.\n"),
        ("asciidoc", "== The begining\n\nSee <<_the_begining,above>>.\n"),
        ("rst", "The begining\n============\n\nSee `The begining`_.\n"),
    ],
)
def test_words_that_a_link_depends_on_stay(syntax, text):
    assert changed(text, "begining", "beginning", syntax) is None


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("markdown", "## The begining\n\nSee [below](#the-end), and #4.\n\n## The end\n"),
        ("markdown", "## The begining {#start}\n\nSee [above](#start).\n"),
        ("markdown", "See [the begining](#the-begining).\n\n## The begining\n"),
        ("markdown", "See [the begining][a].\n\n[a]: https://example.test\n"),
        ("markdown", "See [[a page|the begining]] and [x].\n"),
        ("html", '<h2 id="the-begining">The begining</h2><p><a href="#the-begining">Up</a></p>'),
    ],
)
def test_other_words_by_a_link_may_change(syntax, text):
    assert changed(text, " begining", " beginning", syntax) == text.replace(" begining", " beginning", 1)


def test_a_prompt_may_follow_a_heading_that_is_linked_to():
    document = parse("See [below](#results).\n\n## Results", "markdown")
    fix = Fix("Add", (insert_paragraph(document, len(document.text), "[TODO: More]"),))
    assert safe_fix(document, fix) == fix


def test_a_quick_fix_and_the_command_agree():
    text = "## The begining\n\nSee [above](#the-begining).\n\nWhat        Who\n----------- ---\nIt occured. Ann\n"
    expected = text.replace("What ", "What  ").replace("- -", "-- -").replace("occured", "occurred")
    report = check_text(text)
    offered = {finding.subject: finding.fixes() for finding in report.findings if finding.rule == "spelling"}
    assert offered["begining"] == []
    assert apply_edits(text, offered["occured"][0].edits) == mend(report)[0].text == expected
