"""The zip archive of a Word file. A part that is not changed is written back byte for byte."""

import posixpath
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from urllib.parse import unquote

from lxml import etree

from storylint.document.limits import MAX_LINES, too_long
from storylint.document.word.elements import Element, qualified
from storylint.errors import StorylintError

MAX_UNPACKED_BYTES = 200_000_000
MAX_XML_BYTES = 30_000_000

_PARAGRAPH_TAGS = (b"<w:p>", b"<w:p ", b"<w:p/>")
_CONTENT_TYPES = "[Content_Types].xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"


@contextmanager
def unless_damaged(name: str) -> Iterator[None]:
    try:
        yield
    except StorylintError:
        raise
    except Exception as error:
        # Each layer of the format (zip, XML, packaging) fails in ways of its own.
        raise StorylintError(
            f"{name} is damaged, has a password or is not a Word document. "
            "Open it in Word and save a copy as .docx, with no password."
        ) from error


def _check_size(archive: zipfile.ZipFile, name: str) -> None:
    entries = archive.infolist()
    parts = [entry for entry in entries if entry.filename.lower().endswith((".xml", ".rels"))]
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


def _relationships_of(part: str) -> str:
    folder, file = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{file}.rels")


class Package:
    """A part's kind is the last word of its relationship's type, such as `styles`."""

    def __init__(self, data: bytes, name: str) -> None:
        self._archive = zipfile.ZipFile(BytesIO(data))
        _check_size(self._archive, name)
        # The names of parts ignore case.
        self._names = {name.lower(): name for name in self._archive.namelist()}
        self._trees: dict[str, Element] = {}
        self._changed: set[str] = set()
        self._main = self._related("", "officeDocument")
        self.document = self._tree(self._main)

    def _tree(self, part: str) -> Element | None:
        name = self._names.get(part.lower())
        if name and name not in self._trees:
            if self._archive.getinfo(name).file_size > MAX_XML_BYTES:
                raise zipfile.BadZipFile
            root = etree.fromstring(self._archive.read(name), etree.XMLParser(resolve_entities=False))
            # Word opens no file that declares entities.
            if root.getroottree().docinfo.doctype:
                raise zipfile.BadZipFile
            self._trees[name] = root
        return self._trees.get(name or "")

    def _links(self, part: str) -> list[Element]:
        root = self._tree(_relationships_of(part))
        return [] if root is None else list(root.iterchildren("{*}Relationship"))

    def _related(self, part: str, kind: str) -> str:
        for link in self._links(part):
            if link.get("Type", "").endswith(f"/{kind}"):
                path = posixpath.join("/", posixpath.dirname(part), unquote(link.get("Target")))
                return str(posixpath.normpath(path)).lstrip("/")
        return ""

    def part(self, kind: str) -> Element | None:
        return self._tree(self._related(self._main, kind))

    def addresses(self) -> dict[str, str]:
        """Of the document's hyperlinks, by their ids."""
        links = self._links(self._main)
        return {link.get("Id"): link.get("Target", "") for link in links if link.get("TargetMode") == "External"}

    def change(self, root: Element) -> Element:
        """Has this part written afresh."""
        self._changed.update(name for name, tree in self._trees.items() if tree is root)
        return root

    def _put(self, part: str, root: Element) -> Element:
        self._names[part.lower()], self._trees[part] = part, root
        return self.change(root)

    def add(self, kind: str, root: Element) -> Element:
        """Gives the document a part that it lacks."""
        if not (part := self._related(self._main, kind)):
            part = posixpath.join(posixpath.dirname(self._main), f"{kind}.xml")
            self._link_to(part, kind)
        types = self.change(self._tree(_CONTENT_TYPES))
        if not any(known.get("PartName", "").lower() == f"/{part.lower()}" for known in types):
            content = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
            etree.SubElement(types, qualified(types, "Override"), PartName=f"/{part}", ContentType=content)
        return self._put(self._names.get(part.lower(), part), root)

    def _link_to(self, part: str, kind: str) -> None:
        if (links := self._tree(_relationships_of(self._main))) is None:
            links = etree.Element(f"{{{_RELATIONSHIPS}}}Relationships", nsmap={None: _RELATIONSHIPS})
            self._put(_relationships_of(self._main), links)
        taken = {link.get("Id") for link in links}
        free = next(f"rId{n}" for n in count(1) if f"rId{n}" not in taken)
        # Strict files have types of their own.
        main = next(link.get("Type") for link in self._links("") if link.get("Type").endswith("/officeDocument"))
        values = {"Id": free, "Type": f"{posixpath.dirname(main)}/{kind}", "Target": posixpath.basename(part)}
        etree.SubElement(self.change(links), qualified(links, "Relationship"), values)

    def to_bytes(self) -> bytes:
        data, entries = BytesIO(), {entry.filename: entry for entry in self._archive.infolist()}
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in self._names.values():
                if name in self._changed:
                    tree = self._trees[name].getroottree()
                    archive.writestr(name, etree.tostring(tree, encoding="UTF-8", standalone=True))
                else:
                    archive.writestr(name, self._archive.read(name), entries[name].compress_type)
        return data.getvalue()
