"""A fix is written in the draft's own markup, or is not offered."""

import itertools

import pytest
from drafts import BACKGROUND, BENEFIT, PROBLEM, SOLUTION
from renderings import WRITERS

from storylint import Edit, Fix, StorylintError, apply_edits, check_text
from storylint.document import (
    Gap,
    chunks_of,
    heading_markup,
    insert_paragraph,
    move,
    move_chunks,
    parse,
    safe_fix,
    set_front_matter,
)
from storylint.reorder import reorder_story

PROMPT = "[TODO: Say more]"
GRID = "+------+-----------+\n| Time | Step      |\n+======+===========+\n| 9:14 | Teh end.  |\n+------+-----------+\n"
SIMPLE = "=======  ====\nStep     Time\n=======  ====\nTeh end  9:14\n=======  ====\n"


def replaced(text, syntax, old, new):
    at = text.index(old)
    fix = safe_fix(parse(text, syntax), Fix("Change", (Edit(at, at + len(old), new),)))
    return fix and apply_edits(text, fix.edits)


@pytest.mark.parametrize(
    ("syntax", "text", "old", "new", "result"),
    [
        ("rst", "=====\nA tet\n=====\n", "tet", "tenet", "=======\nA tenet\n=======\n"),
        ("rst", GRID, "Teh", "Then", GRID.replace("Teh end. ", "Then end.")),
        ("rst", GRID, "Teh", "A", GRID.replace("Teh end.", "A end.  ")),
        ("rst", GRID, "Teh", "Another", None),
        ("rst", SIMPLE, "Teh", "Then", None),
        ("rst", "See `teh log`_ now.", "teh", "the", None),
        ("rst", "See `teh log <https://x.test>`_ now.", "teh", "the", "See `the log <https://x.test>`_ now."),
        ("rst", "Teh end\n=======\n\nSee `teh\nend`_.", "Teh", "The", None),
        ("rst", "See :term:`teh log` now.", "teh", "the", None),
        ("asciidoc", ":n: 40\n\nIt took {n} minutes.", "{n}", "25", None),
        ("html", "<p>It took <b>4</b>0 minutes.</p>", "4</b>0", "25", None),
        (
            "html",
            "<meta name='description' content='We didnt.'>",
            "didnt",
            "didn't",
            "<meta name='description' content='We didn&#39;t.'>",
        ),
    ],
)
def test_a_change_of_words_keeps_the_markup_valid(syntax, text, old, new, result):
    assert replaced(text, syntax, old, new) == result


@pytest.mark.parametrize(
    ("syntax", "text", "result"),
    [
        (
            "rst",
            "Title\n-----\n\nHere is what we ran::\n\n   code\n",
            "Title\n-----\n\nHere is what we ran::\n\n   code\n\nNext\n~~~~\n\n[TODO: Say more]\n",
        ),
        ("rst", "It broke.\n\n\tHere.\n", "It broke.\n\n\tHere.\n\nNext\n----\n\n[TODO: Say more]\n"),
        (
            "html",
            "<p><b>Impact</b></p><p>Here.</p>",
            "<p><b>Impact</b></p><p>Here.</p><p><b>Next</b></p><p>[TODO: Say more]</p>",
        ),
        ("rst", ".. note:: Here.\n\n   More.\n", ".. note:: Here.\n\n   More.\n\nNext\n----\n\n[TODO: Say more]\n"),
        (
            "asciidoc",
            "* Here\r\n+\r\nMore.\r\n",
            "* Here\r\n+\r\nMore.\r\n\r\n== Next\r\n\r\n{empty}[TODO: Say more]\r\n",
        ),
        (
            "html",
            "<div>\n  <ul><li>Here</ul>\n</div>",
            "<div>\n  <ul><li>Here</ul>\n  <h2>Next</h2>\n  <p>[TODO: Say more]</p>\n</div>",
        ),
    ],
)
def test_a_heading_and_a_prompt_go_after_the_whole_block(syntax, text, result):
    document = parse(text, syntax)
    edit = insert_paragraph(document, text.index("Here"), f"{heading_markup(document, 'Next')}\n\n{PROMPT}")
    fix = safe_fix(document, Fix("Add", (edit,), PROMPT))
    assert apply_edits(text, fix.edits) == result
    assert fix.prompt == "{empty}" * (syntax == "asciidoc") + PROMPT


@pytest.mark.parametrize(
    ("syntax", "text", "result"),
    [
        (
            "rst",
            "It **broke**. We\nwon.\n\n- It held.\n- It ran.\n",
            "We won.\n\n- It held.\n- It ran.\n- It **broke**.\n",
        ),
        ("asciidoc", "It *broke*.\n\n== A\n\nWe won.\n\nIt ran.\n", "== A\n\nWe won.\n\nIt ran.\n\nIt *broke*.\n"),
        (
            "html",
            "<p><span>It </span><b>broke.</b><span> We won.</span></p><p>It ran.</p>",
            "<p><span> We won.</span></p><p>It ran. <span>It </span><b>broke.</b></p>",
        ),
        ("html", "<p><span>It </span><b>broke</b><span>. We won.</span></p><p>It ran.</p>", None),
        ("rst", "It broke.\n\n   We won.\n\nIt ran.\n", "   We won.\n\nIt ran.\n\nIt broke.\n"),
        ("rst", "It broke.\n\nIt ran.\n\n   We won.\n", "It ran.\n\n   We won.\n\nIt broke.\n"),
        ("html", "<p class=MsoList>1.&nbsp;It broke.</p><p class=MsoList>2.&nbsp;We won.</p><p>It ran.</p>", None),
        ("html", "<ul><li>It broke. <!-- Ask Ann --></li></ul><p>It ran.</p>", None),
        ("html", '<ul><li id="a">It broke.</li></ul><p>It ran.</p>', None),
        ("html", '<ul><li data-id="a">It broke.</li></ul><p>It ran.</p>', "<p>It ran. It broke.</p>"),
        ("asciidoc", "* It broke.\n// Ask Ann\n\nIt ran.\n", None),
        ("rst", "1. It broke.\n2. We won.\n\nIt ran.\n", None),
    ],
)
def test_a_sentence_moves_with_its_markup(syntax, text, result):
    document = parse(text, syntax)
    edits = move(document, 0, 0, Gap(len(document.sentences) - 1, "after"))
    assert (edits and apply_edits(text, edits)) == result


@pytest.mark.parametrize(
    ("syntax", "wall"),
    [
        ("rst", ".. only:: internal\n\n   {}"),
        ("rst", ".. note:: {}"),
        ("rst", ".. _label:\n\n{}"),
        ("asciidoc", "ifdef::internal[]\n{}\nendif::[]"),
        ("asciidoc", "ifndef::public[{}]"),
        ("asciidoc", "****\n{}\n****"),
        ("asciidoc", "WARNING: {}"),
        ("asciidoc", "[.lead]\n{}"),
        ("html", '<div class="confluence-information-macro"><p>{}</p></div>'),
        ("html", '<div class="internal"><p>{}</p></div>'),
        ("html", "<details><p>{}</p></details>"),
    ],
)
def test_no_move_crosses_a_container(syntax, wall):
    outside = "<p>{}</p>" if syntax == "html" else "{}"
    walled = wall.format("Acme paid late. Acme left.")
    text = "\n\n".join([outside.format("It broke. We won."), walled, outside.format("It held. It ran.")])
    document = parse(text, syntax)
    sentences, chunks = range(len(document.sentences)), range(len(chunks_of(document)))
    gaps = [Gap(index, side) for index in sentences for side in ("before", "after")]
    edits = [move(document, index, index, gap) for index, gap in itertools.product(sentences, gaps)]
    edits += [move_chunks(document, range(one, one + 1), other) for one, other in itertools.product(chunks, repeat=2)]
    results = [apply_edits(text, own) for own in edits if own]
    assert len(results) > 10
    assert all(walled in result or wall.format("Acme left. Acme paid late.") in result for result in results)


@pytest.mark.parametrize("name", WRITERS)
def test_reorder_moves_what_it_moves_in_markdown(name):
    parts = {"Background": BACKGROUND, "Results": BENEFIT, "Challenge": PROBLEM, "Solution": SOLUTION}
    markdown = "# On time\n\n" + "\n\n".join(f"## {title}\n\n{' '.join(own)}" for title, own in parts.items())
    write, syntax = WRITERS[name]
    text = write(markdown)
    after = parse(apply_edits(text, reorder_story(check_text(text, syntax)).edits), syntax)
    assert [heading.text for heading in after.headings[1:]] == ["Background", "Challenge", "Solution", "Results"]
    assert [sentence.text for sentence in after.sentences] == BACKGROUND + PROBLEM + SOLUTION + BENEFIT


@pytest.mark.parametrize(
    ("syntax", "text", "result"),
    [
        ("rst", "Title\n=====\n", ".. storylint: off\n\nTitle\n=====\n"),
        ("rst", ":storylint: incident\n\nIt broke.", ":storylint: off\n\nIt broke."),
        ("asciidoc", "= Title\r\nAnn Lee\r\n", ":storylint: off\r\n= Title\r\nAnn Lee\r\n"),
        ("asciidoc", "---\nlayout: post\n---\n= Title\n", '---\nlayout: post\nstorylint: "off"\n---\n= Title\n'),
        ("html", "<html><head></head>", '<html><head><meta name="storylint" content="off"></head>'),
    ],
)
def test_a_picked_profile_is_written_as_a_field(syntax, text, result):
    assert apply_edits(text, [set_front_matter(parse(text, syntax), "storylint", "off")]) == result


def test_a_table_of_settings_is_left_to_the_writer():
    with pytest.raises(StorylintError, match="cannot be changed safely"):
        set_front_matter(parse(":storylint: {words: [a]}\n", "asciidoc"), "storylint", "off")
