"""Where a prompt for one of a team's own categories goes, with its heading if the draft lacks that too."""

import re

from storylint.document import Document, Edit, heading_markup, insert_paragraph
from storylint.profile.template import as_markdown
from storylint.story.analysis import Analysis
from storylint.story.own.outline import Headed
from storylint.story.presence import neighbours
from storylint.story.sections import end_of_telling, title_of

_NUMBER = re.compile(r"(\d{1,3})([.):]? )")


def _number(document: Document, before: Headed | None, after: Headed | None) -> str:
    """For a heading between numbered ones, such as "3. ", if they have left that number free."""
    beside = before or after
    if not (beside and (found := _NUMBER.match(document.headings[beside.heading].text))):
        return ""
    number = int(found[1]) + (1 if before else -1)
    taken = {int(own[1]) for heading in document.headings if (own := _NUMBER.match(heading.text))}
    return "" if number in (0, *taken) else f"{number}{found[2]}"


def _at_end_of(document: Document, end: int, text: str) -> Edit:
    """After the last block that starts before an offset."""
    last = max((block.start for block in document.blocks if block.start < end), default=None)
    return insert_paragraph(document, last or 0, text, before=last is None)


def _among_sentences(analysis: Analysis, category: str, text: str) -> Edit:
    """Before the first sentence of a later part, or else where the telling ends."""
    document, order = analysis.document, analysis.profile.guide.order
    later = set(order[order.index(category) + 1 :]) if category in order else set()
    first = next((i for i, label in enumerate(analysis.labels) if later.intersection(label.categories[:1])), None)
    if first is None:
        return _at_end_of(document, end_of_telling(document), text)
    sentence = document.sentences[first]
    is_opening = document.blocks[sentence.block].sentences.start == first
    if is_opening and sentence.heading is not None and text.startswith("#"):
        heading = document.headings[sentence.heading]
        if heading is not title_of(document):
            return insert_paragraph(document, heading.start, text, before=True)
    return insert_paragraph(document, sentence.start, text, before=is_opening)


def own_insertion(analysis: Analysis, category: str, text: str) -> Edit:
    document, profile = analysis.document, analysis.profile
    if own := next((section for section in analysis.outline if category in section.categories), None):
        last = document.sentences[own.sentences[-1]] if own.sentences else document.headings[own.heading]
        return insert_paragraph(document, last.start, text)
    before, after = neighbours(analysis, category) if category in profile.guide.order else (None, None)
    headings = profile.advice[category].whole_headings if category in profile.own else ()
    has_sections = len(document.headings) > (title_of(document) is not None)
    if headings and (has_sections or profile.is_new_genre):
        wording = as_markdown(headings[0]) if document.syntax != "plaintext" else headings[0]
        text = f"{heading_markup(document, _number(document, before, after) + wording)}\n\n{text}"
    if after:
        return insert_paragraph(document, document.headings[after.heading].start, text, before=True)
    if before:
        return _at_end_of(document, document.headings[before.heading].section_end, text)
    return _among_sentences(analysis, category, text)
