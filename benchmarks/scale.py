"""Each rule's CPU time and peak memory on a draft that is crowded with what it looks for, and on ten times as much."""

import argparse
import gc
import os
import re
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

# As on the command line. Idle threads would spin, and count as CPU time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from crowded_drafts import figures, incident, story, table, times

from storylint import check_text, disk_cache
from storylint.document import parse
from storylint.memory import Memory
from storylint.model.encoder import load_model
from storylint.rules import DECLARED
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis
from storylint.story.labelling import label_all

Writer = Callable[[int, Random], str]
_VARIED = re.compile(r"\d|[A-Z](?=[A-Z]{0,2}\b)")


def _writers(rule: Rule) -> list[Writer]:
    if rule.name in ("figures/arithmetic", "figures/conflict"):
        return [figures, table]
    return [times if rule.family == "time" else incident if rule.suits == "repair" else story]


def _analysis(write: Writer, size: int) -> Analysis:
    """Sentences that differ only in digits and short forms share a reading, since the model is not what is measured."""
    blank = check_text("", profile="incident" if write in (incident, times) else "case-study").analysis
    assert blank
    document, model, first = parse(write(size, Random(size)), "markdown"), load_model(None), dict[str, str]()
    texts = [sentence.text for sentence in document.sentences]
    with disk_cache():
        alike = model.read_all([first.setdefault(_VARIED.sub("#", text), text) for text in texts])
    readings = [replace(reading, text=text) for reading, text in zip(alike, texts, strict=True)]
    return replace(blank, document=document, labels=label_all(document, readings, model, blank.profile, blank.settings))


def _cold(analysis: Analysis) -> Analysis:
    """With nothing worked out, so that a rule pays for all the shared work that it asks for."""
    (memory := Memory()).use()
    memory.make_room(len(analysis.document.text))
    gc.collect()
    return replace(analysis, document=replace(analysis.document))


def _timed(rule: Rule, analysis: Analysis) -> tuple[float, int]:
    """In milliseconds, and the number of findings."""
    analysis, began = _cold(analysis), time.process_time()
    found = len(list(rule(analysis)))
    return 1000 * (time.process_time() - began), found


def _peak(rule: Rule, analysis: Analysis) -> float:
    """In megabytes. Tracing slows the work, so this is a run of its own."""
    analysis = _cold(analysis)
    tracemalloc.start()
    list(rule(analysis))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _rows(write: Writer, rules: list[Rule], size: int, has_memory: bool) -> Iterator[list[str]]:
    drafts = _analysis(write, size), _analysis(write, 10 * size)
    for rule in rules:
        # What a process loads only once, such as the dictionary.
        _timed(rule, drafts[0])
        (few, found), (many, more) = (_timed(rule, draft) for draft in drafts)
        row = [f"`{rule.name}`", write.__name__, f"{found}, {more}", f"{few:.1f}", f"{many:.1f}", f"{many / few:.0f}"]
        if has_memory:
            small, large = (_peak(rule, draft) for draft in drafts)
            row += [f"{small:.2f}", f"{large:.2f}", f"{large / small:.0f}"]
        yield row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100, help="the usual size, in sentences; from 20 to 1900")
    parser.add_argument("--rule", action="append", choices=sorted(DECLARED), metavar="NAME", help="default: all")
    parser.add_argument("--no-memory", dest="memory", action="store_false", help="only the time, which is quicker")
    arguments = parser.parse_args()
    if not 20 <= (size := arguments.size) <= 1900:
        parser.error("--size must be from 20 to 1900, since ten times it must be a draft that Storylint checks")
    # As on the command line.
    gc.set_threshold(50_000)
    header = ["rule", "draft", "findings"]
    for unit in ("ms", "MB") if arguments.memory else ("ms",):
        header += [f"{unit}, {size:,}", f"{unit}, {10 * size:,}", "ratio"]
    print(f"| {' | '.join(header)} |", "| --- " * len(header) + "|", sep="\n")
    rules = [DECLARED[name] for name in sorted(arguments.rule or DECLARED)]
    for write in (figures, table, times, story, incident):
        if own := [rule for rule in rules if write in _writers(rule)]:
            for row in _rows(write, own, size, arguments.memory):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
