"""Turns a Word document into Markdown."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import docx
from docx.oxml.ns import qn

from storylint.document.limits import MAX_LINES, too_long
from storylint.errors import StorylintError

MAX_UNPACKED_BYTES = 200_000_000
MAX_XML_BYTES = 30_000_000

_PARAGRAPH, _TABLE, _ROW, _CELL, _RUN, _VALUE = (qn(f"w:{name}") for name in ("p", "tbl", "tr", "tc", "r", "val"))
_PARAGRAPH_TAGS = (b"<w:p>", b"<w:p ", b"<w:p/>")
# What tracked changes have taken out, and settings.
_UNREAD = frozenset(qn(f"w:{name}") for name in ("del", "moveFrom", "pPr"))
_SYMBOL = re.compile(r"[\\`*_<|~$#]|&(?=#?\w+;)|(?<=\])[(:\[]|^[>=]|^[-+](?! )", re.MULTILINE)
_NOT_THE_STORY = re.compile(r"toc|caption|table of figures|html preformatted|(?:source )?code")


def to_markdown(data: bytes, name: str) -> str:
    try:
        _check_size(data, name)
        document = docx.Document(BytesIO(data))
        styles = {style.styleId: style for style in document.styles.element.style_lst}
        return "".join(_blocks(document.element.body, styles)).strip() + "\n"
    except StorylintError:
        raise
    except Exception as error:
        # Each layer of the format (zip, XML, packaging) fails in ways of its own.
        raise StorylintError(
            f"{name} is damaged, has a password or is not a Word document. "
            "Open it in Word and save a copy as .docx, with no password."
        ) from error


def _check_size(data: bytes, name: str) -> None:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        entries = archive.infolist()
        parts = [entry for entry in entries if entry.filename.endswith((".xml", ".rels"))]
        text = sum(part.file_size for part in parts)
        if text > MAX_XML_BYTES or sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
            raise StorylintError(
                f"{name} is too large to check: unpacked, the limit is {MAX_UNPACKED_BYTES // 10**6} MB, "
                f"and {MAX_XML_BYTES // 10**6} MB without pictures. Split it into smaller files."
            )
        # This reads in small steps, so an entry that understates its size is caught cheaply.
        if archive.testzip():
            raise zipfile.BadZipFile
        # An empty paragraph is six bytes here, and far more once it is parsed.
        if sum(xml.count(tag) for xml in map(archive.read, parts) for tag in _PARAGRAPH_TAGS) > MAX_LINES:
            raise too_long(MAX_LINES, "paragraphs", name)


def _children(element: Any, *tags: str) -> Iterator[Any]:
    """Looks through wrappers such as content controls, hyperlinks and tracked insertions."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNREAD:
            yield from _children(child, *tags)


def _words(paragraph: Any) -> str:
    text = "".join(run.text for run in _children(paragraph, _RUN))
    lines = (line.strip() for line in text.split("\n"))
    return _SYMBOL.sub(r"\\\g<0>", "\n".join(filter(None, lines)))


def _setting(paragraph: Any, style: Any, path: str) -> str | None:
    """A paragraph's own setting, or else its style's."""
    for owner in (paragraph, style):
        found = None if owner is None else owner.find("/".join(qn(f"w:{name}") for name in f"pPr/{path}".split("/")))
        if found is not None:
            return str(found.get(_VALUE))
    return None


def _is_bold(paragraph: Any) -> bool:
    marks = [
        run.xpath("w:rPr/w:b[not(@w:val='0' or @w:val='false')] | w:rPr/w:rStyle[@w:val='Strong']")
        for run in _children(paragraph, _RUN)
        if run.text.strip(": ")
    ]
    return bool(marks) and all(marks)


def _table(table: Any) -> str:
    rows = [
        [
            " ".join(_words(part) for part in cell.iter(_PARAGRAPH)).replace("\n", " ").strip()
            for cell in _children(row, _CELL)
        ]
        for row in _children(table, _ROW)
    ]
    columns = max(map(len, rows), default=0)
    # A first row of whole sentences is no header: writers use tables for layout too.
    if len(rows) == 1 or any(cell.endswith(".") and cell.count(" ") > 2 for row in rows[:1] for cell in row):
        rows.insert(0, [])
    rows[:1] = [row + [""] * (columns - len(row)) for row in rows[:1]] + [["---"] * columns]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows) if columns else ""


def _blocks(body: Any, styles: dict[str, Any]) -> Iterator[str]:
    """Each block, after the line ends that part it from the last."""
    depth = -1
    for element in _children(body, _PARAGRAPH, _TABLE):
        if element.tag == _TABLE:
            depth = -1
            yield "\n\n" + _table(element)
            continue
        style = styles.get(element.style)
        name = "" if style is None else (style.name_val or "").lower()
        words = _words(element)
        if not words or _NOT_THE_STORY.match(name):
            continue
        above, depth = depth, -1
        outline = _setting(element, style, "outlineLvl") or "9"
        heading = re.fullmatch(r"title|heading (\d)", name)
        if heading or outline < "9":
            level = int(heading[1] or 1) if heading else int(outline) + 1
            yield f"\n\n{'#' * min(level, 6)} " + words.replace("\n", " ")
        elif _setting(element, style, "numPr/numId") not in (None, "0") or name.startswith(
            ("list bullet", "list number")
        ):
            wanted = _setting(element, style, "numPr/ilvl")
            depth = min(above + 1, int(wanted) if wanted else int(name[-1]) - 1 if name[-1:].isdigit() else 0)
            indent = "  " * depth
            yield "\n" * (2 if above < 0 else 1) + f"{indent}- " + words.replace("\n", f"  \n{indent}  ")
        elif name.endswith("quote"):
            yield "\n\n> " + words.replace("\n", "  \n> ")
        else:
            yield "\n\n" + (f"**{words}**" if _is_bold(element) and "\n" not in words else words.replace("\n", "  \n"))
