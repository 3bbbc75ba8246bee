"""Drafts a summary from the story's own sentences: TextRank (Mihalcea, 2004), steered to what the profile requires."""

import re
from collections.abc import Sequence
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray

from storylint.document import Document, Edit, Fix, Sentence, heading_markup, insert_paragraph, overlaps
from storylint.facts.entries import HEADLINE_KINDS
from storylint.facts.statement import statement_of
from storylint.ordering.cohesion import leans_back
from storylint.story.analysis import Analysis
from storylint.story.sections import summary_heading, title_of

_DAMPING = 0.85
# The graph is quadratic, so a very long story enters only its surest sentences.
_MAX_SENTENCES = 300
_COMFORTABLE_WORDS = range(7, 41)
_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*\\?[\r\n]\s*")


def text_rank(sentences: Sequence[frozenset[str]]) -> NDArray[np.float64]:
    """PageRank over the words that sentences share, relative to their lengths. The ranks average about 1."""
    shared = np.array([[len(a & b) for b in sentences] for a in sentences], dtype=float)
    lengths = np.log(2 + shared.diagonal())
    np.fill_diagonal(shared, 0)
    weights = shared / np.add.outer(lengths, lengths)
    steps = weights / np.maximum(weights.sum(axis=0), 1e-9)
    size = len(sentences)
    return np.linalg.solve(np.eye(size) - _DAMPING * steps, np.full(size, 1 - _DAMPING)).astype(np.float64)


def _can_be_quoted(document: Document, sentence: Sentence) -> bool:
    is_whole = not (sentence.tied_before or sentence.tied_after or sentence.text.endswith((":", "?")))
    is_filled_in = not any(overlaps(sentence, placeholder) for placeholder in document.placeholders)
    return is_whole and is_filled_in and sentence.kind != "quote" and sentence.text[0].isalpha()


def _fitness(sentence: Sentence) -> float:
    """How well it reads away from its place. A figure makes it worth more."""
    has_figure = any(entry.kind in HEADLINE_KINDS for entry in statement_of(sentence.text).entries)
    flaws = (len(sentence.text.split()) not in _COMFORTABLE_WORDS) + ('"' in sentence.text) + (sentence.kind == "cell")
    return (1 + 0.5 * has_figure) * 0.4 ** (flaws + 3 * leans_back(sentence.text))


def _choose(analysis: Analysis) -> list[Sentence]:
    document, labels, profile = analysis.document, analysis.labels, analysis.profile
    required = [category for category in profile.categories if category in profile.required]
    usable = (
        i for i, s in enumerate(document.sentences) if analysis.roles[i] != "aside" and _can_be_quoted(document, s)
    )
    pool = nlargest(_MAX_SENTENCES, usable, key=lambda i: max(labels[i].probabilities.values()))
    if not pool:
        return []
    ranks = text_rank([statement_of(document.sentences[index].text).stems for index in pool])
    worth = {i: (1 + rank) * _fitness(document.sentences[i]) for i, rank in zip(pool, ranks, strict=True)}
    chosen: list[int] = []
    for category in required or profile.categories:
        saying = [index for index in pool if category in labels[index].categories and index not in chosen]
        if saying:
            chosen.append(max((worth[index] * labels[index].probabilities[category], index) for index in saying)[1])
    return [document.sentences[index] for index in chosen]


def _as_written(document: Document, sentence: Sentence) -> str:
    """With its own markup, so that code stays code and plain characters stay escaped."""
    text = _LINE_BREAK.sub(" ", document.text[sentence.start : sentence.end])
    return text if re.search(r"[.!…][\"')\]]*$", sentence.text) else f"{text}."


def _new_section(document: Document, summary: str) -> Edit:
    title = title_of(document)
    after = title.end if title else 0
    start = next(sentence.start for sentence in document.sentences if sentence.start >= after)
    section = f"{heading_markup(document, 'Summary')}\n\n{summary}"
    # Without a heading of its own, the opening would become part of the summary.
    if not any(after <= heading.start < start for heading in document.headings):
        section += f"\n\n{heading_markup(document, 'The full story')}"
    return insert_paragraph(document, title.start if title else 0, section, before=title is None)


def draft_summary(analysis: Analysis) -> Fix | None:
    """None when a Summary section is already written, or the story has nothing to draw on."""
    if analysis.summary or not analysis.is_story or not (sentences := _choose(analysis)):
        return None
    document = analysis.document
    summary = " ".join(_as_written(document, sentence) for sentence in sentences)
    heading = summary_heading(document)
    edit = insert_paragraph(document, heading.start, summary) if heading else _new_section(document, summary)
    return Fix("Draft a summary", (edit,))
