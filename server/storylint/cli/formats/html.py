"""One self-contained page."""

import sys
from collections.abc import Iterable

from storylint.cli.drafts import Outcome
from storylint.views.page import Failure, stream_page


def write(outcomes: Iterable[Outcome]) -> None:
    sys.stdout.writelines(stream_page(each.report or Failure(each.path, each.error or "") for each in outcomes))
    print()
