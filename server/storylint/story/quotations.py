"""Somebody else's words. They are not the writer's to mend, but they need a speaker."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from storylint.document import Document, Sentence, Span
from storylint.facts.statement import Statement, once_a_statement

# A single mark opens after a space and closes after punctuation, which no apostrophe does.
_QUOTED = re.compile(r"""\"([^"]+)(?:"|$)|(?<![^\s(:])'([A-Z].{12,}?[.,!?])'(?!\w)|«([^»]+)»|„([^"]+)\"""")
_MARK = re.compile(r"""["«„]|(?<![^\s(:])'[A-Z]""")
# How many paragraphs' quotations are remembered from one keystroke to the next.
PARAGRAPHS = 1024


class Quotation(NamedTuple):
    # The sentences that it runs through.
    sentences: range
    span: Span
    words: str
    # The rest of its paragraph.
    before: str
    after: str
    has_marks: bool


class _Marked(NamedTuple):
    """A quotation in its paragraph. Each end is a sentence's number and an offset into that sentence."""

    opening: tuple[int, int]
    closing: tuple[int, int]
    words: str
    before: str
    after: str


@lru_cache(maxsize=PARAGRAPHS)
def _marked(texts: tuple[str, ...]) -> tuple[_Marked, ...]:
    text, starts = " ".join(texts), [0, *accumulate(len(own) + 1 for own in texts)]

    def place(offset: int) -> tuple[int, int]:
        index = bisect_right(starts, offset) - 1
        return index, offset - starts[index]

    return tuple(
        _Marked(place(m.start()), place(m.end() - 1), m[m.lastindex or 0], text[: m.start()], text[m.end() :])
        for m in _QUOTED.finditer(text)
    )


def _in_paragraph(first: int, sentences: Sequence[Sentence]) -> Iterator[Quotation]:
    for (one, start), (other, end), words, before, after in _marked(tuple([s.text for s in sentences])):
        opening, closing = sentences[one], sentences[other]
        if not (opening.verbatim and any(code.start <= start < code.end for code in opening.verbatim)):
            span = Span(opening.source_span(start, start + 1).start, closing.source_span(end, end + 1).end)
            yield Quotation(range(first + one, first + other + 1), span, words, before, after, True)


@once_a_statement
def _has_mark(statement: Statement) -> bool:
    return bool(_MARK.search(statement.terms.text))


def quotations_of(document: Document, statements: Sequence[Statement]) -> Iterator[Quotation]:
    pairs = zip(document.sentences, statements, strict=True)
    for block in dict.fromkeys([s.block for s, statement in pairs if s.kind == "quote" or _has_mark(statement)]):
        indices = document.blocks[block].sentences
        sentences = document.sentences[indices.start : indices.stop]
        found = list(_in_paragraph(indices.start, sentences))
        if sentences[0].kind == "quote" and not any(
            2 * len(q.words) > sum(len(s.text) for s in sentences) for q in found
        ):
            words = " ".join(sentence.text for sentence in sentences)
            found = [Quotation(indices, Span(sentences[0].start, sentences[-1].end), words, "", "", False)]
        yield from found


def quoted_sentences(document: Document, quotations: list[Quotation]) -> frozenset[int]:
    """Those that are more somebody else's than the writer's."""
    quoted = set()
    for quotation in quotations:
        start, end = quotation.span.start, quotation.span.end
        for index in quotation.sentences:
            sentence = document.sentences[index]
            if 3 * (min(end, sentence.end) - max(start, sentence.start)) > sentence.end - sentence.start:
                quoted.add(index)
    return frozenset(quoted)
