"""Containers are walls: no edit takes text out of one, or puts text into one. Each format's reader finds its own."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush

from storylint.document.types import Container, Document, Span

# No page is nested this deeply, and a bound keeps each look-up quick.
_DEEPEST = 64
# How a container opens that some readers are not shown: Liquid, Go, JSX, Quarto, MyST, reStructuredText and AsciiDoc.
_CONDITION = re.compile(
    r"\s*(?:\{[{%][-+~<%]?\s*#?(?:if|unless|case|when|els|elif)|\{[^{}\n]*(?:&&|\?)|\.\. (?:only|ifconfig)::"
    r"|ifn?def::|(?::::+|```+) *\{?\.?(?:content-hidden|content-visible|only|ifconfig)\b"
    r"|.{0,12}(?i:internal|private|confidential))"
)


def nested(found: Iterable[Container]) -> tuple[Container, ...]:
    """In order and with their parents, for `Document.containers`. One that outlasts its parent is cut in two."""
    waiting = [(each.start, -each.end, each.is_fenced) for each in set(found) if each.start < each.end]
    heapify(waiting)
    containers: list[Container] = []
    around: list[int] = []
    while waiting:
        start, negated_end, is_fenced = heappop(waiting)
        while around and containers[around[-1]].end <= start:
            around.pop()
        if len(around) == _DEEPEST:
            continue
        end = min(-negated_end, containers[around[-1]].end) if around else -negated_end
        if end < -negated_end:
            heappush(waiting, (end, negated_end, False))
        containers.append(Container(start, end, is_fenced, around[-1] if around else None))
        around.append(len(containers) - 1)
    return tuple(containers)


def container_at(document: Document, offset: int) -> int | None:
    """The innermost that holds this character, as an index into `Document.containers`."""
    containers = document.containers
    last = bisect_right(containers, offset, key=lambda container: container.start) - 1
    index = last if last >= 0 else None
    while index is not None and containers[index].end <= offset:
        index = containers[index].parent
    return index


def containers_around(document: Document, offset: int) -> Iterator[Container]:
    """Those that text put in at this offset would be inside, innermost first."""
    index = container_at(document, offset)
    while index is not None:
        container = document.containers[index]
        if container.start < offset:
            yield container
        index = container.parent


def aside_around(document: Document, offset: int, section: int) -> Container | None:
    """The outermost container around an offset that is an aside to the section in which `section` stands.

    A wrapper that holds the section's heading too is no aside: what belongs in the section belongs in the wrapper.
    """
    above = bisect_right(document.headings, section, key=lambda heading: heading.start)
    heading = document.headings[above - 1].start if above else -1
    asides = [c for c in containers_around(document, offset) if not (c.is_fenced and c.start <= heading < c.end)]
    return asides[-1] if asides else None


def is_withheld(document: Document, offset: int) -> bool:
    """Whether only some of the draft's readers see this, so that it must not be copied to another place."""
    if not document.containers:
        return False
    first, last = document.sentences[0], document.sentences[-1]
    asides = (c for c in containers_around(document, offset + 1) if first.start < c.start or c.end < last.end)
    return any(aside.is_fenced and _CONDITION.match(document.text, aside.start, aside.start + 300) for aside in asides)


def can_trade_places(document: Document, spans: Sequence[Span]) -> bool:
    """Whether each container holds all of these neighbouring stretches, or none, or is inside one of them."""
    start, end = spans[0].start, spans[-1].end

    def is_clear(wall: Container) -> bool:
        # The mark that closes it must not go with the last of them.
        is_around = wall.start <= start and end + wall.is_fenced <= wall.end
        own = spans[max(bisect_right(spans, wall.start, key=lambda span: span.start) - 1, 0)]
        return is_around or (own.start <= wall.start and wall.end <= own.end)

    return all(is_clear(wall) for wall in document.containers if wall.start < end and start < wall.end)


def homes(document: Document) -> list[tuple[int | None, int | None]]:
    """The containers in which each sentence starts and ends."""
    return [(container_at(document, own.start), container_at(document, own.end - 1)) for own in document.sentences]
