"""Puts text boxes, which float beside the story, where they disturb it least."""

import re
from collections.abc import Iterator

from storylint.document.word.tables import unpacked
from storylint.document.word.types import Block, Cell, Paragraph, Table, TextBox, paragraphs_in

_CLAUSE = re.compile(r"[^.,;:!?…\"“”]+")
# Fewer words are a label in a diagram, and match by chance.
_FEWEST_WORDS = 4


def _clauses(paragraphs: list[Paragraph]) -> set[str]:
    clauses = (clause.lower().split() for paragraph in paragraphs for clause in _CLAUSE.findall(paragraph.text))
    return {" ".join(words) for words in clauses if len(words) >= _FEWEST_WORDS}


def placed(blocks: list[Block]) -> Iterator[Paragraph | Table]:
    """A box with headings waits for the section to end. Any other is a sidebar, and is read as a table's cells are."""
    story = [block for block in blocks if not isinstance(block, TextBox)]
    said = _clauses(paragraphs_in(list(story))) if len(story) < len(blocks) else set()
    waiting: list[Paragraph | Table] = []
    has_begun = False
    for block in blocks:
        if isinstance(block, TextBox):
            paragraphs = paragraphs_in(block.blocks)
            own = _clauses(paragraphs)
            if any(paragraph.is_heading for paragraph in paragraphs):
                waiting += placed(unpacked(block.blocks))
            # A pull quote says again what the story says.
            elif 2 * len(own & said) < len(own):
                yield Table([[Cell([paragraph])] for paragraph in paragraphs], is_headed=False)
        if not has_begun or (isinstance(block, Paragraph) and block.is_heading):
            yield from waiting
            waiting = []
        if not isinstance(block, TextBox):
            has_begun = has_begun or bool(paragraphs_in([block]))
            yield block
    yield from waiting
