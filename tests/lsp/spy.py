"""The real server with the real model, which tests can watch and hold up through the folder `$SPY`.

Each sentence that reaches the model is added to `read`. One that holds "stall" waits while `stall` exists, and one
that holds "detonate" raises an exception that quotes it. Any use of the network is added to `network`.
The request `spy/futures` counts the futures that pygls holds, `spy/alive` counts what is left of drafts, and
`spy/shared` counts the tables of the memory that outlasts every draft.
"""

import gc
import os
import sys
import time
from collections import Counter
from pathlib import Path

from storylint import memory
from storylint.cli import main
from storylint.lsp import transport
from storylint.model import encoder

FOLDER = Path(os.environ["SPY"])
OF_A_DRAFT = ("Analysis", "Document", "Label", "Statement")
SHARED = memory.in_use()
read, serve = encoder.Model.read, transport.serve


def note(name, line):
    with (FOLDER / name).open("a", encoding="utf-8", errors="replace") as file:
        file.write(f"{line}\n")


def watched_read(model, text, *how, **named):
    note("read", text)
    while "stall" in text and (FOLDER / "stall").exists():
        time.sleep(0.01)
    if "detonate" in text:
        raise ValueError(text)
    return read(model, text, *how, **named)


def alive():
    gc.collect()
    return dict(Counter(name for held in gc.get_objects() if (name := type(held).__name__) in OF_A_DRAFT))


def watched_serve(server):
    server.feature("spy/futures")(lambda _params: len(server.protocol._request_futures))
    server.feature("spy/alive")(lambda _params: alive())
    server.feature("spy/shared")(lambda _params: len(SHARED._newer) + len(SHARED._older))
    serve(server)


def audit(event, _arguments):
    # asyncio wakes its loop through a socket pair, whose ends are made but, on POSIX, never bound or connected.
    if event.startswith("socket.") and event != "socket.__new__":
        note("network", event)


encoder.Model.read = watched_read
# So that a text can outgrow the cache without taking a minute to read.
encoder.RECENT_SENTENCES = 200
transport.serve = watched_serve
sys.addaudithook(audit)
# Unless a test asks for it, the disk cache must not hide a call to the model.
main(sys.argv[1:] or ["server", "--no-cache"])
