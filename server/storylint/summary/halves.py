"""Parts a document into its summary and the body that the summary answers to."""

from dataclasses import dataclass

from storylint.document import Document, Prose


@dataclass(frozen=True, slots=True)
class Halves:
    summary: tuple[Prose, ...]
    # Indices of the sentences outside the summary.
    sentences: tuple[int, ...]
    # Those sentences and the headings, which often hold a client's name or a timeline's dates; in reading order.
    body: tuple[Prose, ...]


def divide(document: Document, in_section: tuple[int, ...]) -> Halves | None:
    """`in_section` are the sentences under a summary heading. None when there is no summary."""
    front = document.front_matter.summary if document.front_matter else ()
    if not (front or in_section):
        return None
    inside = set(in_section)
    outside = tuple(index for index in range(len(document.sentences)) if index not in inside)
    body: list[Prose] = [*(document.sentences[index] for index in outside), *document.headings]
    summary = (*front, *(document.sentences[index] for index in in_section))
    return Halves(summary, outside, tuple(sorted(body, key=lambda prose: prose.start)))
