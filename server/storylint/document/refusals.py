"""Files that hold a story, but not in a form that can be read."""

from pathlib import PurePath

from storylint.errors import StorylintError

_SAVE_AS = "Open it in Word or LibreOffice, and save it as .docx (File > Save As)."
# Each suffix's kind of file, the bytes that it starts with whatever its name, and the cure.
_UNREAD = {
    ".rtf": ("a rich text file", b"{\\rtf", _SAVE_AS),
    ".doc": ("a Word 97-2003 file", None, _SAVE_AS),
    ".odt": ("an OpenDocument file", None, _SAVE_AS),
    ".pdf": ("a PDF", b"%PDF-", "Check the document that it was made from, or open it in Word and save it as .docx."),
}


def refuse_unread(data: bytes, name: str) -> None:
    own = PurePath(name).suffix.lower()
    for suffix, (kind, opening, cure) in _UNREAD.items():
        if own == suffix or (opening and data.startswith(opening)):
            raise StorylintError(f"{name}: is {kind}, which Storylint cannot read. {cure}")
