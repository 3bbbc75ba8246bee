"""Reads the document's XML into paragraphs, tables and text boxes, as it would be with every change accepted."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from storylint.document.limits import MAX_CHARACTERS, too_long
from storylint.document.word import scripts
from storylint.document.word.elements import Element, attribute, child, contents, every, is_on, name_of, number
from storylint.document.word.fields import Fields
from storylint.document.word.numbering import Numbering
from storylint.document.word.package import Package
from storylint.document.word.styles import Style, Styles
from storylint.document.word.types import Block, Cell, Look, Paragraph, Table, TextBox

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DRAWINGS = ("drawing", "pict", "object")
_IN_A_RUN = ("t", "sym", *_CHARACTERS, *_DRAWINGS)
# Line ends inside a text node are shown as spaces.
_SPACES = str.maketrans("\r\n", "  ")
# The Symbol and Wingdings characters that stand between figures. AutoCorrect makes the arrows.
_SYMBOLS = {"AE": "→", "E0": "→", "E8": "→", "B1": "±", "B4": "×", "B0": "°", "A3": "≤", "B3": "≥", "2D": "-"}
# Word allows 63.
_MOST_COLUMNS = 64


class _Shown(NamedTuple):
    text: str
    node: Element
    look: Look


def _text_of(node: Element, name: str) -> str:
    if name == "sym":
        return _SYMBOLS.get(attribute(node, "char")[-2:].upper(), " ")
    text: str = _CHARACTERS.get(name) or node.text or ""
    return text.translate(_SPACES) if name == "t" and not text.isprintable() else text


def _with_scripts(shown: list[_Shown]) -> Iterator[_Shown]:
    groups = [list(group) for _, group in groupby(shown, lambda own: own.look.position.replace("baseline", ""))]
    before = ""
    for group, following in pairwise([*groups, []]):
        text, position = "".join(own.text for own in group), group[0].look.position
        if position.endswith("script"):
            table = scripts.translation(before, text, following[0].text if following else "", position)
            if table is None:
                group = [group[-1]._replace(text=" ")] * text[-1].isspace()
            else:
                group = [own._replace(text=own.text.translate(table)) for own in group]
        before = text[-scripts.CONTEXT :]
        yield from group


def _has_lost_its_mark(paragraph: Element) -> bool:
    """A tracked change has joined it to the next."""
    mark = child(paragraph, "pPr/rPr")
    return child(mark, "del") is not None or child(mark, "moveFrom") is not None


class Reader:
    def __init__(self, package: Package, name: str) -> None:
        self._name = name
        self._styles, self._numbering = Styles(package.part("styles")), Numbering(package.part("numbering"))
        self.body = next(every(package.document, "body"))
        self._fields = Fields(self.body, package.addresses())
        # Each node that was read, and the origin of its first character. There is one more origin, for the end.
        self.nodes: list[Element] = []
        self.origins = [0]
        # How many characters have each look.
        self.looks: Counter[Look] = Counter()

    def blocks(self, parent: Element) -> list[Block]:
        blocks: list[Block] = []
        joined: list[Element] = []
        for element in contents(parent, "p", "tbl"):
            is_table = name_of(element) == "tbl"
            joined += [element] * (not is_table)
            if is_table or not _has_lost_its_mark(element):
                blocks += self._paragraph(joined)
                joined = []
            if is_table:
                blocks.append(self._table(element))
        return blocks + self._paragraph(joined)

    def _shown(self, paragraph: Element, style: Style, drawings: list[Element]) -> Iterator[_Shown]:
        fields = self._fields
        for run in contents(paragraph, "r"):
            properties = run[0] if len(run) and name_of(run[0]) == "rPr" else None
            if (look := self._styles.look(properties, style)) is None:
                continue
            for node in contents(run, *_IN_A_RUN):
                if (name := name_of(node)) in _DRAWINGS:
                    drawings.append(node)
                elif node not in fields.unread and (text := _text_of(node, name)):
                    address, is_prompt = fields.addresses.get(node, ""), node in fields.prompts
                    own = look._replace(address=address, is_prompt=is_prompt) if address or is_prompt else look
                    yield _Shown(text, node, own)

    def _paragraph(self, joined: list[Element]) -> list[Block]:
        """And the text boxes that are anchored in it."""
        shown: list[_Shown] = []
        drawings: list[Element] = []
        style = Style()
        for element in joined:
            own = self._styles.of_paragraph(element)
            style = style if shown else own
            if own.role != "unread":
                shown += self._shown(element, own, drawings)
            else:
                drawings += every(element, *_DRAWINGS)
        origin, looks = self.origins[-1], list[Look]()
        if any(own.look.position for own in shown):
            shown = list(_with_scripts(shown))
        for text, node, look in shown:
            self.nodes.append(node)
            self.origins.append(self.origins[-1] + len(text))
            if self.origins[-1] > MAX_CHARACTERS:
                raise too_long(MAX_CHARACTERS, "characters", self._name)
            self.looks[look] += len(text)
            looks += [look] * len(text)
        text = "".join(own.text for own in shown)
        boxes = [box for drawing in drawings for box in _boxes(drawing)]
        has_picture = any(map(_is_picture, drawings))
        if text.strip() or has_picture:
            marker = self._numbering.next_marker(style.numbering, style.level) if style.role == "item" else ""
            paragraphs = [Paragraph(text, origin, looks, style.role, style.level, marker, has_picture)]
        else:
            paragraphs = []
        return [*paragraphs, *(TextBox(self.blocks(box)) for box in boxes)]

    def _table(self, table: Element) -> Table:
        rows = [row for row in contents(table, "tr") if child(row, "trPr/del") is None]
        return Table([self._row(row) for row in rows], bool(rows) and is_on(child(rows[0], "trPr/tblHeader")))

    def _row(self, row: Element) -> list[Cell]:
        cells, column = [], number(child(row, "trPr/gridBefore"))
        for cell in contents(row, "tc"):
            properties = child(cell, "tcPr")
            merge = child(properties, "vMerge")
            # Word shows only the first of the cells that were merged.
            is_gone = (merge is not None and attribute(merge) != "restart") or child(properties, "cellDel") is not None
            cells.append(Cell([] if is_gone else self.blocks(cell), min(column, max(_MOST_COLUMNS, len(cells)))))
            column += max(number(child(properties, "gridSpan")), 1)
        return cells


def _boxes(element: Element) -> Iterator[Element]:
    for inner in element:
        if name_of(inner) == "txbxContent":
            yield inner
        else:
            yield from _boxes(inner)


def _is_picture(drawing: Element) -> bool:
    """A picture, a chart or a diagram; not a ruled line or a lone text box."""
    parts = ("pic", "imagedata", "chart", "relIds", "group", "wgp", "wpc")
    return next(drawing.iter(*(f"{{*}}{name}" for name in parts)), None) is not None
