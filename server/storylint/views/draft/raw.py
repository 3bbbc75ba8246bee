"""Blocks that hold no prose: code, a pasted log, a rule, and the marks of a wrapper or an aside."""

import re

from storylint.document.habits import NEWLINE
from storylint.views.draft.boxes import Box
from storylint.views.draft.runs import Run

MARGIN = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++(?=```|~~~))?")
# The page is for sharing, so it keeps a writer's comments to itself, as a published page would.
_COMMENT = re.compile(r"<!--|%[% ]|\{#|\{/\*|\{\{[<%-]? */\*|\{[{%][<%-]? *comment\b")
# What only draws or closes something that the page draws for itself.
_FRAME = re.compile(r"\+[-=:+]+|:{3,}|`{3,}|~{3,}|\{:[^{}]*\}")
_RULE = re.compile(r"[-*_][-*_ \t]{2,}")
_FENCE = re.compile(r"```|~~~")
_ASIDE = re.compile(r"(?::{3,}|!!!|\?{3}\+?|===[+!]*|`{3,}|~{3,}|(?=\[!))(.*)")
_ASIDE_PUNCTUATION = re.compile(r"""[{\[]\.?!?|[}\]"][+-]?""")


def _code(start: int, lines: list[str], indent: int) -> Box:
    kept = (line[min(len(line) - len(line.lstrip(" \t>")), indent) :] for line in lines)
    return Box("code", start, runs=[Run(start, start, "\n".join(kept))])


def raw_box(text: str, line: int, start: int, end: int, *, is_log: bool) -> Box | None:
    """From `line` to `start` is its margin."""
    source, indent = text[start:end].strip(), start - line
    lines = NEWLINE.split(text[line:end])
    if is_log:
        return _code(start, lines, indent)
    if len(lines) > 1 and (fence := _FENCE.match(source)):
        is_closed = lines[-1].strip(" \t>").startswith(fence[0])
        return _code(start, lines[1 : -1 if is_closed else None], indent)
    if not source or _FRAME.fullmatch(source) or _COMMENT.match(source):
        return None
    if _RULE.fullmatch(source):
        return Box("rule", start)
    if aside := _ASIDE.fullmatch(source):
        source = " ".join(_ASIDE_PUNCTUATION.sub(" ", aside[1]).split())
    elif len(lines) > 1 or (indent > 3 and source[0] != "{"):
        return _code(start, lines, indent)
    return Box("mark", start, runs=[Run(start, start, source)])
