"""`reader/list`: a bare list of activities, with no purpose or result."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from storylint.rules.finding import Finding
from storylint.rules.remarks import marked_by, on_sentence
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis

NAME = "reader/list"
_MESSAGE = (
    "This names activities, but not what they were for or what came of them. "
    "Pick the one or two that mattered, and tell those."
)
# A bare list has four or more items of a few words. So few words give only a faint sign of being the story's work.
_FEWEST_BREAKS, _MOST_WORDS, _LIKELY = 3, 4, 0.2


def _is_bare_item(analysis: Analysis, index: int) -> bool:
    """A few words that name some work, and no figure or name."""
    sentence, statement = analysis.document.sentences[index], analysis.statements[index]
    is_plain = not (statement.amounts or statement.stamps or any(word.is_name_like for word in statement.words[1:]))
    return sentence.kind == "item" and len(statement.words) <= _MOST_WORDS and is_plain


def _bare_bullets(analysis: Analysis) -> Iterator[list[int]]:
    document, work = analysis.document, analysis.column(analysis.plot.remedy)
    items = (index for index, sentence in enumerate(document.sentences) if sentence.kind == "item")
    for _, group in groupby(items, lambda index: document.blocks[document.sentences[index].block].group):
        own = list(group)
        if len(own) > _FEWEST_BREAKS and all(_is_bare_item(analysis, index) for index in own):
            tasks = sum(_names_work(analysis, index) for index in own)
            if 2 * tasks > len(own) and work[own].mean() >= _LIKELY:
                yield own


def _names_work(analysis: Analysis, index: int) -> bool:
    is_task = any(marker.kind == "Task" for marker in analysis.labels[index].markers)
    return is_task or any(word.key.endswith(("ing", "ings", "ed")) for word in analysis.statements[index].words)


def check(analysis: Analysis) -> Iterator[Finding]:
    for first, *rest in () if analysis.plot.is_repair else _bare_bullets(analysis):
        finding = on_sentence(analysis, NAME, "info", first, _MESSAGE)
        yield replace(finding, end=analysis.document.sentences[rest[-1]].end)
    for index in marked_by(analysis, "list"):
        sentence = analysis.document.sentences[index]
        breaks = sum(map(sentence.text.count, (", ", "; ", " / "))) + (" and " in sentence.text)
        if breaks >= _FEWEST_BREAKS and sentence.kind != "cell":
            yield on_sentence(analysis, NAME, "info", index, _MESSAGE)


RULE = Rule(
    name=NAME,
    severity="info",
    line="A bare list of activities has no purpose or result.",
    about="""\
Lists of things, places or products are left alone.
""",
    failing="The work covered scoping, workshops, data migration, testing, training, reporting and handover.",
    passing="The depots are in Leeds, York, Hull, Derby and Stoke.",
    check=check,
    priority=45,
    needs_heads=True,
)
