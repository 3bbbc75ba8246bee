"""Parts a document into its summary and the body that the summary answers to."""

from dataclasses import dataclass

from storylint.document import Heading
from storylint.facts.ledger import Ledger
from storylint.facts.lines import Line
from storylint.story.sections import title_of


@dataclass(frozen=True, slots=True)
class Halves:
    ledger: Ledger
    # Its sentences, and the cells of any box of facts in it.
    summary: tuple[Line, ...]
    # A claim like the summary, so it is no part of the body.
    title: Line | None
    # Everything else in reading order, with the headings, which often hold a client's name or a timeline's dates.
    body: tuple[Line, ...]
    # Those of the body's lines that are sentences.
    sentences: tuple[Line, ...]


def divide(ledger: Ledger, in_section: tuple[int, ...]) -> Halves | None:
    """`in_section` are the sentences under a summary heading. None when there is no summary."""
    document = ledger.document
    if not (in_section or (document.front_matter and document.front_matter.summary)):
        return None
    inside, heading = set(in_section), title_of(document)
    above = (document.sentences[index].heading for index in in_section)
    sections = {document.headings[index].start for index in above if index is not None}
    summary, body, title, is_within = list[Line](), list[Line](), None, False
    for line in ledger.lines:
        if line.sentence >= 0:
            (summary if line.sentence in inside else body).append(line)
        elif isinstance(line.prose, Heading):
            is_within = line.prose.start in sections
            if line.prose is heading:
                title = line
            elif not is_within:
                body.append(line)
        else:
            (summary if is_within or line.block < 0 else body).append(line)
    return Halves(ledger, tuple(summary), title, tuple(body), tuple(line for line in body if line.sentence >= 0))
