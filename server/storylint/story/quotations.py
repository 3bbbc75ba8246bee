"""Somebody else's words. They are not the writer's to mend, but they need a speaker."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from storylint.document import Document, Sentence, Span

# A single mark opens after a space and closes after punctuation, which no apostrophe does.
_QUOTED = re.compile(r"""\"([^"]+)(?:"|$)|(?<![^\s(:])'([A-Z].{12,}?[.,!?])'(?!\w)|«([^»]+)»|„([^"]+)\"""")
_MARK = re.compile(r"""["«„]|(?<![^\s(:])'[A-Z]""")


class Quotation(NamedTuple):
    # The sentences that it runs through.
    sentences: range
    span: Span
    words: str
    # The rest of its paragraph.
    before: str
    after: str
    has_marks: bool


def _in_paragraph(first: int, sentences: list[Sentence]) -> Iterator[Quotation]:
    text, starts = "", []
    for sentence in sentences:
        starts.append(len(text))
        text += f"{sentence.text} "
    text = text.rstrip()

    def place(offset: int) -> tuple[int, int]:
        index = max(index for index, start in enumerate(starts) if start <= offset)
        return index, offset - starts[index]

    for found in _QUOTED.finditer(text):
        (one, start), (other, end) = place(found.start()), place(found.end() - 1)
        if not any(code.start <= start < code.end for code in sentences[one].verbatim):
            span = Span(
                sentences[one].source_span(start, start + 1).start, sentences[other].source_span(end, end + 1).end
            )
            words = found[found.lastindex or 0]
            yield Quotation(
                range(first + one, first + other + 1), span, words, text[: found.start()], text[found.end() :], True
            )


def quotations_of(document: Document) -> Iterator[Quotation]:
    marked = (s.block for s in document.sentences if s.kind == "quote" or _MARK.search(s.text))
    for block, _ in groupby(marked):
        indices = document.blocks[block].sentences
        sentences = list(document.sentences[indices.start : indices.stop])
        found = list(_in_paragraph(indices.start, sentences))
        if sentences[0].kind == "quote" and not any(
            2 * len(q.words) > sum(len(s.text) for s in sentences) for q in found
        ):
            words = " ".join(sentence.text for sentence in sentences)
            found = [Quotation(indices, Span(sentences[0].start, sentences[-1].end), words, "", "", False)]
        yield from found


def quoted_sentences(document: Document, quotations: list[Quotation]) -> frozenset[int]:
    """Those that are more somebody else's than the writer's."""
    return frozenset(
        index
        for quotation in quotations
        for index in quotation.sentences
        if 3
        * (
            min(quotation.span.end, document.sentences[index].end)
            - max(quotation.span.start, document.sentences[index].start)
        )
        > document.sentences[index].end - document.sentences[index].start
    )
