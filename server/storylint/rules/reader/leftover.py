"""`reader/leftover`: a covering note or a drafting remark left in, or a pointer to a chart that is not there."""

import re
from collections.abc import Iterator
from functools import partial

from storylint.batches import places_where
from storylint.facts.statement import Statement, once_a_statement
from storylint.rules.finding import Finding
from storylint.rules.remarks import deletion, marked_by, on_sentence
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis

NAME = "reader/leftover"
_THING = r"(?P<thing>table|chart|graph|diagram|figure|photo(?:graph)?|picture|image|screenshot|map|plot|infographic)s?"
_POINTS_BELOW = (
    re.compile(
        rf"\b(?:the|this|see) (?:[a-z-]+ ){{0,3}}?{_THING} (?:shown |given |attached )?(?:below|overleaf"
        r"|that follows)\b"
    ),
    re.compile(rf"\bthe following (?:[a-z-]+ )?{_THING}\b(?<!figures)"),
)
# An image, a drawing, a frame, code or a template's tag: anything that may be shown there.
_EMBEDDED = re.compile(
    r"!\[|<(?:img|svg|iframe|figure|picture|table|object|embed|[A-Z])|```|~~~|\{[{%]|\.(?:png|jpe?g|svg|gif)\b|\n {4}\S"
)
_REACH = 3000


@once_a_statement
def _pointer(statement: Statement) -> re.Match[str] | None:
    text = statement.terms.text.lower()
    return (
        next(filter(None, (pattern.search(text) for pattern in _POINTS_BELOW)), None)
        if " below" in text or "follow" in text or "overleaf" in text
        else None
    )


_with_pointers = places_where(_pointer)


def _is_shown(analysis: Analysis, index: int, thing: str) -> bool:
    document = analysis.document.as_markdown
    sentence = document.sentences[index]
    following = document.blocks[sentence.block + 1 : sentence.block + 40]
    is_tabled = thing in ("table", "figure", "chart") and any(
        block.kind == "cell" for block in following[: 40 if thing == "table" else 6]
    )
    is_listed = thing == "figure" and bool(following) and following[0].kind == "item"
    return (
        is_tabled
        or is_listed
        or bool(_EMBEDDED.search(document.text, max(sentence.start - 300, 0), sentence.end + _REACH))
    )


def check(analysis: Analysis) -> Iterator[Finding]:
    for index in marked_by(analysis, "note"):
        if analysis.roles[index] != "timeline" and not _pointer(analysis.statements[index]):
            message = "This reads as a note to a colleague, and not to the reader. Take it out before you publish."
            yield on_sentence(analysis, NAME, "warning", index, message, fixes=partial(deletion, analysis, index))
    # A Word file, or text pasted from one, has lost its pictures by the time that it is read.
    for index in _with_pointers(analysis.statements) if analysis.document.syntax != "plaintext" else ():
        if (
            (found := _pointer(analysis.statements[index]))
            and index not in analysis.quoted
            and not _is_shown(analysis, index, found["thing"])
        ):
            message = f"This points to a {found['thing']}, but none follows. Add it, or take out the pointer."
            yield on_sentence(analysis, NAME, "warning", index, message.replace(" a i", " an i"))


RULE = Rule(
    name=NAME,
    severity="warning",
    line="A covering note or a drafting remark is left in, or a chart that the text points to is not there.",
    about="""\
The fix deletes the note. What is left of a template is marked by [`placeholder`](#placeholder) instead. In plain text,
which has no pictures, Storylint does not look for a missing chart or table.
""",
    failing="Priya, can you check that the client is happy with this version before it goes out?",
    passing="Priya checked each route with the client before it went live.",
    check=check,
    priority=15,
    needs_heads=True,
    yields_to=("placeholder",),
)
