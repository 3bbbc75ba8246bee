"""Sets a field, which is what a format has in place of front matter."""

from storylint.document.edits import apply_edits
from storylint.document.front_matter import read_front_matter, set_front_matter
from storylint.document.habits import newline_of
from storylint.document.parser import parse
from storylint.document.readers import page_of, reader_of
from storylint.document.readers.tree import stripped
from storylint.document.types import Document, Edit
from storylint.errors import StorylintError


def _edit(document: Document, key: str, value: str) -> Edit | None:
    page, reader = page_of(document.text, document.syntax), reader_of(document.syntax)
    if key in page.fields:
        old = stripped(page.fields[key])
        is_plain = old.text and not old.text.startswith("{")
        return (
            Edit(old.starts[0], old.ends[-1], value if reader.has_lines else reader.escape(value)) if is_plain else None
        )
    return Edit(page.head, page.head, reader.field(key, value).replace("\n", newline_of(document.text)))


def set_field(document: Document, key: str, value: str) -> Edit:
    """In front matter, where the draft has some and no field of that name."""
    fenced = read_front_matter(document.text)
    if fenced and (key in fenced.values or key not in page_of(document.text, document.syntax).fields):
        return set_front_matter(parse(document.text[: fenced.end], "markdown"), key, value)
    if edit := _edit(document, key, value):
        after = parse(apply_edits(document.text, [edit]), document.syntax)
        is_same = [own.text for own in after.sentences] == [own.text for own in document.sentences]
        if is_same and after.front_matter and after.front_matter.values.get(key) == value:
            return edit
    raise StorylintError(
        f"This draft's '{key}' setting cannot be changed safely. Set its profile to '{value}' yourself."
    )
