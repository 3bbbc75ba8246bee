"""Wraps lines and numbers lists."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from storylint.document.habits import Habits
from storylint.document.lines import MARKER
from storylint.document.mobility import marker_of
from storylint.document.types import Block, Document, Edit

# A line end that is not a forced break, with the white space around it.
SOFT_BREAK = re.compile(r"(?<![ \t\\])[ \t]?(?:\r\n?|(?<!\r)\n)[ \t]*(?=\S)")
# No line may start with something that would be read as markup there.
_BREAKABLE = re.compile(rf"(?<=[^\s\\]) (?=\S)(?!{MARKER}|[#>|<=]|[-*+_~`:$]+(?!\S)|```|~~~)")
_NUMBER = re.compile(r"(\s*)(\d+)[.)]")


def indent_of(document: Document, block: Block) -> str:
    """What the later lines of a block start with."""
    prefix = marker_of(document, block) or document.text[block.line : block.start]
    return re.sub(r"\S", " ", prefix) if block.kind == "item" else ""


def fill(text: str, column: int, indent: str, habits: Habits) -> str:
    """Breaks text that starts at `column` into lines of the file's width, if it has one."""
    if habits.width is None:
        return text
    parts: list[str] = []
    for word in _BREAKABLE.split(text):
        lines = re.split(r"[\r\n]", word)
        if parts:
            fits = column + 1 + len(lines[0]) <= habits.width
            parts.append(" " if fits else habits.newline + indent)
            column = column + 1 if fits else len(indent)
        parts.append(word)
        column = column + len(word) if len(lines) == 1 else len(lines[-1])
    return "".join(parts)


def rewrap(document: Document, block: Block, habits: Habits) -> Edit:
    text = document.text
    ends = {document.sentences[index].end for index in block.sentences} if habits.sentence_a_line else set()
    source = text[block.start : block.end]
    flat = SOFT_BREAK.sub(lambda found: found[0] if block.start + found.start() in ends else " ", source)
    column = block.start - max(text.rfind("\n", 0, block.start), text.rfind("\r", 0, block.start)) - 1
    return Edit(block.start, block.end, fill(flat, column, indent_of(document, block), habits))


def _numbered_lists(document: Document) -> list[list[tuple[Block, re.Match[str]]]]:
    """The items of each numbered list, with the match of each one's number."""
    lists: list[list[tuple[Block, re.Match[str]]]] = []
    current: dict[int, list[tuple[Block, re.Match[str]]]] = {}
    group = None
    for block in document.blocks:
        if block.group != group:
            current, group = {}, block.group
        if marker := marker_of(document, block):
            number = _NUMBER.match(document.text, block.line, block.start)
            # Right-aligned numbers differ by a column.
            depth = (len(marker) - len(marker.lstrip())) // 2
            current = {key: items for key, items in current.items() if key < depth or (key == depth and number)}
            if number:
                if depth not in current:
                    lists.append(current.setdefault(depth, []))
                current[depth].append((block, number))
    return lists


def renumber(before: Document, after: Document, origin: Callable[[int], int]) -> Iterator[Edit]:
    """Lists that counted up still do. `origin` gives the sentence whose place each sentence of `after` took."""
    first_numbers = {}
    for index, items in enumerate(_numbered_lists(before)):
        numbers = [int(number[2]) for _, number in items]
        if numbers == list(range(numbers[0], numbers[0] + len(numbers))):
            first_numbers.update({sentence: (index, numbers[0]) for block, _ in items for sentence in block.sentences})
    used: Counter[int] = Counter()
    for items in _numbered_lists(after):
        origins = (first_numbers.get(origin(sentence)) for block, _ in items for sentence in block.sentences)
        if found := next(filter(None, origins), None):
            index, first = found
            for wanted, (_, number) in enumerate(items, first + used[index]):
                if int(number[2]) != wanted:
                    yield Edit(*number.span(2), str(wanted))
            used[index] += len(items)
