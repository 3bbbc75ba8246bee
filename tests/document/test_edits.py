import pytest

from storylint.document import Edit, apply_edits, heading_markup, insert_paragraph, minimal_edits, parse


@pytest.mark.parametrize(
    ("text", "at", "before", "expected"),
    [
        ("One. Two.\r\n\r\nThree.", "One", False, "One. Two.\r\n\r\nNEW.\r\n\r\nThree."),
        ("One.", "One", False, "One.\n\nNEW."),
        ("- One.\n  - Two.\n\n  More.\n- Three.\n", "One", False, "- One.\n  - Two.\n\n  More.\n- Three.\n\nNEW.\n"),
        ("> One.\n>\n> Two.\n", "One", False, "> One.\n>\n> Two.\n\nNEW.\n"),
        ("|a|\n|-|\n|b|\n| |\n\nOne.", "a", False, "|a|\n|-|\n|b|\n| |\n\nNEW.\n\nOne."),
        ("## Next\nOne.\n", "Next", False, "## Next\n\nNEW.\n\nOne.\n"),
        ("Next\n====\n\nOne.\n", "Next", False, "Next\n====\n\nNEW.\n\nOne.\n"),
        ("Results: One.\n", "Results", False, "Results: One.\n\nNEW.\n"),
        ("Challenge\nOne.\nResults\nTwo.\n", "One", False, "Challenge\nOne.\nNEW.\nResults\nTwo.\n"),
        ("---\na: 1\n---\nOne.\n", "---", True, "---\na: 1\n---\n\nNEW.\n\nOne.\n"),
        ("---\na: 1\n---\n", "---", True, "---\na: 1\n---\n\nNEW.\n"),
        ("\ufeffOne.", "", True, "\ufeffNEW.\n\nOne."),
        ("", "", False, "NEW.\n"),
    ],
)
def test_insert_paragraph(text, at, before, expected):
    edit = insert_paragraph(parse(text, "markdown"), text.index(at), "NEW.", before=before)
    assert apply_edits(text, [edit]) == expected


def test_inserted_text_is_wrapped_as_the_file_is():
    document = parse("We moved the jobs to a\r\nnew cluster.\r\n", "markdown")
    edit = insert_paragraph(document, 0, "## Next\n\n[TODO: Say what changed for them]")
    assert edit.text == "\r\n\r\n## Next\r\n\r\n[TODO: Say what\r\nchanged for them]"


@pytest.mark.parametrize(
    ("text", "syntax", "expected"),
    [
        ("One.", "markdown", "## Summary"),
        ("One.", "plaintext", "Summary"),
        ("# Title\n\n### Results", "markdown", "### Summary"),
        ("# Challenge\n\n# Results", "markdown", "# Summary"),
        ("A Title\n\nRESULTS\n\nOne.", "plaintext", "SUMMARY"),
        ("Results\n-------\n", "plaintext", "Summary\n-------"),
        ("**Results:** One.", "markdown", "**Summary:**"),
    ],
)
def test_heading_markup(text, syntax, expected):
    assert heading_markup(parse(text, syntax), "Summary") == expected


def test_minimal_edits_touch_only_changed_lines():
    assert minimal_edits("a\r\nb\u2028c\r\nd", "a\r\nx\r\nd") == (Edit(3, 8, "x\r\n"),)
