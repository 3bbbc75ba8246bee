"""One self-contained page."""

import sys
from collections.abc import Iterable

from storylint.cli.drafts import Outcome
from storylint.views.page import Failure, stream_page


def _in_ascii(markup: str) -> str:
    return markup.encode("ascii", "xmlcharrefreplace").decode()


def write(outcomes: Iterable[Outcome]) -> None:
    page = stream_page(each.report or Failure(each.path, each.error or "") for each in outcomes)
    # `>` in Windows PowerShell reads a program's output in the console's code page, which only ASCII survives.
    sys.stdout.writelines(map(_in_ascii, page) if sys.platform == "win32" else page)
    print()
