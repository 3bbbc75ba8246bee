import zipfile
from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from storylint.document import MAX_CHARACTERS, Draft, decode_draft, parse, read_draft
from storylint.errors import StorylintError

TEXT = "Café 🔥\r\nbroke.\r"


@pytest.mark.parametrize(
    "data", [TEXT.encode(), *(f"\ufeff{TEXT}".encode(code) for code in ("utf-8", "utf-16-le", "utf-16-be"))]
)
@pytest.mark.parametrize(("name", "syntax"), [("a.md", "markdown"), ("a.TXT", "plaintext")])
def test_text_is_read_as_saved(tmp_path, data, name, syntax):
    (tmp_path / name).write_bytes(data)
    assert read_draft(tmp_path / name) == Draft(TEXT, syntax)


def zipped(name, content, claimed_size=None):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
        archive.getinfo(name).file_size = claimed_size or len(content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cure"),
    [
        ("latin.md", lambda: "It broke.\nCafé".encode("cp1252"), r"not UTF-8 text \(line 2\). Save it as UTF-8"),
        ("binary.txt", lambda: b"a\x00b\x00", "binary file"),
        ("picture.md", lambda: b"\x89PNG\r\n\x1a\n\x00", "binary file"),
        ("long.md", lambda: b"a" * (MAX_CHARACTERS + 1), "Split it"),
        ("locked.docx", lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(512), "with no password"),
        ("other.docx", lambda: zipped("a.txt", "a"), "Open it in Word"),
        ("bomb.docx", lambda: zipped("word/document.xml", bytes(30_000_001)), "30 MB without pictures"),
        ("blank.docx", lambda: zipped("word/document.xml", "<w:p/>" * 100_001), "100,000 paragraphs"),
        ("video.docx", lambda: zipped("word/media/a.mp4", "a", claimed_size=3 * 10**9), "the limit is 200 MB"),
        ("large.docx", lambda: bytes(100_000_001), "100,000,000 bytes"),
    ],
)
def test_a_refusal_names_the_file_and_the_cure(name, make, cure):
    with pytest.raises(StorylintError, match=f"^{name}:? .*{cure}"):
        decode_draft(make(), name)


def test_a_missing_file(tmp_path):
    with pytest.raises(StorylintError, match=r"gone\.md: cannot be read"):
        read_draft(tmp_path / "gone.md")


def test_word_reads_as_the_markdown_would(tmp_path):
    word = docx.Document()
    word.add_heading("A story", 0)
    word.add_heading("Challenge", 2)
    word.add_paragraph("# of *failed* jobs rose in <b> and [a](b).")
    word.element.body.insert(
        3,
        parse_xml(
            f"<w:p {nsdecls('w')}><w:ins><w:r><w:t>We added </w:t></w:r></w:ins>"
            "<w:del><w:r><w:delText>no </w:delText></w:r></w:del><w:moveFrom><w:r><w:t>old </w:t></w:r></w:moveFrom>"
            "<w:hyperlink><w:r><w:t>alerts.</w:t></w:r></w:hyperlink></w:p>"
        ),
    )
    word.add_paragraph().add_run("What came next").bold = True
    word.add_paragraph("Fewer pages", "List Bullet")
    word.add_paragraph("At night", "List Bullet 2")
    word.add_paragraph("It works.", "Quote")
    word.add_paragraph("[TODO: Say more]")
    for cell, text in zip(word.add_table(2, 2)._cells, ["Time", "Event", "09:00", "A | B failed."], strict=True):
        cell.text = text
    word.save(tmp_path / "a.docx")

    draft = read_draft(tmp_path / "a.docx")
    document = parse(draft.text, draft.syntax)
    assert [(h.text, h.level) for h in document.headings] == [("A story", 1), ("Challenge", 2), ("What came next", 3)]
    assert [(s.text, s.kind) for s in document.sentences] == [
        ("# of *failed* jobs rose in <b> and [a](b).", "paragraph"),
        ("We added alerts.", "paragraph"),
        ("Fewer pages", "item"),
        ("At night", "item"),
        ("It works.", "quote"),
        ("A | B failed.", "cell"),
    ]
    assert [placeholder.text for placeholder in document.placeholders] == ["[TODO: Say more]"]
