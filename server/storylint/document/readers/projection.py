"""Gives a document that was read from a rendition the offsets of its source."""

from array import array
from bisect import bisect_left
from dataclasses import replace
from typing import TypeVar

from storylint.document.types import (
    Block,
    Container,
    Directive,
    Document,
    FrontMatter,
    Placeholder,
    Prose,
    SourceMap,
    Span,
    Syntax,
)

P = TypeVar("P", bound=Prose)
Part = TypeVar("Part", FrontMatter, Placeholder, Directive)


def placed_span(origins: SourceMap, start: int, end: int) -> Span:
    """Where a part of the rendition stands in the source."""
    first = origins.starts[min(start, len(origins.starts) - 1)]
    return Span(first, max(first, origins.ends[end - 1]) if end > start else first)


def placed(origins: SourceMap, prose: P) -> P:
    span = placed_span(origins, prose.start, prose.end)
    if prose.source_map is None:
        own = slice(prose.start, prose.start + len(prose.text))
        starts, ends = origins.starts[own], origins.ends[own]
    else:
        shift = prose.start - prose.source_map.origin
        starts = array("i", [origins.starts[shift + offset] for offset in prose.source_map.starts])
        ends = array("i", [origins.ends[shift + offset - 1] for offset in prose.source_map.ends])
    return replace(prose, start=span.start, end=span.end, source_map=SourceMap(span.start, starts, ends))


def share_line(document: Document, upper: int, lower: int) -> bool:
    """Whether two offsets are on one line of the Markdown. All of an HTML page may be one line of its source."""
    if document.origins:
        upper, lower = (bisect_left(document.origins.starts, offset) for offset in (upper, lower))
    return "\n" not in document.as_markdown.text[upper:lower]


def _block(origins: SourceMap, block: Block) -> Block:
    span = placed_span(origins, block.start, block.end)
    return block._replace(line=min(origins.starts[block.line], span.start), start=span.start, end=span.end)


def projected(twin: Document, text: str, syntax: Syntax, origins: SourceMap) -> Document:
    def moved(part: Part) -> Part:
        span = placed_span(origins, part.start, part.end)
        return replace(part, start=span.start, end=span.end)

    def walled(container: Container) -> Container:
        span = placed_span(origins, container.start, container.end)
        return container._replace(start=span.start, end=span.end)

    def section_end(offset: int) -> int:
        return origins.starts[offset] if offset < len(twin.text) else len(text)

    front = twin.front_matter
    return replace(
        twin,
        text=text,
        syntax=syntax,
        front_matter=front and replace(moved(front), summary=tuple(placed(origins, own) for own in front.summary)),
        headings=tuple(
            replace(placed(origins, own), section_end=section_end(own.section_end)) for own in twin.headings
        ),
        sentences=tuple(placed(origins, sentence) for sentence in twin.sentences),
        placeholders=tuple(moved(own) for own in twin.placeholders),
        directives=tuple(moved(own) for own in twin.directives),
        blocks=tuple(_block(origins, block) for block in twin.blocks),
        scraps=tuple(placed(origins, scrap) for scrap in twin.scraps),
        containers=tuple(map(walled, twin.containers)),
        twin=twin,
        origins=origins,
    )
