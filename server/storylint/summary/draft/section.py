"""Puts a summary, made of the story's own sentences, where a reader expects it."""

from storylint.document import Document, Edit, Fix, heading_markup, insert_paragraph, safe_fix
from storylint.story.analysis import Analysis
from storylint.story.sections import summary_heading, title_of
from storylint.summary.draft.choice import choose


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
    """None when a Summary section is already written, or the story has too little that stands alone."""
    if analysis.summary or not analysis.is_story or not (sentences := choose(analysis)):
        return None
    document = analysis.document
    summary = " ".join(sentences)
    heading = summary_heading(document)
    edit = insert_paragraph(document, heading.start, summary) if heading else _new_section(document, summary)
    return safe_fix(document, Fix("Draft a summary", (edit,)))
