"""Puts a summary, made of the story's own sentences, where a reader expects it."""

from itertools import takewhile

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
    if title is None:
        return insert_paragraph(document, 0, section, before=True)
    # Lines such as "Owner: Ana" are properties only while they stand straight under the title.
    below = (block for block in document.blocks if block.start >= title.end)
    properties = takewhile(lambda block: block.kind != "heading" and not block.sentences, below)
    starts = (block.start for block in properties if ":" in document.text[block.start : block.end].partition("\n")[0])
    return insert_paragraph(document, max(starts, default=title.start), section)


def draft_summary(analysis: Analysis) -> Fix | None:
    """None when a Summary section is already written, or the story has too little that stands alone."""
    is_wanted = analysis.is_story and analysis.profile.guide.summary and not analysis.summary
    if not is_wanted or not (sentences := choose(analysis)):
        return None
    document = analysis.document
    summary = " ".join(sentences)
    heading = summary_heading(document)
    edit = insert_paragraph(document, heading.start, summary) if heading else _new_section(document, summary)
    return safe_fix(document, Fix("Draft a summary", (edit,)))
