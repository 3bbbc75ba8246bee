"""Reads YAML or TOML front matter."""

import re
from collections.abc import Mapping
from typing import Any

from storylint.document.characters import tidy
from storylint.document.habits import NEWLINE, newline_of
from storylint.document.placeholders import has_words, take_placeholders
from storylint.document.sentences import split
from storylint.document.types import Document, Edit, FrontMatter, Prose
from storylint.document.visible import Visible
from storylint.errors import StorylintError
from storylint.memory import remembered

_MAX_CHARACTERS = 20_000
_FENCED = re.compile(
    r"\ufeff?(?P<fence>---|\+\+\+)[ \t]*(?:\r\n|\r|\n)(?P<body>.*?)(?<=[\r\n])(?:(?P=fence)|\.\.\.)[ \t]*(?![^\r\n])",
    re.DOTALL,
)
# After a blank line, `Challenge: text` is more likely prose below a rule.
_STARTS_WITH_KEY = re.compile(r"(?:#.*\n)*+[\w\"'-][\w\"' -]{0,40}:(?!\S)|(?:\s|#.*)*+[a-z][\w-]*:|\s*\Z")
_LOWER_CASE_KEY = re.compile(r"^[a-z][\w-]*:", re.MULTILINE)


def _load(body: str, fence: str) -> object:
    if len(body) > _MAX_CHARACTERS:
        raise ValueError(f"it is longer than the limit of {_MAX_CHARACTERS:,} characters")
    if fence == "+++":
        import tomllib

        return tomllib.loads(body)
    from storylint.document.yaml_values import load

    return load(body)


def _summary(source: str, values: Mapping[str, object]) -> tuple[Prose, ...]:
    key = next((key for key in values if key.lower() in ("summary", "description") and values[key]), "")
    value, source = values.get(key), tidy(source)
    found = re.search(rf"^[\"']?{re.escape(key)}[\"']? *[:=]", source, re.MULTILINE)
    if not isinstance(value, str) or not found:
        return ()
    # Quoting and folding change only what lies between the words, so each can be looked for in turn.
    parts, done = [], found.end()
    for word in re.findall(r"\w+|\S|\s+", tidy(value).strip()):
        at = -1 if word.isspace() else source.find(word, done, done + len(word) + 80)
        start, done = (done, done) if at < 0 else (at, at + len(word))
        parts.append(Visible.of(" " if word.isspace() else word, start, done))
    words = take_placeholders(Visible.join(parts).normalised())[0].on_one_line()
    sentences = (words.cut(start, end) for start, end in split(words.mask))
    return tuple(s.prose(s.starts[0], s.ends[-1]) for s in sentences if has_words(s.mask, besides_leftovers=True))


@remembered
def _read(source: str, body: str, fence: str) -> FrontMatter | None:
    if fence == "---" and not _STARTS_WITH_KEY.match(body):
        return None
    start = int(source.startswith("\ufeff"))
    try:
        loaded = _load(body, fence) or {}
        if not isinstance(loaded, dict):
            raise ValueError("it is not a list of keys and values")
    except (ValueError, RecursionError) as error:
        if fence == "---" and "\n\n" in body.strip() and not _LOWER_CASE_KEY.search(body):
            return None
        reason = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
        return FrontMatter(start, len(source), {}, reason, ())
    values = {str(key): value for key, value in loaded.items()}
    return FrontMatter(start, len(source), values, None, _summary(source, values))


def read_front_matter(text: str) -> FrontMatter | None:
    found = _FENCED.match(text)
    return _read(found[0], NEWLINE.sub("\n", found["body"]), found["fence"]) if found else None


def body_start(text: str, front_matter: FrontMatter | None) -> int:
    return front_matter.end if front_matter else int(text.startswith("\ufeff"))


def set_front_matter(document: Document, key: str, value: str) -> Edit:
    """Sets a top-level key or, where that is a table, its `profile`. The rest stays as typed."""
    text, front_matter = document.text, document.front_matter
    if front_matter and front_matter.error:
        raise StorylintError(f"The front matter cannot be read: {front_matter.error}. Correct it and try again.")
    values = dict(front_matter.values) if front_matter else {}
    table = values.get(key)
    path, wanted = ((key, "profile"), table | {"profile": value}) if isinstance(table, dict) else ((key,), value)
    edit = _with_value(text, _FENCED.match(text) if front_matter else None, path, value)
    changed = read_front_matter(text[: edit.start] + edit.text + text[edit.end :])
    # YAML has more ways to write an entry than are worth knowing how to change.
    if not changed or changed.values.keys() != {*values, key} or changed.values[key] != wanted:
        raise StorylintError(f"This front matter cannot be changed safely. Set '{key}' to '{value}' in it yourself.")
    return edit


def _with_value(text: str, found: re.Match[str] | None, path: tuple[str, ...], value: str) -> Edit:
    newline = newline_of(text)
    if found and found["fence"] == "+++":
        return Edit(*found.span("body"), _toml_with_value(found["body"], path, value).replace("\n", newline))
    from storylint.document.yaml_values import with_value

    if found:
        return Edit(*found.span("body"), with_value(found["body"], path, value, newline))
    at = int(text.startswith("\ufeff"))
    gap = "" if text[at : at + 1] in "\r\n" else newline
    return Edit(at, at, f"---{newline}{with_value('', path, value, newline)}---{newline}{gap}")


def _toml_with_value(body: str, path: tuple[str, ...], value: str) -> str:
    import tomlkit

    values = tomlkit.parse(NEWLINE.sub("\n", body))
    table: Any = values[path[0]] if len(path) > 1 else values
    table[path[-1]] = value
    return values.as_string()
