"""Ends the server when its editor has gone."""

import os
import sys
import threading
import time
from contextlib import suppress

POLL_SECONDS = 2


def _exit_after(process_id: int) -> None:
    """Returns if the process is not visible from the start, as when the editor is outside our container."""
    with suppress(OSError, OverflowError):
        if sys.platform == "win32":
            import _winapi

            _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process_id), _winapi.INFINITE)
        else:
            os.kill(process_id, 0)
            with suppress(OSError):
                while True:
                    time.sleep(POLL_SECONDS)
                    os.kill(process_id, 0)
        os._exit(1)


def exit_with(process_id: int) -> None:
    """Standard input usually closes first, but not while a child of the editor still holds the pipe."""
    threading.Thread(target=_exit_after, args=(process_id,), name="editor", daemon=True).start()
