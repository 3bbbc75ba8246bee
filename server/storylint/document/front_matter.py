"""Reads YAML or TOML front matter."""

import re
from collections.abc import Mapping
from functools import lru_cache

from storylint.document.characters import tidy
from storylint.document.placeholders import has_words, take_placeholders
from storylint.document.sentences import split
from storylint.document.types import FrontMatter, Prose
from storylint.document.visible import Visible

_MAX_CHARACTERS = 20_000
_FENCED = re.compile(
    r"\ufeff?(?P<fence>---|\+\+\+)[ \t]*(?:\r\n|\r|\n)(?P<body>.*?)(?<=[\r\n])(?:(?P=fence)|\.\.\.)[ \t]*(?![^\r\n])",
    re.DOTALL,
)
# After a blank line, `Challenge: text` is more likely prose below a rule.
_STARTS_WITH_KEY = re.compile(r"(?:#.*\n)*+[\w\"'-][\w\"' -]{0,40}:(?!\S)|(?:\s|#.*)*+[a-z][\w-]*:|\s*\Z")
_LOWER_CASE_KEY = re.compile(r"^[a-z][\w-]*:", re.MULTILINE)


def fenced(text: str) -> re.Match[str] | None:
    """The `fence` and `body` of what may be front matter."""
    return _FENCED.match(text)


def _load(body: str, fence: str) -> object:
    if len(body) > _MAX_CHARACTERS:
        raise ValueError(f"it is longer than {_MAX_CHARACTERS:,} characters")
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
    words = words.cut(len(words.text) - len(words.text.lstrip()), len(words.text.rstrip()))
    sentences = (words.cut(start, end) for start, end in split(words.mask))
    return tuple(s.prose(s.starts[0], s.ends[-1]) for s in sentences if has_words(s.mask, besides_leftovers=True))


@lru_cache(maxsize=16)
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
    found = fenced(text)
    return _read(found[0], re.sub(r"\r\n?", "\n", found["body"]), found["fence"]) if found else None
