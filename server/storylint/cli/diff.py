"""A change to a file, as `git apply` and `patch -p1` take it."""

import re
import sys
from difflib import unified_diff

from storylint.cli.output import printable
from storylint.cli.places import repository_path

# Those tools end a line only at a line feed.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def print_diff(path: str, before: str, after: str) -> None:
    name = printable(repository_path(path).as_posix().lstrip("/"))
    # A tab shows where a name with spaces ends.
    old, new = (f"{side}/{name}" + "\t" * (" " in name) for side in "ab")
    for line in unified_diff(_LINE.findall(before), _LINE.findall(after), old, new):
        if sys.stdout.isatty():
            print(printable(line).rstrip())
        else:
            # As bytes, so that a name that is not UTF-8 stays as it is.
            ended = line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
            sys.stdout.buffer.write(ended.encode(errors="surrogateescape"))
    sys.stdout.flush()
