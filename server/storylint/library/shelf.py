"""The finished documents that a profile is learned from, and those that are left out, each with its reason."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median

from storylint.document import Document, parse, read_draft
from storylint.errors import StorylintError
from storylint.library.genre.copies import Originals
from storylint.library.journal import Journal
from storylint.library.terms import MIN_DOCUMENTS
from storylint.model.fitted import Fitted
from storylint.ordering.promises import expected
from storylint.profile.guide import GENRES, load_guide
from storylint.profile.headings import wording_of
from storylint.profile.storage import BUNDLED_NAMES, load_profile
from storylint.settings.resolve import Context, resolve_settings
from storylint.story.genre import SAMPLE_SENTENCES, choose_profile, signs
from storylint.story.prose import why_not_prose
from storylint.story.sections import heading_role
from storylint.story.settings import AUTO, OFF
from storylint.story.stage import BRIEF_LENGTH

# Called with what is being done, and how many of how many stories it has been done to.
Progress = Callable[[str, int, int], None]
# A new genre may be one of very short documents.
_FEWEST_SENTENCES = 2
_NEITHER = "neither a case study nor an incident report"
# In a folder of stories, fewer than this share read as none, and more than this share of sentences tell of the past.
_STRANGE, _EVENTFUL = 0.25, 0.08
# And more than this share of the headings that they have in common are a story's or a report's.
_AT_HOME = 1 / 3


def parse_file(path: Path) -> Document:
    draft = read_draft(path)
    try:
        return parse(draft.text, draft.syntax)
    except StorylintError as error:
        raise StorylintError(f"{path}: {error}") from error


def _setting(path: Path, document: Document) -> str:
    """Its profile, by the settings where it lies. A fault in those is for `check` to report."""
    with suppress(StorylintError):
        return resolve_settings(document, Context(str(path), path.resolve(), trusted=False)).profile
    return AUTO


def _are_foreign(headings: Sequence[str]) -> bool:
    """Whether most of these headings, summaries and the like apart, are at home in no bundled genre."""
    profiles = [load_profile(load_guide(genre).profile) for genre in GENRES]
    told = [heading for heading in headings if heading_role(heading) in ("body", "timeline")]
    known = max(sum(heading_role(own) != "body" or bool(expected(own, one)) for own in told) for one in profiles)
    return len(told) > 2 and known <= _AT_HOME * len(told)


class Shelf:
    def __init__(self, paths: Sequence[Path], is_new_genre: bool, progress: Progress) -> None:
        self.paths, self._progress = paths, progress
        self._fewest, self._called = (_FEWEST_SENTENCES, "document") if is_new_genre else (BRIEF_LENGTH, "story")
        self._originals = Originals() if is_new_genre else None
        self.skipped: dict[Path, str] = {}
        # The profile that each one's settings give it, found on the first pass.
        self._settings: dict[Path, str] = {}
        # What the user should hear of those that were left out, or that seem out of place.
        self.notes: list[str] = []

    def _read(self, path: Path) -> Document:
        document = parse_file(path)
        if path not in self._settings:
            self._settings[path] = _setting(path, document)
        if self._settings[path] == OFF:
            raise StorylintError(f"{path}: checking is off for it, so it is not learned from.")
        if reason := why_not_prose(document.as_markdown.text, document.sentences):
            raise StorylintError(f"{path}: {reason}")
        if len(document.sentences) < self._fewest:
            raise StorylintError(
                f"{path}: has fewer than {self._fewest} sentences, too few for a finished {self._called}."
            )
        if self._originals and (source := self._originals.source_of(path, document)):
            raise StorylintError(f"{path}: is a copy or a version of {source.name}, so the two count as one.")
        return document

    def each(self, stage: str, most: int | None = None) -> Iterator[tuple[Path, Document]]:
        """All of them, or at most so many, evenly spaced. One is in memory at a time."""
        paths = [path for path in self.paths if path not in self.skipped]
        paths = paths[:: -(-len(paths) // most)] if most and paths else paths
        for done, path in enumerate(paths, 1):
            try:
                yield path, self._read(path)
            except StorylintError as error:
                self.skipped[path] = str(error)
            self._progress(stage, done, len(paths))
        if len(self.skipped) == len(self.paths):
            raise StorylintError(f"There is no {self._called} to learn from. {next(iter(self.skipped.values()))}")

    def genres(self, journal: Journal, fitted: Fitted) -> dict[Path, str | None]:
        """What each reads as, unless its settings name a bundled profile."""
        found, pasts, headings = {}, [], Counter[str]()
        for path, document in self.each("Choosing the genre"):
            name: str | None = self._settings[path]
            if name not in BUNDLED_NAMES:
                readings = journal.read_all([sentence.text for sentence in document.sentences[:SAMPLE_SENTENCES]])
                name = choose_profile(document, readings, fitted).profile
                pasts.append(signs(document, readings, fitted.manifest)["past"])
                headings.update({wording_of(heading.text).lower() for heading in document.headings})
            found[path] = load_profile(name).genre if name else None
        # One document may pass for a story, but not a whole folder that tells of no events or has other sections.
        shared = [heading for heading, uses in headings.items() if uses >= max(len(found) / 2, MIN_DOCUMENTS)]
        is_other = 2 * len(pasts) > len(found) and (median(pasts) < _EVENTFUL or _are_foreign(shared))
        return dict.fromkeys(found) if is_other else found

    def keep_one_genre(self, genres: dict[Path, str | None]) -> str:
        """The commonest."""
        counts = Counter(genres.values())
        genre = counts.most_common(1)[0][0]
        if genre is None or counts[None] >= max(_STRANGE * len(genres), 2):
            raise StorylintError(
                f"{counts[None]} of these {len(genres)} documents read as {_NEITHER}. Add `--genre new` to learn "
                f"them as a genre of your own, or say which they are: {' or '.join(GENRES)}."
            )
        for path, other in genres.items():
            if other != genre:
                self.skipped[path] = f"{path}: reads as {f'of the {other} genre' if other else _NEITHER}."
        if others := len(genres) - counts[genre]:
            self.notes.append(
                f"Left out {others} of another genre than {genre}. Give `--genre` to learn from them all."
            )
        return genre

    def mention_others(self, genres: dict[Path, str | None], genre: str) -> None:
        if others := [path.name for path, other in genres.items() if other != genre]:
            self.notes.append(
                f"{len(others)} of the {len(genres)} read as of another genre than {genre}, such as {others[0]}. "
                "They were learned from too."
            )
