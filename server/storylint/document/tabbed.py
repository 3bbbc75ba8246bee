"""Tables with tabs between their cells, as Word, spreadsheets and browsers paste them."""

import re
from itertools import pairwise

from storylint.document.visible import Visible

# Each cell's start and end in the visible text.
Row = list[tuple[int, int]]
NO_COLUMN_NAME = re.compile(r"^\d|[.!?:]$|(?: \S+){4}")


def cells_of(source: str, words: Visible, start: int, end: int) -> Row:
    """The cells of the line `words[start:end]`; none if no tab parts it, or the first follows a whole sentence."""
    spaces = (start + found.start() for found in re.finditer(" ", words.mask[start:end]))
    tabs = [at for at in spaces if "\t" in source[words.starts[at] : words.ends[at]]]
    if not tabs or words.mask[tabs[0] - 1] in ".!?":
        return []
    return [(before + 1, after) for before, after in pairwise([start - 1, *tabs, end])]


def is_header(row: Row, words: Visible) -> bool:
    """`Time`, `Event`; but not `09:14`, `Alert fired`, nor `Client:`, `Acme`."""
    return not any(NO_COLUMN_NAME.search(words.mask[start:end]) for start, end in row)
