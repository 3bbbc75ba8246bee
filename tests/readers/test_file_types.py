import pytest
from renderings import WRITERS

from storylint import StorylintError, check_file, check_text
from storylint.document import read_draft
from storylint.filetypes import syntax_in_editor
from storylint.library.find import find_drafts
from storylint.views.page import render_page

PROSE = "<p>It broke twice. We fixed it. It held.</p>"


@pytest.mark.parametrize(
    ("name", "data", "cure"),
    [
        ("a.rtf", b"{\\rtf1 It broke.}", "rich text.*save it as .docx"),
        ("a.DOC", b"\xd0\xcf\x11\xe0\0", "Word 97-2003.*save it as .docx"),
        ("a.odt", b"PK\x03\x04\0", "OpenDocument.*save it as .docx"),
        ("a.pdf", b"%PDF-1.7\n", "PDF.*made from"),
        ("a.txt", b"{\\rtf1 It broke.}", "rich text"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cure(tmp_path, name, data, cure):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(StorylintError, match=cure):
        read_draft(tmp_path / name)


def test_a_folder_stands_for_its_drafts_and_not_for_a_site(tmp_path, rough_draft):
    drafts = {
        **dict.fromkeys(("a.qmd", "b.Rmd", "c.rst", "d.adoc"), "It broke."),
        **{f"{name}.html": WRITERS[name][0](rough_draft) for name in ("confluence", "google-docs", "html")},
        "picked.html": '<meta name="storylint" content="auto"><script src="a.js"></script>',
    }
    others = {
        "app.html": f'<script type="module" src="a.js"></script>{PROSE}',
        "layout.html": f"{{% extends 'base.html' %}}{PROSE}",
        "card.html": "<div><h2>Pricing</h2></div>",
        "report.html": render_page([check_text(rough_draft)]),
        "old.pdf": "%PDF-1.7",
    }
    for name, text in (drafts | others).items():
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "latin.html").write_bytes(b"<form>caf\xe9</form>")
    assert [path.name for path in find_drafts(tmp_path)] == sorted(drafts)
    assert len(check_file(tmp_path / "app.html").plan.document.sentences) == 3


@pytest.mark.parametrize(
    ("language", "name", "syntax"),
    [
        ("restructuredtext", "untitled:Untitled-1", "rst"),
        ("plaintext", "file:///a.adoc", "asciidoc"),
        ("plaintext", "file:///a.Rmd", "markdown"),
        ("plaintext", "file:///a.md", "plaintext"),
        ("markdown", "file:///a.html", "markdown"),
        ("xhtml", "file:///a.htm", "html"),
    ],
)
def test_an_editor_names_the_format_unless_it_does_not_know_it(language, name, syntax):
    assert syntax_in_editor(language, name) == syntax
