"""What a parsed draft is made of. Offsets are code points into `Document.text`."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple, Protocol

from storylint.filetypes import Syntax as Syntax

BlockKind = Literal["paragraph", "item", "quote", "cell"]


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int


class _Extent(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def overlaps(one: _Extent, other: _Extent | None) -> bool:
    return other is not None and one.start < other.end and other.start < one.end


def overlapping(extents: Sequence[_Extent], start: int, end: int) -> range:
    """The indices of those that reach into a stretch. `extents` are in reading order, and apart."""
    first = bisect_right(extents, start, key=attrgetter("end"))
    return range(first, bisect_left(extents, end, key=attrgetter("start")))


def starting_in(extents: Sequence[_Extent], start: int, end: int) -> range:
    """The indices of those that start in a stretch. `extents` are in order of their starts."""
    return range(*(bisect_left(extents, at, key=attrgetter("start")) for at in (start, end)))


@dataclass(frozen=True, slots=True)
class Edit:
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Fix:
    title: str
    # They do not overlap, and their offsets are the checked text's.
    edits: tuple[Edit, ...]
    # The `[TODO ...]` text that the edits insert, for an editor to select.
    prompt: str | None = None
    # Whether it is the one right answer, which `storylint fix` makes unasked.
    is_sure: bool = field(default=False, compare=False)


class SourceMap(NamedTuple):
    """Where each character of some prose starts and ends, on a scale where the prose itself starts at `origin`."""

    origin: int
    starts: Sequence[int]
    ends: Sequence[int]


@dataclass(frozen=True, slots=True)
class Prose:
    """Words as a reader sees them: no markup, single spaces, straight quotes, no invisible characters."""

    start: int
    end: int
    text: str
    # The parts of `text` that are inline code or bare addresses, as offsets into `text`.
    verbatim: tuple[Span, ...] = field(default=(), kw_only=True)
    # None where `text` is the source itself.
    source_map: SourceMap | None = field(default=None, kw_only=True, compare=False, repr=False)

    def source_span(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stands in the document."""
        if self.source_map is None:
            return Span(self.start + start, self.start + end)
        origin, starts, ends = self.source_map
        shift = self.start - origin
        first = starts[start] if start < len(starts) else ends[-1]
        return Span(shift + first, shift + (ends[min(end, len(ends)) - 1] if end > start else first))


@dataclass(frozen=True, slots=True)
class Heading(Prose):
    level: int
    # Where its section ends: at the next heading of the same or a higher level.
    section_end: int
    # Whether the section holds nothing at all: no prose, code, image, table or placeholder.
    is_empty: bool


@dataclass(frozen=True, slots=True)
class Sentence(Prose):
    kind: BlockKind
    # Sentences of one paragraph, list item or cell share this index into `Document.blocks`.
    block: int
    # The nearest heading above, as an index into `Document.headings`.
    heading: int | None
    # Whether it starts, or ends, inside a quotation, brackets or markup.
    tied_before: bool = False
    tied_after: bool = False


@dataclass(frozen=True, slots=True)
class Scrap(Prose):
    """Text that is no sentence: a table's header cell, or a cell or a line with no words, such as `09:14`."""

    block: int
    is_header: bool


class Block(NamedTuple):
    """A paragraph, list item, cell, heading or anything else that takes up room, such as code."""

    kind: BlockKind | Literal["heading", "other"]
    # Where its first line starts. From there to `start` are its indentation and its list or quote markers.
    line: int
    start: int
    end: int
    # The blocks of one top-level list, table or quotation share this number.
    group: int
    sentences: range


class Container(NamedTuple):
    """Markup around text, marks included: a wrapper, an admonition, a tab, or a block with its attribute line.

    Each branch of a condition is one, inside another for the whole condition.
    """

    start: int
    end: int
    # Whether a mark closes it, so that an unindented paragraph put between its blocks is inside it too.
    is_fenced: bool = False
    # The one that it is inside, as an index into `Document.containers`. `containers.nested` fills it in.
    parent: int | None = None


@dataclass(frozen=True, slots=True)
class Placeholder:
    start: int
    end: int
    # A prompt is `[TODO: ...]`, as fixes and templates insert it; a leftover is `TBD`, `HH:mm`, `??` and the like.
    kind: Literal["prompt", "leftover"]
    text: str


@dataclass(frozen=True, slots=True)
class Directive:
    """A `<!-- storylint-disable RULE... -->` or `storylint-enable` comment. No rules means all of them."""

    start: int
    end: int
    enables: bool
    rules: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class FrontMatter:
    start: int
    end: int
    values: Mapping[str, object]
    # Why it could not be read, if so; `values` is then empty.
    error: str | None
    # The sentences of a `summary` or `description` value, which are not among the document's own.
    summary: tuple[Prose, ...]


@dataclass(frozen=True, slots=True)
class Gap:
    """A place beside a sentence. The side matters where a paragraph or a section ends."""

    sentence: int
    side: Literal["before", "after"]


@dataclass(frozen=True, slots=True)
class Under:
    """The place straight after a heading, for a section that has no sentence to stand beside."""

    heading: int


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    syntax: Syntax
    front_matter: FrontMatter | None
    headings: tuple[Heading, ...]
    sentences: tuple[Sentence, ...]
    placeholders: tuple[Placeholder, ...]
    directives: tuple[Directive, ...]
    blocks: tuple[Block, ...] = ()
    scraps: tuple[Scrap, ...] = ()
    containers: tuple[Container, ...] = ()
    # The Markdown that a draft in another format was read as.
    twin: "Document | None" = field(default=None, kw_only=True, compare=False, repr=False)
    # Where each character of that stands in `text`.
    origins: SourceMap | None = field(default=None, kw_only=True, compare=False, repr=False)

    @property
    def as_markdown(self) -> "Document":
        """For whatever looks at markup. Its blocks, sentences and headings have the same indices as these."""
        return self.twin or self
