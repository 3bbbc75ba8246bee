"""Puts a document together from its leaves."""

import re
from collections import deque
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from storylint.document.containers import nested
from storylint.document.dialects import read_dialects
from storylint.document.dialects.page import Page
from storylint.document.front_matter import body_start, read_front_matter
from storylint.document.headings import is_section_name
from storylint.document.leaves import leaves
from storylint.document.limits import MAX_SENTENCES, refuse_if_long, too_long
from storylint.document.lines import Context
from storylint.document.passages import LeafReader
from storylint.document.readers import has_reader, page_of
from storylint.document.readers.projection import projected
from storylint.document.readers.rendition import rendition_of
from storylint.document.retyping import Parsed, is_paragraph, is_plain, retyped
from storylint.document.types import (
    Block,
    Directive,
    Document,
    FrontMatter,
    Heading,
    Placeholder,
    Prose,
    Scrap,
    Sentence,
    SourceMap,
    Syntax,
)
from storylint.memory import remembered

_NOTHING = re.compile(r"(?:<!--.*?(?:-->|\Z)|</\w+>|\{#[\w-]+\}|[^\w?`|])*+", re.DOTALL)


@remembered
def _recent() -> deque[Parsed]:
    """The last few plain pages, newest first. A keystroke mostly retypes one line of one of them."""
    return deque(maxlen=4)


class _Title(NamedTuple):
    block: int
    base: int
    prose: Prose
    level: int


def parse(text: str, syntax: Syntax) -> Document:
    """Any text parses, unless it is past a limit."""
    refuse_if_long(text)
    return _through_markdown(text, syntax) if has_reader(syntax) else _as_markdown(text, syntax)


def _through_markdown(text: str, syntax: Syntax) -> Document:
    rendition = rendition_of(text, page_of(text, syntax))
    origins = SourceMap(0, rendition.starts, rendition.ends)
    return projected(_as_markdown(rendition.text, "markdown"), text, syntax, origins)


def _as_markdown(text: str, syntax: Syntax) -> Document:
    front_matter = read_front_matter(text)
    page = read_dialects(text, body_start(text, front_matter), syntax)
    if not is_plain(page):
        return _from_leaves(text, syntax, front_matter, page).document
    alike = [
        own for own in tuple(_recent()) if (own.document.syntax, own.document.front_matter) == (syntax, front_matter)
    ]
    parsed = next(filter(None, (retyped(earlier, page) for earlier in alike)), None)
    _recent().appendleft(parsed := parsed or _from_leaves(text, syntax, front_matter, page))
    return parsed.document


def _from_leaves(text: str, syntax: Syntax, front_matter: FrontMatter | None, page: Page) -> Parsed:
    marks_headings = "\n## " in text or "\r## " in text or text.startswith("## ", body_start(text, front_matter))
    has_title = front_matter is not None and "title" in front_matter.values
    blocks: list[Block] = []
    titles: list[_Title] = []
    sentences: list[Sentence] = []
    scraps: list[Scrap] = []
    placeholders: list[Placeholder] = []
    directives: list[Directive] = []
    reader, paragraphs = LeafReader(), {}
    group = last_group = 0
    is_first = not has_title
    for leaf, following in pairwise(chain(leaves(page, syntax), [None])):
        assert leaf is not None
        base = leaf.start
        is_only_item = leaf.role == "item" and following is not None and last_group != leaf.group != following.group
        context = Context(
            leaf.role, leaf.level, is_first, following is None, marks_headings, is_only_item, leaf.by_line
        )
        content = reader.read(text[base : leaf.end], leaf.pieces, context)
        if is_paragraph(leaf, content):
            paragraphs[len(blocks)] = leaf.pieces, context
        # A title may stand below a comment or a prompt.
        is_first = is_first and leaf.role in ("html", "paragraph") and not any(part.prose for part in content.passages)
        for kind, line, start, end, prose, level, scrap, is_header in content.passages:
            is_one_list = kind == "item" and bool(blocks) and blocks[-1].kind == "item"
            is_top_level = kind == "paragraph" or (kind == "heading" and not leaf.level)
            group += not is_one_list and (
                leaf.group != last_group or (is_top_level and leaf.role in ("paragraph", "item"))
            )
            last_group = leaf.group
            count = len(sentences)
            if scrap:
                own = base + scrap.start, base + scrap.end, scrap.text
                scraps.append(Scrap(*own, len(blocks), is_header, verbatim=scrap.verbatim, source_map=scrap.source_map))
            if kind == "heading":
                titles.append(_Title(len(blocks), base, prose[0][0], level))
            elif kind != "other":
                block, heading = len(blocks), len(titles) - 1 if titles else None
                for part, tied_before, tied_after in prose:
                    sentences.append(
                        Sentence(
                            base + part.start,
                            base + part.end,
                            part.text,
                            kind,
                            block,
                            heading,
                            tied_before,
                            tied_after,
                            verbatim=part.verbatim,
                            source_map=part.source_map,
                        )
                    )
            blocks.append(Block(kind, base + line, base + start, base + end, group, range(count, len(sentences))))
        if len(sentences) > MAX_SENTENCES:
            raise too_long(MAX_SENTENCES, "sentences")
        for found in content.placeholders:
            placeholders.append(replace(found, start=base + found.start, end=base + found.end))
        for directive in content.directives:
            directives.append(replace(directive, start=base + directive.start, end=base + directive.end))
    headings = _headings(text, titles, blocks)
    document = Document(
        text,
        syntax,
        front_matter,
        headings,
        tuple(sentences),
        tuple(placeholders),
        tuple(directives),
        tuple(blocks),
        tuple(scraps),
        nested(page.containers),
    )
    return Parsed(document, page.source, paragraphs)


def _levels(titles: list[_Title]) -> list[int]:
    """A heading with no markup is one level below the last that has some, or below a section name right above it."""
    levels: list[int] = []
    marked = 1
    for index, title in enumerate(titles):
        marked = title.level or marked
        above = titles[index - 1]
        is_subheading = above.block + 1 == title.block and not above.level and is_section_name(above.prose.text)
        levels.append(title.level or min(6, marked + 1 + (is_subheading and not is_section_name(title.prose.text))))
    return levels


def _headings(text: str, titles: list[_Title], blocks: list[Block]) -> tuple[Heading, ...]:
    headings = []
    # For each level, where the section that is being read backwards ends, and whether it is empty so far.
    ends, empty = [len(text)] * 7, [True] * 7
    for (block, base, prose, _), level in zip(reversed(titles), reversed(_levels(titles)), strict=True):
        if not _NOTHING.fullmatch(text, blocks[block].end, ends[6]):
            empty = [False] * 7
        headings.append(
            Heading(
                base + prose.start,
                base + prose.end,
                prose.text,
                level,
                ends[level],
                empty[level],
                verbatim=prose.verbatim,
                source_map=prose.source_map,
            )
        )
        ends[level:], empty[level:] = [blocks[block].line] * (7 - level), [True] * (7 - level)
    return tuple(reversed(headings))
