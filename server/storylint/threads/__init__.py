"""Whether the parts of a story pertain to each other: a problem and its result, a cause and its action."""

from storylint.threads.weave import Thread, main_threads, threads_of

__all__ = ["Thread", "main_threads", "threads_of"]
