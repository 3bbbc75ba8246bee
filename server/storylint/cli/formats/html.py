"""One self-contained page."""

import sys
from collections.abc import Iterable

from storylint.cli.drafts import Outcome
from storylint.views.page import Failure, stream_page


def write(outcomes: Iterable[Outcome]) -> None:
    page = stream_page(each.report or Failure(each.path, each.error or "") for each in outcomes)
    # In ASCII, since `>` in Windows PowerShell reads a program's output in the console's code page.
    sys.stdout.writelines(part.encode("ascii", "xmlcharrefreplace").decode() for part in page)
    print()
