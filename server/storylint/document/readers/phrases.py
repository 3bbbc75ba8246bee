"""Writes marked words as Markdown, in which each character keeps its place in the source."""

import re
from collections.abc import Iterator, Sequence

from storylint.document.readers.tree import Inline, Mark, shown, stripped, words_of
from storylint.document.visible import Visible

# No more is escaped than must be, since rules look for tickets, owners and tick boxes in the markup too.
_SPECIAL = re.compile(
    r"[\\`*~|]|_(?:(?<![^\W_]_)|(?![^\W_]))|\[(?![ xX]\](?!\S))|<(?!\s)|&(?=#?\w{1,32};)|\$(?!\d)|#(?!\w)|%(?=%)|\^|!\Z"
)
_IN_LINK = re.compile(rf"{_SPECIAL.pattern}|[\[\]]")
# Markdown would take a wide gap for the indentation of code.
_GAP = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_OTHER_SPACE = re.compile(r"[\t\r\f\v]")
_LINE_END = re.compile(r"(?<! ) *+(\\?)\n[ \n]*+(\\\n[ \n\\]*(?<!\\))?")
_BLOCK_OPENER = re.compile(r"[-+>=:!?<{]|\d{1,9}[.)](?!\S)")
_MARKS = {"bold": ("**", "b"), "italic": ("*", "i"), "struck": ("~~", "del")}
_NOTHING = Visible.of("", 0, 0)


def at(text: str, offset: int) -> Visible:
    """Markdown that stands for nothing in the source."""
    return Visible.of(text, offset, offset)


def backticks(code: str, least: int) -> str:
    """More than the code has in a row."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _with_text(words: Visible, text: str) -> Visible:
    return Visible(text, text, words.starts, words.ends)


def on_one_line(words: Visible) -> Visible:
    return stripped(_with_text(words, _OTHER_SPACE.sub(" ", words.text).replace("\n", " ")))


def _merged(inline: Sequence[Inline]) -> list[Inline]:
    """A word processor cuts one bold phrase into many, and a word into several runs."""
    runs: list[list[Inline]] = []
    for part in _without_plain_marks(inline):
        if runs and _look(runs[-1][0]) == _look(part) is not None:
            runs[-1].append(part)
        else:
            runs.append([part])
    return [run[0] if len(run) == 1 else _as_one(run) for run in runs]


def _look(part: Inline) -> str | None:
    if isinstance(part, Visible):
        return ""
    return part.style + part.address if part.style in (*_MARKS, "code", "link") else None


def _as_one(run: list[Inline]) -> Inline:
    marks = [part for part in run if isinstance(part, Mark)]
    if not marks:
        return words_of(run)
    return marks[0]._replace(end=marks[-1].end, inner=[part for mark in marks for part in mark.inner])


def _without_plain_marks(inline: Sequence[Inline]) -> Iterator[Inline]:
    for part in inline:
        if isinstance(part, Mark) and part.style == "plain":
            yield from _without_plain_marks(part.inner)
        elif isinstance(part, Mark) or part.text:
            yield part


def _wrapped(mark: Mark, inner: Visible, opener: str, closer: str) -> Visible:
    """Markdown's marks must touch their words, so the spaces go outside."""
    start, end = len(inner.text) - len(inner.text.lstrip()), len(inner.text.rstrip())
    if start >= end:
        return inner
    parts = inner.cut(0, start), at(opener, mark.start), inner.cut(start, end), at(closer, mark.end)
    return Visible.join([*parts, inner.cut(end, len(inner.text))])


def _mark(mark: Mark, special: re.Pattern[str], *, is_apart: bool, in_line: bool) -> Visible:
    if mark.style == "code":
        code = words_of(mark.inner)
        code = _with_text(code, _OTHER_SPACE.sub(" ", code.text).replace("\n", " "))
        if in_line:
            code = code.replace(re.finditer(r"\|", code.text), lambda _: "\\|")
        fence = backticks(code.text, 1)
        return _wrapped(mark, code, fence + " " * (len(fence) > 1), " " * (len(fence) > 1) + fence)
    if mark.style == "comment":
        rules = " ".join(re.findall(r"\w[\w/-]*", words_of(mark.inner).text))
        return Visible.of(f"<!-- {rules} -->", mark.start, mark.end)
    fixed = {"break": "<br>" if in_line else "\\\n", "image": "![](image)", "note": "<sup></sup>"}
    if mark.style in fixed:
        return Visible.of(fixed[mark.style], mark.start, mark.end)
    inner = _phrase(mark.inner, _IN_LINK if mark.style == "link" else special, in_line=True)
    if mark.style == "link":
        return _wrapped(mark, inner, "[", f"]({re.sub(r'[^-A-Za-z0-9:/.?#=@_%]', '_', mark.address[:300])})")
    signs, tag = _MARKS[mark.style]
    if is_apart and not any(signs[0] == edge for edge in (inner.text.strip()[:1], inner.text.strip()[-1:])):
        return _wrapped(mark, inner, signs, signs)
    return _wrapped(mark, inner, f"<{tag}>", f"</{tag}>")


def _is_edge(part: Inline | None, index: int) -> bool:
    return part is None or (isinstance(part, Visible) and part.text[index] in ' \n.,;:()"')


def _phrase(inline: Sequence[Inline], special: re.Pattern[str] = _SPECIAL, *, in_line: bool) -> Visible:
    parts = _merged(inline)
    written = []
    for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if isinstance(part, Mark):
            written.append(_mark(part, special, is_apart=_is_edge(before, -1) and _is_edge(after, 0), in_line=in_line))
        else:
            text = _OTHER_SPACE.sub(" ", part.text)
            words = _with_text(part, text.replace("\n", " ") if in_line else text)
            written.append(words.replace(special.finditer(words.text), lambda found: "\\" + found[0]))
    return Visible.join(written)


def line_of(inline: Sequence[Inline]) -> Visible:
    """For a heading or a cell."""
    return stripped(_phrase(inline, in_line=True))


def _line_end(found: re.Match[str]) -> str:
    """Two forced breaks part paragraphs. A line that would open a block goes on from the one above."""
    if found[2]:
        return "\n\n"
    if found[1]:
        return "\\\n"
    return " " if _BLOCK_OPENER.match(found.string, found.end()) else "\n"


def paragraph_of(inline: Sequence[Inline]) -> Visible:
    parts = _merged(inline)
    filled = [index for index, part in enumerate(parts) if not _is_blank(part)]
    if not filled:
        return _NOTHING
    words = stripped(_phrase(parts[filled[0] : filled[-1] + 1], in_line=False))
    words = words.replace(_GAP.finditer(words.text), lambda _: " ")
    words = words.replace(_LINE_END.finditer(words.text), _line_end)
    return Visible.join([at("\\", words.starts[0]), words]) if words.text.startswith((">", "---", "+++")) else words


def _is_blank(part: Inline) -> bool:
    return not (shown(part).text.strip() or (isinstance(part, Mark) and part.style in ("image", "comment", "link")))
