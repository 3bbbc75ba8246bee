"""Reads the document's XML into paragraphs, tables and text boxes, as it would be with every change accepted."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from operator import itemgetter

from storylint.document.limits import MAX_CHARACTERS, too_long
from storylint.document.word import scripts
from storylint.document.word.elements import Element, attribute, child, contents, every, is_on, name_of, number, short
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


# What a node shows, the node, and how it looks.
_Shown = tuple[str, Element, Look]


def _text_of(node: Element) -> str:
    if text := node.text:
        return str(text if text.isprintable() else text.translate(_SPACES))
    if (name := name_of(node)) == "sym":
        return _SYMBOLS.get(attribute(node, "char")[-2:].upper(), " ")
    return _CHARACTERS.get(name, "")


def _with_scripts(shown: list[_Shown]) -> Iterator[_Shown]:
    groups = [list(group) for _, group in groupby(shown, lambda own: own[2].position.replace("baseline", ""))]
    before = ""
    for group, following in pairwise([*groups, []]):
        text, position = "".join(own for own, _, _ in group), group[0][2].position
        if position.endswith("script"):
            after = "".join(own for own, _, _ in following[:2])
            if (table := scripts.translation(before, text, after, position)) is None:
                group = [(" ", *group[-1][1:])] * scripts.leaves_gap(before, text, after)
            else:
                group = [(own.translate(table), node, look) for own, node, look in group]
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
        fields, usual = self._fields, self._styles.look(None, style)
        for run in contents(paragraph, "r"):
            look = usual
            for part in run[:]:
                if (name := short(part.tag)) == "rPr":
                    look = self._styles.look(part, style)
                elif look:
                    for node in (part,) if name == "t" else contents([part], *_IN_A_RUN):
                        if name != "t" and name_of(node) in _DRAWINGS:
                            drawings.append(node)
                        elif node not in fields.unread and (text := _text_of(node)):
                            yield text, node, fields.look_of(node, look)

    def _take(self, shown: list[_Shown]) -> tuple[str, list[Look]]:
        """Gives each character its origin and its look."""
        texts, looks = [text for text, _, _ in shown], list[Look]()
        self.nodes += [node for _, node, _ in shown]
        self.origins[-1:] = accumulate(map(len, texts), initial=self.origins[-1])
        if self.origins[-1] > MAX_CHARACTERS:
            raise too_long(MAX_CHARACTERS, "characters", self._name)
        for look, group in groupby(shown, itemgetter(2)):
            self.looks[look] += (length := sum(len(text) for text, _, _ in group))
            looks += [look] * length
        return "".join(texts), looks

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
        if any(look.position for _, _, look in shown):
            shown = list(_with_scripts(shown))
        origin = self.origins[-1]
        text, looks = self._take(shown)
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
        cells, column = list[Cell](), number(child(row, "trPr/gridBefore"))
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
