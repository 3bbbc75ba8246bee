"""`action/vague`: an action that can never be called done."""

from collections.abc import Iterator

from storylint.rules.finding import Finding
from storylint.rules.remarks import marked_by, on_sentence, words_at_fault
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis
from storylint.wording.actions import follow_up, is_action

NAME = "action/vague"
_MOST = 5


def _is_made_specific(analysis: Analysis, index: int) -> bool:
    """By the items under it, or by the rest of its own."""
    document = analysis.document
    own = document.blocks[document.sentences[index].block]
    following = document.sentences[index + 1 : index + 2]
    below = document.blocks[following[0].block] if following else own
    is_heading = below.kind == "item" and (own.kind != "item" or below.start - below.line > own.start - own.line + 1)
    specific = {*analysis.raising.get("prevention", ()), *analysis.raising.get("readiness", ())}
    if own.kind == "item" and index + 1 in own.sentences:
        return index + 1 in specific
    return is_heading and below is not own and (index + 1 in specific or document.sentences[index].text.endswith(":"))


def check(analysis: Analysis) -> Iterator[Finding]:
    if not (category := follow_up(analysis.profile)):
        return
    vague = [
        i
        for i in marked_by(analysis, "vague_action")
        if is_action(analysis, i, category) and not _is_made_specific(analysis, i)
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
`action/vague`, an info, five times at most: "improve monitoring", "be more careful". A broad heading over specific
items is left alone.
""",
    failing="## Action items\n\n- Improve monitoring.",
    passing="## Action items\n\n- Page the on-call engineer when the orders disk is 80% full.",
    check=check,
    genres=("incident",),
    priority=23,
    needs_heads=True,
)
