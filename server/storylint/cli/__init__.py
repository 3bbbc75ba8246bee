"""The command line. Each command is a module with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module

from storylint import __version__
from storylint.cli.output import reader_has_gone, warn
from storylint.errors import StorylintError
from storylint.model.switch import disk_cache

COMMANDS = {
    "check": "report on drafts",
    "fix": "make the fixes that have one right answer",
    "comment": "write a copy of a Word file with each finding as a comment",
    "server": "run the language server on standard input and output",
    "profile": "learn a profile from finished stories, or edit or show one",
    "rank": "order a library of stories by their scores",
    "compare": "test whether final versions score better than initial ones",
    "coverage": "measure how well summaries keep the facts of their sources",
}
ERROR, INTERRUPTED = 2, 130


def add_cache_argument(parser: argparse.ArgumentParser) -> None:
    words = "neither use nor keep the model's readings in your cache folder"
    parser.add_argument("--no-cache", dest="cache", action="store_false", help=words)


def _run(arguments: argparse.Namespace) -> int:
    # The server has no --model, and chooses its own moments for the disk.
    with disk_cache() if "model" in arguments and arguments.cache else nullcontext():
        return int(arguments.run(arguments))


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="storylint", description="Coaches case studies and incident reports.")
    parser.add_argument("--version", action="version", version=f"storylint {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        # Only the command that is asked for pays for its imports.
        if name in argv[:1]:
            module = import_module(f"storylint.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    # Our matrices are tiny, and numpy's own threads would only compete with the model's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A check makes many objects and hardly a cycle.
    gc.set_threshold(50_000)
    # Windows would write to a pipe or a file in its local code page, and make CR CR LF of a draft's CR LF.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    try:
        code = _run(_parser(argv).parse_args(argv))
        # Here, so that a failure to write a short report is handled as that of a long one is.
        sys.stdout.flush()
        return code
    except StorylintError as error:
        warn(str(error))
        return ERROR
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if reader_has_gone(error):
            # This stops Python complaining again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            warn(f"{error.filename or 'The output'} cannot be used ({error.strerror}). Check its path and its disk.")
        return ERROR
