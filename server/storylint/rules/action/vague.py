"""`action/vague`: an action that can never be called done."""

import re
from collections.abc import Iterator

from storylint.document.habits import NEWLINE
from storylint.rules.finding import Finding
from storylint.rules.remarks import marked_by, on_sentence, words_at_fault
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis
from storylint.wording.actions import follow_up, is_action, is_specific

NAME = "action/vague"
_MOST = 5
_SETTLED = re.compile(r"/(?:issues|pull|browse|merge_requests)/\w|\[[xX]\]|\((?i:done|completed?)\)")


def _is_made_specific(analysis: Analysis, index: int) -> bool:
    """By the items under it, or by the rest of its own."""
    document = analysis.document.as_markdown
    own = document.blocks[document.sentences[index].block]
    following = document.sentences[index + 1 : index + 2]
    below = document.blocks[following[0].block] if following else own
    is_heading = below.kind == "item" and (own.kind != "item" or below.start - below.line > own.start - own.line + 1)
    leads_in = document.sentences[index].text.endswith(":")
    if own.kind == "item" and index + 1 in own.sentences:
        return is_specific(analysis, index + 1)
    return is_heading and below is not own and (is_specific(analysis, index + 1) or leads_in)


def _line_end(text: str, at: int) -> int:
    """A link's address lies outside the words of its block."""
    return found.start() if (found := NEWLINE.search(text, at)) else len(text)


def _is_defined_elsewhere(analysis: Analysis, index: int) -> bool:
    """By a ticket that it links to, or by the action that it only continues or explains. Or it is ticked off."""
    document = analysis.document.as_markdown
    sentence, block = document.sentences[index], document.blocks[document.sentences[index].block]
    is_rider = block.kind == "item" and index - 1 in block.sentences and is_specific(analysis, index - 1)
    is_fragment = block.kind == "paragraph" and sentence.text[:1].islower()
    return (
        is_rider or is_fragment or bool(_SETTLED.search(document.text, block.line, _line_end(document.text, block.end)))
    )


def check(analysis: Analysis) -> Iterator[Finding]:
    if not (category := follow_up(analysis.profile)):
        return
    vague = [
        i
        for i in marked_by(analysis, "vague_action")
        if is_action(analysis, i, category)
        and not (_is_made_specific(analysis, i) or _is_defined_elsewhere(analysis, i))
    ]
    for index in vague[:_MOST]:
        message = f"“{words_at_fault(analysis, index, 'vague_action')}” can never be called done. "
        yield on_sentence(
            analysis,
            NAME,
            "info",
            index,
            f"{message}Name the change: what will exist, or work differently, afterwards?",
        )


RULE = Rule(
    name=NAME,
    severity="info",
    line="An action can never be called done.",
    about="""\
This marks actions such as "improve monitoring" and "be more careful", at most five in a report.

A broad heading above specific items is left alone, and so is an action that links to its ticket or is ticked off.
""",
    failing="## Action items\n\n- Improve monitoring.",
    passing="## Action items\n\n- Page the on-call engineer when the orders disk is 80% full.",
    check=check,
    suits="repair",
    priority=23,
    needs_heads=True,
)
