"""The bullets and numbers of list items."""

from storylint.document.word.elements import Element, attribute, child, every, number


class Numbering:
    def __init__(self, root: Element | None) -> None:
        shapes = {
            attribute(shape, "abstractNumId"): {number(level, "ilvl"): level for level in every(shape, "lvl")}
            for shape in (() if root is None else every(root, "abstractNum"))
        }
        self._levels = {
            attribute(own, "numId"): shapes.get(attribute(child(own, "abstractNumId")), {})
            for own in (() if root is None else every(root, "num"))
        }
        self._counts: dict[str, dict[int, int]] = {}

    def next_marker(self, numbering: str, depth: int) -> str:
        """As Markdown has it. Empty for a paragraph that is only indented with its list."""
        level = self._levels.get(numbering, {}).get(depth)
        kind, shown = attribute(child(level, "numFmt")), child(level, "lvlText")
        if kind == "none" or (shown is not None and not attribute(shown).strip()):
            return ""
        if kind in ("", "bullet"):
            return "-"
        counts = {outer: count for outer, count in self._counts.get(numbering, {}).items() if outer <= depth}
        counts[depth] = counts.get(depth, number(child(level, "start"), default=1) - 1) + 1
        self._counts[numbering] = counts
        return f"{counts[depth] % 10**9}."
