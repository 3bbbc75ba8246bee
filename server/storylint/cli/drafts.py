"""Checks the drafts that a command is given, one at a time, so that memory stays flat."""

import argparse
import glob
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from storylint.checker import Report, check_file, check_text, skipped_plan
from storylint.cli import add_cache_argument
from storylint.cli.output import warn
from storylint.document import decode_draft
from storylint.document.files import is_word_file
from storylint.document.limits import MAX_TEXT_BYTES
from storylint.errors import StorylintError
from storylint.files import CHECK_NAME
from storylint.library.find import candidates, find_drafts
from storylint.model.encoder import load_model
from storylint.profile.storage import BUNDLED_NAMES, load_profile
from storylint.rules.finding import Finding
from storylint.settings.layer import Layer, read_layer
from storylint.settings.resolve import Context
from storylint.story.settings import AUTO, OFF

STDIN, STDIN_NAME = "-", "<stdin>"
_ALL_OFF = "Every file in this folder is boilerplate, excluded or turned off."


@dataclass(frozen=True)
class Outcome:
    path: str
    # Exactly one of these is set.
    report: Report | None = None
    error: str | None = None

    @property
    def status(self) -> Literal["checked", "skipped", "error"]:
        return "error" if self.report is None else "checked" if self.report.analysis else "skipped"

    @property
    def reason(self) -> str | None:
        return self.report.reason if self.report else self.error

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.report.findings if self.report else ()

    @property
    def is_extracted(self) -> bool:
        """Whether offsets are into text made from the file, and not into the file."""
        return is_word_file(self.path)


def add_model_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="FOLDER", help="a model to use in place of the bundled one")
    add_cache_argument(parser)


def add_setting_arguments(parser: argparse.ArgumentParser) -> None:
    names = ", ".join((AUTO, *BUNDLED_NAMES))
    parser.add_argument("--profile", metavar="NAME|FILE", help=f"{names} or a profile file")
    add_model_argument(parser)


def read_flags(profile: str | None, model: str | None) -> Layer:
    """What the flags name is loaded here, so that a fault in it stops the command before any file is read."""
    flags = read_layer({"profile": profile, "model": model}, "--profile", None)
    if flags.profile and flags.profile not in (AUTO, OFF):
        load_profile(flags.profile)
    if flags.model:
        load_model(Path(flags.model)).open()
    return flags


class Checker:
    """Says each error and notice once on standard error, however many files share it."""

    def __init__(self) -> None:
        self._said: set[str] = set()
        self.has_failed = False

    def _say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            warn(message)

    def failure(self, path: str, error: Exception) -> Outcome:
        """Whatever went wrong costs only this file."""
        self.has_failed = True
        self._say(message := _explained(path, error))
        return Outcome(path, error=message)

    def check(self, path: str, flags: Layer) -> Outcome:
        try:
            report = _check_stdin(flags) if path == STDIN else check_file(Path(path), Context(path, flags=flags))
        except Exception as error:
            return self.failure(path, error)
        for notice in report.notices:
            self._say(notice)
        return Outcome(path, report)

    def check_all(self, paths: Iterable[str], flags: Layer) -> Iterator[Outcome]:
        """A folder stands for the drafts in it, which are named with `/` so that a report is the same anywhere."""
        for path in dict.fromkeys(path for pattern in paths for path in _expanded(pattern)):
            # `Path.is_dir` raises on a path that is forbidden or too long, which reading it reports better.
            if path == STDIN or not os.path.isdir(path):  # noqa: PTH112
                yield self.check(path, flags)
            elif drafts := find_drafts(Path(path)):
                yield from (self.check(file.as_posix(), flags) for file in drafts)
            elif any(candidates(Path(path))):
                yield Outcome(path, Report(skipped_plan(Context(path), _ALL_OFF)))
            else:
                yield self.failure(path, _no_drafts(path))


def _explained(path: str, error: Exception) -> str:
    if isinstance(error, StorylintError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename or path}: cannot be read ({error.strerror}). {CHECK_NAME}"
    # An exception's message may quote the draft.
    return f"{path}: Storylint met a fault of its own here ({type(error).__name__}). Please report this."


def _no_drafts(folder: object) -> StorylintError:
    return StorylintError(f"{folder}: holds no draft to check. Give a folder of Markdown, Word or other drafts.")


def _expanded(path: str) -> list[str]:
    """Windows' shells leave wildcards to the program."""
    is_pattern = ("*" in path or "?" in path) and not os.path.lexists(path)
    found = glob.glob(path.replace("[", "[[]"), recursive=True) if is_pattern else []  # noqa: PTH207
    return sorted(name.replace(os.sep, "/") for name in found) or [path]


def drafts_in(folder: Path) -> list[Path]:
    if drafts := find_drafts(folder):
        return drafts
    raise _no_drafts(folder)


def _check_stdin(flags: Layer) -> Report:
    draft = decode_draft(sys.stdin.buffer.read(MAX_TEXT_BYTES + 1), STDIN_NAME)
    return check_text(draft.text, draft.syntax, Context(STDIN_NAME, workspace=Path.cwd(), flags=flags))
