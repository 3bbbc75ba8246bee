"""What becomes of a fault of our own."""

import sys
import traceback

APOLOGY = "Storylint met a fault of its own here. Its log has the details, and none of your text."


def log_failure(error: BaseException) -> None:
    """The type and the stack only: an exception's message may quote the draft."""
    stack = "".join(traceback.format_tb(error.__traceback__))
    print(f"storylint: {type(error).__name__} in\n{stack}", file=sys.stderr, flush=True)
