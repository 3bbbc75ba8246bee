"""Which sentences can be lifted out, and where text can be put. Each answer looks only at neighbouring blocks."""

import re

from storylint.document.containers import container_at, containers_around
from storylint.document.lines import MARKER
from storylint.document.types import Block, Document, Gap, Under

_MARKER = re.compile(rf"\s*(?:{MARKER})\s*")
_NEXT_INDENT = re.compile(r"\s*[\r\n]([ \t]*)\S")


def marker_of(document: Document, block: Block) -> str:
    """An item's indentation and bullet or number, as typed. A later paragraph of an item has none."""
    found = _MARKER.match(document.text, block.line, block.start + 1) if block.kind == "item" else None
    return found[0] if found else ""


def is_group_edge(document: Document, index: int, step: int) -> bool:
    """Whether a block is the first (-1) or the last (1) of its list or quotation."""
    blocks = document.blocks
    return not 0 <= index + step < len(blocks) or blocks[index + step].group != blocks[index].group


def _has_children(document: Document, block: Block) -> bool:
    marker = marker_of(document, block)
    below = _NEXT_INDENT.match(document.text, block.end)
    return bool(marker and below and len(below[1].expandtabs(4)) > len(marker[: -len(marker.lstrip())].expandtabs(4)))


def is_bound(document: Document, index: int) -> bool:
    """Whether a sentence must come straight after the last of the block above."""
    if not 0 < index < len(document.sentences):
        return False
    above, below = document.sentences[index - 1], document.sentences[index]
    if above.block + 1 != below.block:
        return False
    is_quotation_resumed = above.tied_after and below.text.startswith('"')
    is_attribution = below.text.startswith(("—", "--"))
    return above.text.endswith(":") or is_quotation_resumed or is_attribution


def is_paragraph(document: Document, first: int, last: int) -> bool:
    """Whether sentences `first` to `last`, inclusive, are all of a paragraph, or of several. One alone is none."""
    head, tail = (document.blocks[document.sentences[index].block] for index in (first, last))
    return (
        first < last
        and head.kind == tail.kind == "paragraph"
        and (first, last) == (head.sentences[0], tail.sentences[-1])
    )


def can_move(document: Document, first: int, last: int) -> bool:
    """Whether sentences `first` to `last`, inclusive, can be lifted out with no harm to them or to what stays."""
    if not 0 <= first <= last < len(document.sentences):
        return False
    head, tail = document.sentences[first], document.sentences[last]
    blocks = document.blocks[head.block : tail.block + 1]
    if head.tied_before or tail.tied_after or is_bound(document, last + 1):
        return False
    edges = (at for own in document.sentences[first : last + 1] for at in (own.start, own.end - 1))
    if len({container_at(document, at) for at in edges}) > 1:
        return False
    if any(block.kind == "cell" or not block.sentences for block in blocks):
        return False
    if any(sentence.text.endswith(":") for sentence in document.sentences[first : last + 1]):
        return False
    is_whole = (first, last) == (blocks[0].sentences[0], blocks[-1].sentences[-1])
    leaves_items = is_whole and head.kind == "item" and not is_group_edge(document, tail.block, 1)
    if is_bound(document, first) and not leaves_items:
        return False
    if any(block.kind == "quote" for block in blocks):
        is_one_group = blocks[0].group == blocks[-1].group and ">" in document.text[blocks[0].line : blocks[0].start]
        return (
            is_whole
            and is_one_group
            and is_group_edge(document, head.block, -1)
            and is_group_edge(document, tail.block, 1)
        )
    emptied = (block for block in blocks if first <= block.sentences[0] and block.sentences[-1] <= last)
    # A second marker, or a tick box, would be lost with the item.
    return not any(
        _has_children(document, block)
        or document.text[block.line + len(marker_of(document, block)) : block.start].strip()
        for block in emptied
    )


def can_reach(document: Document, index: int, place: Gap | Under) -> bool:
    """Whether a sentence can be put at the place, and stay in its own container."""
    home = container_at(document, document.sentences[index].start)
    if isinstance(place, Under):
        around = containers_around(document, document.headings[place.heading].end)
        wrapper = next((container for container in around if container.is_fenced), None)
        return wrapper == (None if home is None else document.containers[home])
    if not can_land(document, place):
        return False
    host = document.sentences[place.sentence]
    return home == container_at(document, host.end - 1 if place.side == "after" else host.start)


def can_land(document: Document, gap: Gap) -> bool:
    """Whether text can be put at the gap without breaking into a quotation, markup, a table or a list's lead-in."""
    if not 0 <= gap.sentence < len(document.sentences):
        return False
    sentence = document.sentences[gap.sentence]
    block = document.blocks[sentence.block]
    is_after = gap.side == "after"
    is_tied = sentence.tied_after or sentence.text.endswith(":") if is_after else sentence.tied_before
    if is_tied or sentence.kind == "cell" or is_bound(document, gap.sentence + is_after):
        return False
    is_edge = gap.sentence == block.sentences[-1 if is_after else 0]
    if sentence.kind == "quote":
        return is_edge and is_group_edge(document, sentence.block, 1 if is_after else -1)
    return not (is_after and is_edge and _has_children(document, block))
