"""A team's template file: its sections, and the guidance under each."""

import re
from pathlib import Path
from typing import NamedTuple

from storylint.document import Document, Heading
from storylint.profile.headings import Key, key_of, wording_of
from storylint.profile.own import MOST_CATEGORIES
from storylint.story.own.outline import section_level
from storylint.story.sections import title_of

_COMMENT_MARK = re.compile(r"<!--|-->|\{/\*|\*/\}|%%")
_NO_WORDS = re.compile(r"^ *(?:```|~~~)(?s:.*?)^ *(?:```|~~~)|^ *(?:\[[^\]\n]+\]:|\||#).*|^ *[-=]{3,} *$", re.MULTILINE)
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_MARKS = re.compile(r"^ *(?:[>*+-]+ |\d+[.)] )+(?:\[ \] )?|\[TODO[^\[\]:]*:|[\[\]<>{}*`]|\b_|_\b", re.MULTILINE)
_OPTIONAL = re.compile(
    r"^\W*optional\b|[(\[]optional[)\]]|\b(?:section is|this is) optional\b|^\W*if (?:any|applicable|relevant|needed)\b"
    r"|[(\[]if (?:any|applicable|relevant|needed)[)\]]|\b(?:delete|remove|omit|skip) (?:this )?(?:section )?if\b",
    re.IGNORECASE,
)


class Guided(NamedTuple):
    heading: str
    guidance: str
    is_optional: bool


def is_template(path: Path) -> bool:
    return "template" in re.split(r"[\W_]+", path.stem.lower())


def _guidance(document: Document, heading: Heading) -> str:
    """From the source, since much of it is written as comments and slots, which are no sentences."""
    text = _LINK.sub(r"\1", _COMMENT_MARK.sub("", document.text[heading.end : heading.section_end]))
    return " ".join(_MARKS.sub("", _NO_WORDS.sub("", text)).split()).lstrip(": ")


def template_sections(template: Document) -> list[Guided]:
    document = template.as_markdown
    headings, title = document.headings, title_of(document)
    # "# Summary" opens a template whose sections all have that level.
    is_peer = title and title.level == 1 and sum(own.level == 1 for own in headings) > 2 and not title.is_empty
    is_slot = title and any(title.start <= slot.start < title.end for slot in document.placeholders)
    names = {
        i: (h.text,) for i, h in enumerate(headings) if key_of(h.text) and (h is not title or (is_peer and not is_slot))
    }
    level, found = section_level(headings, names), dict[Key, Guided]()
    for heading in (headings[index] for index in names if headings[index].level == level):
        guidance = _guidance(document, heading)
        is_optional = bool(_OPTIONAL.search(heading.text) or _OPTIONAL.search(guidance))
        found.setdefault(key_of(heading.text), Guided(wording_of(heading.text), guidance, is_optional))
    return list(found.values())[:MOST_CATEGORIES]
