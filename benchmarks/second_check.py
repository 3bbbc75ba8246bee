"""How much quicker `storylint check` is on a library the second time, start-up included, and with the same report."""

import argparse
import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from processes import STORYLINT, Run, run

from storylint.library.find import find_drafts
from storylint.model.switch import NO_CACHE


def _row(drafts: list[Path], report_format: str, repeats: int) -> str:
    with TemporaryDirectory() as scratch:
        (library := Path(scratch, "library")).mkdir()
        for number, draft in enumerate(drafts):
            shutil.copyfile(draft, library / f"{number}-{draft.name}")
        cache = Path(scratch, "cache")

        def check() -> Run:
            arguments = ("check", library, "--format", report_format, "--fail-on", "never")
            return run(*STORYLINT, *arguments, variables={"XDG_CACHE_HOME": str(cache), NO_CACHE: ""})

        first, later = check(), [check() for _ in range(repeats)]
        size = sum(file.stat().st_size for file in cache.rglob("*.sqlite"))
    if any(again.output != first.output for again in later):
        sys.exit("The reports differ.")
    clock = first.seconds, median(again.seconds for again in later)
    cpu = first.cpu_seconds, median(again.cpu_seconds for again in later)
    cells = (f"{cold:.1f} s | {warm:.2f} s | {cold / warm:.1f}" for cold, warm in (clock, cpu))
    return f"| {len(drafts)} | {' | '.join(cells)} | {size / 1e6:.1f} MB |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="a folder of drafts; they should share few sentences")
    parser.add_argument("--sizes", type=int, nargs="+", default=[50, 200], help="how many of them to check")
    parser.add_argument("--format", default="text", help="of the report")
    parser.add_argument("--repeats", type=int, default=3, help="of the second check, whose median is given")
    arguments = parser.parse_args()
    drafts = find_drafts(arguments.library)
    if not all(0 < size <= len(drafts) for size in arguments.sizes) or arguments.repeats < 1:
        parser.error(f"give --sizes from 1 to the {len(drafts)} drafts in {arguments.library}, and --repeats from 1")
    print(
        "| drafts | first | second | ratio | first, CPU | second, CPU | ratio | cache |", "| --- " * 8 + "|", sep="\n"
    )
    for size in arguments.sizes:
        spread = [drafts[number * len(drafts) // size] for number in range(size)]
        print(_row(spread, arguments.format, arguments.repeats), flush=True)


if __name__ == "__main__":
    main()
