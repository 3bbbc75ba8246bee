"""Puts paragraphs and headings into a draft."""

import re
from collections.abc import Iterator, Sequence

from storylint.document.habits import count_breaks, habits_of
from storylint.document.layout import fill
from storylint.document.native.nodes import laid_out, path_to, put_beside
from storylint.document.parser import parse
from storylint.document.readers import page_of, reader_of
from storylint.document.readers.reader import Reader
from storylint.document.readers.tree import Node
from storylint.document.types import Document, Edit, Prose

_HEADING = re.compile(r"(#+) (.*)")
_BOLD = re.compile(r"\*\*|</?b>")
_ADDRESS = re.compile(r"://|^www\.|\w@\w")


def _phrase(reader: Reader, prose: Prose) -> str:
    parts, done = [], 0
    for span in prose.verbatim:
        words = prose.text[span.start : span.end]
        parts += [reader.escape(prose.text[done : span.start]), words if _ADDRESS.search(words) else reader.code(words)]
        done = span.end
    return "".join(parts) + reader.escape(prose.text[done:])


def _translated(document: Document, markdown: str) -> Iterator[str]:
    """Of the marks on words, only code type is kept."""
    reader, root = reader_of(document.syntax), page_of(document.text, document.syntax).root
    models = {node.level: document.text[node.start : node.end] for node in root.walk() if node.kind == "heading"}
    for block in markdown.strip().split("\n\n"):
        if heading := _HEADING.fullmatch(block):
            yield reader.heading(reader.escape(heading[2]), len(heading[1]), models)
            continue
        own = parse(block, "markdown")
        # A draft whose headings are only bold lines, or labels, gets another like them.
        if own.headings and not own.sentences:
            words = reader.escape(_BOLD.sub("", block))
            yield reader.paragraph(reader.bold(words) if _BOLD.match(block) else words)
            continue
        prompts = [Prose(p.start, p.end, block[p.start : p.end]) for p in own.placeholders if p.kind == "prompt"]
        parts = sorted([*own.sentences, *prompts], key=lambda part: part.start)
        paragraph = reader.paragraph(" ".join(_phrase(reader, part) for part in parts))
        yield fill(paragraph, 0, "", habits_of(document)) if reader.has_lines and own.sentences else paragraph


def _is_open(node: Node, offset: int) -> bool:
    """What belongs in a section goes inside a container only if the section's heading is in there."""
    is_headed = node.kind == "container" and any(n.kind == "heading" and n.start <= offset for n in node.children)
    return bool(node.children) and (node.kind == "wrapper" or is_headed)


def _flow(node: Node, offset: int) -> Iterator[Node]:
    """The blocks that a new one can stand beside, in order."""
    for child in node.children:
        if _is_open(child, offset) and (child.kind == "wrapper" or offset < child.end):
            yield from _flow(child, offset)
        elif child.kind != "wrapper":
            yield child


def _goes_with(document: Document, upper: Node, lower: Node) -> bool:
    """Fields go with their title, and lines with no blank one between them stay together."""
    between = document.text[upper.end : lower.start]
    if between.strip() or not reader_of(document.syntax).has_lines or lower.kind == "heading":
        return False
    return count_breaks(between) < 2 or lower.kind == "hidden" or document.text[lower.start] == ":"


def _place(document: Document, flow: Sequence[Node], offset: int, *, after: bool) -> tuple[Node, bool]:
    index = max((i for i, node in enumerate(flow) if node.start <= offset), default=0)
    while index + 1 < len(flow) and not after and (flow[index].kind == "hidden" or flow[index].end <= offset):
        index += 1
    while after and index + 1 < len(flow) and _goes_with(document, flow[index], flow[index + 1]):
        index += 1
    # A page's title may stand in a banner of its own.
    node, is_first = flow[index], bool(document.headings) and document.headings[0].start < flow[index].end
    if after and node.kind == "heading" and node.level == 1 and is_first and index + 1 < len(flow):
        banner = path_to(document, node.start, node.end)[-2]
        if banner.kind == "wrapper" and banner.end <= flow[index + 1].start:
            return flow[index + 1], False
    return node, after


def put_blocks(document: Document, offset: int, blocks: Sequence[str], *, after: bool) -> Edit:
    """Beside the top-level block that holds `offset`."""
    root = page_of(document.text, document.syntax).root
    if not (flow := list(_flow(root, offset))):
        flow = [Node("hidden", root.start, max(root.start, len(document.text.rstrip())))]
        offset, after = root.start, True
    node, after = _place(document, flow, offset, after=after)
    return put_beside(document, node, laid_out(document, node, blocks), after=after)


def insert_paragraph(document: Document, offset: int, markdown: str, *, before: bool) -> Edit:
    return put_blocks(document, offset, list(_translated(document, markdown)), after=not before)
