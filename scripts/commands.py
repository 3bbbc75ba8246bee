"""The command line of dev.py."""

import argparse
import sys

from scripts.checks import set_up_for_tests, test
from scripts.demo import try_it
from scripts.offline import pack_offline
from scripts.pins import check_wheels, lock
from scripts.platforms import TARGETS, this_target
from scripts.set_up import set_up_python, set_up_uv
from scripts.shell import PYTHON, DevError, run
from scripts.vsix import package
from scripts.wine import passes_under_wine


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="dev.py", description="Try, test and package Storylint.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("try", help="set up, report on an example draft, and open it in VS Code")
    testing = commands.add_parser("test", help="set up, and run the linters, the type checks and the tests")
    testing.add_argument("--editor", action="store_true", help="also test in code-server and Neovim")
    testing.add_argument("--windows", action="store_true", help="also test paths, files and the server under Wine")
    commands.add_parser("set-up", help="only install the libraries that the tests need")
    windows = commands.add_parser("windows", help="run the Python tests on Windows' Python, under Wine")
    windows.add_argument("pytest", nargs="*", metavar="ARGUMENT", help="for pytest, after --; default: every test")
    packing = commands.add_parser("package", help="write the VS Code extension to dist/")
    packing.add_argument("--target", choices=[*TARGETS, "all"], help="default: this machine")
    packing.add_argument("--offline", action="store_true", help="write a folder for a computer with no network")
    locking = commands.add_parser("lock", help="pin the dependencies of pyproject.toml in requirements/")
    locking.add_argument("--upgrade", action="store_true", help="take the newest versions")
    commands.add_parser("wheels", help="check that every pin has a wheel for every platform and Python")
    commands.add_parser("rules", help="write the rules page and the schema from the rules' declarations")
    return parser


def main() -> int:
    arguments = _parser().parse_args()
    try:
        match arguments.command:
            case "try":
                try_it()
            case "test":
                test(arguments.editor, arguments.windows)
            case "set-up":
                set_up_for_tests()
            case "windows":
                return int(not passes_under_wine(arguments.pytest))
            case "package":
                pack = pack_offline if arguments.offline else package
                pack(TARGETS if arguments.target == "all" else [arguments.target or this_target()])
            case "rules":
                set_up_python(for_tests=False)
                run(PYTHON, "-m", "scripts.reference")
            case "lock":
                set_up_uv()
                lock(arguments.upgrade)
                check_wheels()
            case "wheels":
                set_up_uv()
                check_wheels()
    except DevError as error:
        print(f"dev.py: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
