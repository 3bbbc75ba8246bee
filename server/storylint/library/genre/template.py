"""A team's template file: its sections, and the guidance under each."""

import re
from pathlib import Path
from typing import NamedTuple

from storylint.document import Document
from storylint.profile.headings import Key, is_contents, key_of, wording_of
from storylint.profile.own import MOST_CATEGORIES
from storylint.story.own.outline import section_level
from storylint.story.sections import title_of

_COMMENT_MARK = re.compile(r"<!--|-->|\{/\*|\*/\}|%%")
_COMMENT = re.compile(r"<!--((?:(?!<!--).)*?)-->", re.DOTALL)
# As reStructuredText, AsciiDoc and LaTeX write them. A directive or a link's target is none.
_LINE_COMMENT = re.compile(r"^(?:\.\.(?![ \n]*(?:[_\[|]|\S+::))\s.*(?:\n[ \t]+\S.*)*|(?://|%) .*)", re.MULTILINE)
_NO_WORDS = re.compile(r"^ *(?:```|~~~)(?s:.*?)^ *(?:```|~~~)|^ *(?:\[[^\]\n]+\]:|\||#).*|^ *[-=]{3,} *$", re.MULTILINE)
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_MARKS = re.compile(r"^ *(?:[>*+-]+ |\d+[.)] )+(?:\[ \] )?|\[TODO[^\[\]:]*:|[\[\]<>{}*`]|\b_|_\b", re.MULTILINE)
_OPTIONAL = re.compile(
    r"^\W*optional\b|[(\[]optional[)\]]|\b(?:section is|this is) optional\b|^\W*if (?:any|applicable|relevant|needed)\b"
    r"|\bthis is an optional\b|[-–—:,] *optional\W*$"
    r"|[(\[]if (?:any|applicable|relevant|needed)[)\]]|\b(?:delete|remove|omit|skip) (?:this )?(?:section )?if\b",
    re.IGNORECASE,
)

# What stands under these is meant to stay as it is, so it is no guidance and nobody has to write it.
_FIXED_TEXT = re.compile(
    r"(?:copyright|licen[cs](?:e|ing)|disclaimer|legal|confidentiality)(?: notice)?", re.IGNORECASE
)
_TITLE = re.compile(r"\b(?:title|template)\b", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"[\W_0nx]*template[\W_0nx]*", re.IGNORECASE)
_GUIDING = re.compile(
    r"\?\W*$|\b(?:this section|your|please)\b|^\W*(?:(?:briefly|if [^,]{1,80},|an?) )?(?:describe|explain|summari[sz]e"
    r"|outline|list|say|state|give|write|include|provide|tell|discuss|name|mention|optional|brief|short"
    r"|one paragraph)\b",
    re.IGNORECASE,
)
# In a template at least this share of the text guides; a finished document has under half of that, and more than so
# many sentences to a heading.
_GUIDED, _SENTENCES_TO_A_HEADING = 1 / 3, 2


class Guided(NamedTuple):
    heading: str
    guidance: str
    is_optional: bool


def is_named_template(path: Path) -> bool:
    return "template" in re.split(r"[\W_]+", path.stem.lower())


def _guiding_share(document: Document) -> float:
    marks = len(document.placeholders) + len(_COMMENT.findall(document.text))
    guiding = sum(_GUIDING.search(sentence.text) is not None for sentence in document.sentences)
    return (marks + guiding) / (marks + len(document.sentences)) if document.sentences else 1.0


def is_template(path: Path, document: Document) -> bool:
    """A profile quotes a template, so a name such as `0042-email-template.md` is not proof enough."""
    return _PLAIN_NAME.fullmatch(path.stem) is not None or _guiding_share(document) >= _GUIDED


def is_finished(path: Path, document: Document) -> bool:
    """Plainly no template, though it was given as one."""
    is_long = len(document.sentences) > _SENTENCES_TO_A_HEADING * len(document.headings)
    return is_long and not is_template(path, document) and _guiding_share(document) < _GUIDED / 2


def _is_about_the_next(comment: re.Match[str]) -> bool:
    """A comment such as "This is an optional element", straight above a heading, is about that heading."""
    is_above = re.match(r"[ \t]*\r?\n#", comment.string[comment.end() : comment.end() + 20]) is not None
    is_under = re.search(r"(?:^|\n)#[^\n]*\s*$", comment.string[max(comment.start() - 200, 0) : comment.start()])
    return is_above and not is_under and _OPTIONAL.search(comment[1]) is not None


def _guidance(template: Document, index: int) -> str:
    """From the source, since much of it is written as comments and slots, which are no sentences."""
    document, own = template.as_markdown, template.headings[index]
    heading = document.headings[index]
    text = document.text[heading.end : heading.section_end]
    for comment in _COMMENT.finditer(document.text, heading.end, heading.section_end):
        text = text.replace(comment[0], "") if _is_about_the_next(comment) else text
    if template.twin:
        source = template.text[own.end : own.section_end]
        text = "\n".join([text, *_COMMENT.findall(source), *(c.lstrip("./%") for c in _LINE_COMMENT.findall(source))])
    text = _LINK.sub(r"\1", _COMMENT_MARK.sub("", text))
    return " ".join(_MARKS.sub("", _NO_WORDS.sub("", text)).split()).lstrip(": ")


def _is_to_write(heading: str) -> bool:
    return not (is_contents(heading) or _FIXED_TEXT.fullmatch(wording_of(heading)))


def _has_title(template: Document) -> bool:
    """Not where "# Summary" opens a template whose sections all have that level."""
    if (title := title_of(template)) is None:
        return False
    peers = sum(heading.level == title.level for heading in template.headings)
    if peers < max(2, min(3, len(template.headings))) or _TITLE.search(title.text):
        return True
    is_slot = any(title.start <= slot.start < title.end for slot in template.placeholders)
    return is_slot or (not _guidance(template, 0) and bool(_guidance(template, 1)))


def template_sections(template: Document) -> list[Guided]:
    document = template.as_markdown
    headings, first = document.headings, int(_has_title(template))
    names = {i: (h.text,) for i, h in enumerate(headings) if i >= first and key_of(h.text) and _is_to_write(h.text)}
    remarks = {found.end() for found in _COMMENT.finditer(document.text) if _is_about_the_next(found)}
    level, found = section_level(headings, names), dict[Key, Guided]()
    for index in (index for index in names if headings[index].level == level):
        heading, wording = headings[index], wording_of(headings[index].text)
        guidance = _guidance(template, index)
        is_remarked = len(document.text[: heading.start].rstrip("# \t\r\n")) in remarks
        is_optional = is_remarked or any(
            map(_OPTIONAL.search, (heading.text, heading.text.partition(" ")[2], guidance))
        )
        found.setdefault(key_of(heading.text), Guided(wording, guidance, is_optional))
    return list(found.values())[:MOST_CATEGORIES]
