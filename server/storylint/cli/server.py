"""`storylint server`."""

import argparse
import gc
from typing import NoReturn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default, and the only transport")


def run(_arguments: argparse.Namespace) -> NoReturn:
    # Start-up makes many objects and little garbage. The session turns collection on again once it is warm.
    gc.disable()
    from storylint.lsp.server import create_server
    from storylint.lsp.transport import serve

    serve(create_server())
