"""`claim/hype`: a sentence of praise that states no fact."""

from collections.abc import Iterator
from functools import partial

from storylint.rules.finding import Finding
from storylint.rules.remarks import deletion, marked_by, on_sentence, words_at_fault
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis

NAME = "claim/hype"
_MOST, _FEWEST_WORDS = 3, 6


def _is_factless(analysis: Analysis, index: int) -> bool:
    """A name or a label states no fact either, but it is not meant to."""
    sentence = analysis.document.sentences[index]
    is_told = sentence.kind != "cell" and len(sentence.text.split()) >= _FEWEST_WORDS
    return is_told and not any(amount.figure.form == "digits" for amount in analysis.statements[index].amounts)


def check(analysis: Analysis) -> Iterator[Finding]:
    empty = [index for index in marked_by(analysis, "hype") if _is_factless(analysis, index)]
    for index in empty[:_MOST]:
        message = f"“{words_at_fault(analysis, index, 'hype')}” is praise, and states no fact. "
        advice = "Say what was done or what changed, or cut it."
        yield on_sentence(analysis, NAME, "info", index, message + advice, fixes=partial(deletion, analysis, index))


RULE = Rule(
    name=NAME,
    severity="info",
    line="A sentence of praise states no fact.",
    about="""\
At most three sentences in a draft are marked. The fix deletes the sentence.

One warm word in a factual sentence is left alone, and so are a client's own words.
""",
    failing="Our world-class team brought unrivalled passion and a game-changing vision to every step of the journey.",
    passing="Our excellent drivers tested the planner on the northern routes before anyone else used it.",
    check=check,
    priority=42,
    needs_heads=True,
)
