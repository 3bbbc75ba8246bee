"""`storylint server`."""

import argparse
import gc
import os
from typing import NoReturn

from storylint.cli import add_cache_argument
from storylint.model.switch import NO_CACHE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default, and the only transport")
    add_cache_argument(parser)


def run(arguments: argparse.Namespace) -> NoReturn:
    if not arguments.cache:
        os.environ[NO_CACHE] = "1"
    # Start-up makes many objects and little garbage. The session turns collection on again once it is warm.
    gc.disable()
    from storylint.lsp.server import create_server
    from storylint.lsp.transport import serve

    serve(create_server())
