"""Takes a sentence out, and leaves no empty bullet, doubled space or doubled blank line."""

import re

from storylint.document.containers import homes
from storylint.document.edits import apply_edits
from storylint.document.native.lifting import lift
from storylint.document.parser import parse
from storylint.document.types import Document, Edit

_TO_NEXT_LINE = re.compile(r"[ \t]*(?:\r\n?|\n|$)")
_BLANK_LINES = re.compile(r"(?:[ \t]*(?:\r\n?|\n))*")


def _extent(document: Document, index: int) -> Edit | None:
    if document.twin:
        return lifted.removal if (lifted := lift(document, index, index)) else None
    text, sentence = document.text, document.sentences[index]
    block = document.blocks[sentence.block]
    if len(block.sentences) > 1:
        if index > block.sentences.start:
            return Edit(document.sentences[index - 1].end, sentence.end, "")
        return Edit(sentence.start, document.sentences[index + 1].start, "")
    rest = _TO_NEXT_LINE.match(text, sentence.end)
    if sentence.kind == "cell" or not rest or sentence.start != block.start:
        return None
    blank = _BLANK_LINES.match(text, rest.end())
    is_apart = not text[: block.line].strip() or re.search(
        r"\n[ \t]*\r?\n$", text[max(block.line - 80, 0) : block.line]
    )
    end = blank.end() if blank and is_apart else rest.end()
    return Edit(len(text[: block.line].rstrip()), sentence.end, "") if end == len(text) else Edit(block.line, end, "")


def delete_sentence(document: Document, index: int) -> Edit | None:
    """None unless every other sentence, heading and prompt then reads as it did."""
    sentence = document.sentences[index]
    if sentence.tied_before or sentence.tied_after or not (edit := _extent(document, index)):
        return None
    kept_homes = homes(document)
    home = kept_homes.pop(index)
    # An emptied wrapper is litter, and an attribute line would pass to another block.
    if home != (None, None) and home not in kept_homes:
        return None
    after = parse(apply_edits(document.text, [edit]), document.syntax)

    def reading(own: Document) -> list[list[str]]:
        return [[part.text for part in parts] for parts in (own.headings, own.placeholders, own.scraps)]

    kept = [(other.text, other.kind) for other in document.sentences if other is not sentence]
    is_sound = kept == [(other.text, other.kind) for other in after.sentences] and reading(document) == reading(after)
    return edit if is_sound and homes(after) == kept_homes else None
