"""The same story gets the same findings, and the same fixes, in every format."""

import pytest
from renderings import WRITERS, Text, word

from storylint import apply_edits, check_file, check_text
from storylint.document import parse
from storylint.summary import draft_summary


def told(report):
    return [(finding.rule, finding.severity, finding.message, finding.subject) for finding in report.findings]


def reading(text, syntax):
    document = parse(text, syntax)
    parts = (document.headings, document.sentences, document.scraps, document.placeholders)
    return [[part.text for part in own] for own in parts]


@pytest.mark.parametrize("name", WRITERS)
def test_it_has_the_findings_and_the_scores_of_its_markdown(markdown, name):
    write, syntax = WRITERS[name]
    expected, report = check_text(markdown), check_text(write(markdown), syntax)
    assert len({finding.rule for finding in expected.findings}) >= 5
    assert (told(report), report.scores, report.notices) == (told(expected), expected.scores, ())
    for finding, model in zip(report.findings, expected.findings, strict=True):
        if finding.family in ("spelling", "figures"):
            assert report.text[finding.start : finding.end] == markdown[model.start : model.end]


def test_so_it_has_as_plain_text_and_as_a_word_file(markdown, tmp_path):
    (tmp_path / "draft.docx").write_bytes(word(markdown))
    reports = check_text(Text()(markdown), "plaintext"), check_file(tmp_path / "draft.docx")
    assert [told(report) for report in reports] == [told(check_text(markdown))] * 2


@pytest.mark.parametrize("name", WRITERS)
def test_each_fix_leaves_what_it_leaves_of_the_markdown(markdown, name):
    write, syntax = WRITERS[name]

    def results(text, syntax):
        report = check_text(text, syntax)
        fixes = [*(fix for finding in report.findings for fix in finding.fixes()[:1]), draft_summary(report.analysis)]
        return {fix.title: reading(apply_edits(text, fix.edits), syntax) for fix in fixes}

    expected = results(markdown, "markdown")
    if name == "google-docs":
        # Its sub-items stand in a list of their own, so an entry that has some cannot move.
        expected.pop("Move this entry after 10:15", None)
    assert len(expected) >= 4
    assert results(write(markdown), syntax) == expected
