"""One made-up report, with the markup and the surroundings that each tool gives it."""

import shutil
from pathlib import Path

import pytest

from storylint import check_file, check_text
from storylint.cli import main
from storylint.document import decode_draft

SAMPLES = Path(__file__).parent / "samples"
OTHERS = ["sphinx.rst", "antora.adoc", "confluence.html", "google-docs.html", "word.htm"]


def told(report):
    document = report.plan.document
    return (
        [(heading.level, heading.text) for heading in document.headings],
        [sentence.text.replace(" -- ", " – ") for sentence in document.sentences],
        [(finding.rule, finding.message) for finding in report.findings],
    )


def offered(report):
    return [fix.title for finding in report.findings for fix in finding.fixes()]


@pytest.mark.parametrize("name", OTHERS)
def test_it_reads_as_its_markdown_and_has_its_fixes(name):
    expected, report = check_file(SAMPLES / "story.md"), check_file(SAMPLES / name)
    assert len(expected.findings) > 10
    assert told(report) == told(expected)
    # Confluence has numbered the rows of the timeline.
    lacking = {"Move this entry after 09:14"} if name == "confluence.html" else set()
    assert offered(report) == [title for title in offered(expected) if title not in lacking]


@pytest.mark.parametrize("name", ["story.md", *OTHERS])
def test_old_mac_line_ends_change_nothing(name):
    report = check_file(SAMPLES / name)
    text = report.text.replace("\r\n", "\n").replace("\n", "\r")
    assert told(check_text(text, report.plan.document.syntax)) == told(report)


@pytest.mark.parametrize("name", OTHERS)
def test_fix_changes_no_other_byte(name, tmp_path):
    copy = Path(shutil.copy(SAMPLES / name, tmp_path))
    wanted = copy.read_bytes().replace(b"recieved", b"received").replace(b"seperate", b"separate")
    assert main(["fix", str(copy)]) == 0
    assert copy.read_bytes() == wanted


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_a_page_is_read_in_the_code_page_that_it_names_unless_it_was_saved_again(encoding):
    page = '<meta http-equiv=Content-Type content="text/html; charset=windows-1252"><p>The café’s till broke.'
    assert decode_draft(page.encode(encoding), "a.htm").text == page
