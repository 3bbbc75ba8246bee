"""Superscripts and subscripts, which must not run into the word or the figure before them."""

import re

_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_DEGREE = str.maketrans("oO0", "°°°")
# Nobody raises a figure to the power of 1.
_POWER = re.compile(r"(?!1$)[-−–+]?\d{1,3}(?:\.\d+)?")
_BASE = re.compile(r"(?<![\w.,:/$£€-])(?:10|2|[b-zR])$|(?<=[x×])10$")
_LENGTH = re.compile(r"(?<![^\W\d])(?:[kcm]?m|ft|yd|mi)$")
_MILLIONS = re.compile(r"[$£€¥][\d.,]+ ?m$")
_SCALE = re.compile(r"[CF]\b")
_MARK = re.compile(
    r"[-–\d\s,;\[\]()*†‡§®™©]+|[(\[]?(?:[a-z](?:, ?[a-z])*|[ivx]{2,4}|TM|SM|R|(?i:note|ref\.?) ?\d+)[)\]]?"
)
# How much of the text before a script decides what it is.
CONTEXT = 20


def translation(before: str, script: str, after: str, position: str) -> dict[int, int] | None:
    """How its characters are shown; None for the mark of a note or a trade mark, which is not read."""
    if position == "subscript":
        return _LOWERED if before[-1:].isdigit() else {}
    script = script.strip()
    if script in ("o", "O", "0") and _SCALE.match(after):
        return _DEGREE
    is_area = script in ("2", "3") and _LENGTH.search(before) and not _MILLIONS.search(before)
    is_fraction = script.isdecimal() and after.startswith(("/", "⁄"))
    if is_area or is_fraction or (_POWER.fullmatch(script) and _BASE.search(before)):
        return _RAISED
    if _MARK.fullmatch(script):
        return None
    return _RAISED if script[:1].isdigit() and before[-1:].strip() else {}


def leaves_gap(before: str, script: str, after: str) -> bool:
    """Whether a mark that is not read is all that parts two words."""
    return script[-1:].isspace() or bool(before[-1:].strip() and after[:1].isalnum())
