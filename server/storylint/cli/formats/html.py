"""One self-contained page."""

import sys
from collections.abc import Iterable

from storylint.cli.drafts import Outcome
from storylint.views.page import stream_page


def write(outcomes: Iterable[Outcome]) -> None:
    sys.stdout.writelines(stream_page(outcome.report for outcome in outcomes if outcome.report))
    print()
