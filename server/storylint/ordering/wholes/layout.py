"""A story's headings and paragraphs as arrays, a row for each chunk."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from storylint.document import Chunk
from storylint.ordering.cues import tells_plan
from storylint.ordering.storyline import Storyline
from storylint.story.sections import title_of

Rows = NDArray[np.float64]
# What a table's cell, and a kicker or a line of an opening box of facts, count for beside a sentence.
CELL, CAPTION = 0.4, 0.2


@dataclass(frozen=True)
class Layout:
    # Each row's index among the document's chunks.
    chunks: NDArray[np.int64]
    # A heading's level; 0 for a paragraph.
    levels: NDArray[np.int64]
    # Whether it is a paragraph of the telling; a heading that may move or take one; or a heading that nothing passes.
    is_prose: NDArray[np.bool_]
    is_told: NDArray[np.bool_]
    is_barrier: NDArray[np.bool_]
    # Its sentences in the telling: how many, and their sums of each category, of plans and of each fifth of a story
    # that they sound as if they come from.
    sizes: Rows
    masses: Rows
    plans: Rows
    places: Rows
    # The categories that a heading promises.
    promises: Rows
    # Whether its first sentence needs the one before, and how much that sentence sounds like an opening.
    leans: NDArray[np.bool_]
    openings: Rows
    # The mean of its sentences' embeddings.
    subjects: Rows

    def __len__(self) -> int:
        return len(self.chunks)

    def reordered(self, order: Sequence[int]) -> "Layout":
        return Layout(*(getattr(self, field.name)[list(order)] for field in fields(self)))


def governors(levels: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each row, along the last axis, the nearest heading at or above it; -1 for none."""
    return np.maximum.accumulate(np.where(levels > 0, np.arange(levels.shape[-1]), -1), axis=-1)


def layout_of(story: Storyline, chunks: Sequence[Chunk]) -> Layout:
    """Without the closing boilerplate."""
    analysis, document, labels = story.analysis, story.analysis.document, story.labels
    chunks = [chunk for chunk in chunks if chunk.start < story.end]
    members = np.zeros((len(chunks), len(story)))
    for row, chunk in zip(members, chunks, strict=True):
        row[chunk.sentences.start : chunk.sentences.stop] = 1
    is_cell = np.array([s.kind == "cell" and r == "body" for s, r in zip(story.sentences, analysis.roles, strict=True)])
    firsts, is_prose = members.argmax(1), members @ story.is_body > 0
    members *= (story.is_body + CELL * is_cell) * ~story.analysis.is_tool_list
    members[:, : story.opening] *= CAPTION
    sizes, places = members.sum(1), np.array([label.places for label in labels], float)
    subjects = members @ np.array([label.embedding for label in labels], float)
    headings = [None if chunk.heading is None else document.headings[chunk.heading] for chunk in chunks]
    roles = np.array([None if chunk.heading is None else story.heading_roles[chunk.heading] for chunk in chunks])
    title = title_of(document)
    return Layout(
        chunks=np.arange(len(chunks)),
        levels=np.array([heading.level if heading else 0 for heading in headings]),
        is_prose=is_prose & np.array([heading is None for heading in headings]),
        is_told=roles == "body",
        is_barrier=(roles == "summary") | np.array([title is not None and heading is title for heading in headings]),
        sizes=sizes,
        masses=members @ (story.probabilities / np.maximum(story.probabilities.sum(1), 1)[:, None]),
        plans=members @ np.array([tells_plan(sentence.text) for sentence in story.sentences], float),
        places=members @ places,
        promises=story.heading_promises[[-1 if chunk.heading is None else chunk.heading for chunk in chunks]],
        leans=story.leans[firsts] & (sizes > 0),
        openings=np.log(places[firsts, 0] + 0.02),
        subjects=subjects / np.maximum(np.linalg.norm(subjects, axis=1), 1e-6)[:, None],
    )
