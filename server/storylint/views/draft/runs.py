"""The words of a leaf as they are shown, in runs of one style."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storylint.document.characters import INVISIBLE
from storylint.document.inline import is_read_as_words
from storylint.document.pieces import Leaf

PICTURE = "small"
# The page's own elements, by the parser's name or the draft's tag. Nothing else of a draft becomes markup.
_STYLES = {
    **dict.fromkeys(("Strong", "b", "strong"), "strong"),
    **dict.fromkeys(("Emphasis", "i", "em"), "em"),
    **dict.fromkeys(("Strikethrough", "s", "del", "strike"), "del"),
    **dict.fromkeys(("Link", "a", "u", "ins"), "u"),
    **dict.fromkeys(("code", "kbd", "tt", "samp", "pre"), "code"),
    "sup": "sup",
    "sub": "sub",
    "Image": PICTURE,
}
_UNSHOWN = ("script", "style", "svg")
# A piece of any other kind is a dialect's mark, which may be a private comment.
_SHOWN = "Text Verbatim Code InlineMath DisplayMath FootnoteReference SoftBreak HardBreak Wrap".split()
# Of those marks, a reader sees emoji, embeds and tags.
_SEEN = re.compile(r" ?(?:(?::[\w+-]+:)+|!\[\[.*\]\]|#[A-Za-z].*)")
# The parser leaves these in the text.
_JINJA_COMMENT = re.compile(r"\{#\s(?:[^#{]++|#(?!\})|\{(?!#))*+#\}")
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")


class Run(NamedTuple):
    start: int
    end: int
    text: str
    styles: tuple[str, ...] = ()
    # The tag that it stands for, with no text: a line break, or the start of a row or a cell.
    tag: str = ""

    def cut(self, start: int, end: int) -> "Run":
        if len(self.text) != self.end - self.start:
            return self
        start, end = max(start, self.start), min(end, self.end)
        return self._replace(start=start, end=end, text=self.text[start - self.start : end - self.start])


def _styles(opened: Counter[str], *others: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*(_STYLES[name] for name in +opened if name in _STYLES), *others)))


def _html(source: str, start: int, end: int, opened: Counter[str]) -> Iterator[Run]:
    if not (tag := _TAG.match(source)):
        return
    name, is_closing = tag[2].lower(), bool(tag[1])
    if is_read_as_words(source):
        yield Run(start, end, source, _styles(opened))
    elif name == "img":
        yield Run(start, end, "Picture", (PICTURE,))
    elif name in ("br", "tr", "td", "th") and not is_closing:
        yield Run(start, end, "", tag=name)
    elif (name in _STYLES or name in _UNSHOWN) and not source.endswith("/>"):
        opened[name] = max(opened[name] + (-1 if is_closing else 1), 0)


def runs_of(text: str, leaf: Leaf) -> Iterator[Run]:
    opened: Counter[str] = Counter()
    source = _JINJA_COMMENT.sub(lambda found: INVISIBLE * len(found[0]), text[leaf.start : leaf.end])
    for kind, first, last, detail in leaf.pieces:
        start, end = leaf.start + first, leaf.start + last
        if kind in ("Start", "End"):
            opened[detail] += 1 if kind == "Start" else -1
            if (kind, detail) == ("Start", "Image"):
                yield Run(start, start + 1, "Picture" if text.startswith("![]", start) else "Picture: ", (PICTURE,))
        elif kind == "InlineHtml":
            yield from _html(text[start:end], start, end, opened)
        elif not (kind in _SHOWN or _SEEN.fullmatch(text, start, end)) or any(opened[name] for name in _UNSHOWN):
            continue
        elif kind == "Code":
            inner = text[start:end].strip("`").strip()
            at = text.index(inner, start)
            yield Run(at, at + len(inner), inner, _styles(opened, "code"))
        elif kind in ("SoftBreak", "Wrap"):
            yield Run(start, start + 1, " ", _styles(opened))
        elif kind == "HardBreak":
            yield Run(start, end, "", tag="br")
        elif kind == "FootnoteReference":
            yield Run(start + 2, end - 1, text[start + 2 : end - 1], ("sup",))
        else:
            shown = detail if detail and text.startswith("&", start) else source[first:last]
            yield Run(start, end, shown, _styles(opened, *["code"] * kind.endswith("Math")))


def has_words(runs: Sequence[Run]) -> bool:
    return any(run.text.strip() and PICTURE not in run.styles for run in runs)
