"""Fuzzes our own text handling, with no model: parsing, moves, insertions, front matter edits and the spelling scan.

Each case is made from its seed alone, so `--seed N --cases 1` repeats a failure.
"""

import argparse
import itertools
import random
import re
import sys
import textwrap
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from markup_scraps import MARKUP_SCRAPS

from storylint.document import (
    Document,
    Edit,
    Fix,
    Gap,
    Syntax,
    apply_edits,
    chunks_of,
    heading_markup,
    insert_paragraph,
    move,
    move_chunks,
    parse,
    safe_fix,
    set_front_matter,
)
from storylint.document.characters import tidy
from storylint.errors import StorylintError
from storylint.spelling import misspellings, plain_mends
from storylint.story.prose import why_not_prose

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))
from markdown_strategies import SENTENCES, SOUP  # noqa: E402
from renderings import WRITERS  # noqa: E402

EXAMPLES = [path.read_text("utf-8").split("\n\n") for path in sorted(ROOT.glob("examples/*.md"))]
SCRAPS = (
    *SOUP,
    *SENTENCES,
    "\x1b[32m",
    "\x1b[0m",
    "Time\tEvent\n",
    "09:14\tIt broke.\n",
    " teh ",
    " recieve ",
    "U.S. ",
)
ENTRIES = {
    "---": (
        *("title: A", "storylint: old", "storylint:", "  profile: old", "  words: [a]", "storylint: {order: paper}"),
        *("summary: >", "  It broke. We won.", "a: &x old", "storylint: *x", "b: &y {c: 1}", "storylint: *y", "<<: *y"),
        *("# Why", "", "- a", "'storylint': |", "{a: 1}", "? storylint", "description: 'Teh end.'", "a: 2021-13-45"),
    ),
    "+++": (
        *("title = 'A'", "storylint = 'old'", "[storylint]", "profile = 'old'", "storylint.order = 'paper'", "# Why"),
        *("storylint = {order = 'paper'}", "[storylint.severity]", "[[storylint]]", "[extra]", "summary = 'Teh end.'"),
    ),
}
PROMPT = "[TODO: Say more]"
SLOWEST_SECONDS = 2
# A move may make or empty a paragraph or a list item.
_BLOCK_MARKUP = re.compile(r"</\w+>|<(?:li|[ou]l|p)\b[^<>]*>|&nbsp;")
_DRAWN = re.compile(r"\+[-=]|= +=")


def make_text(rng: random.Random, syntax: Syntax) -> str:
    """Scraps of markup, or a part of an example with scraps typed into it."""
    text, scraps = "", (*MARKUP_SCRAPS[syntax], *SENTENCES, " teh ") if syntax in MARKUP_SCRAPS else SCRAPS
    if rng.random() < 0.7:
        blocks = rng.choice(EXAMPLES)
        blocks = blocks[rng.randrange(len(blocks)) :][: rng.randint(1, 4)]
        width = rng.choice([40, 72, 10_000, 10_000])
        text = "\n\n".join("\n".join(textwrap.fill(line, width) for line in block.split("\n")) for block in blocks)
        if writers := [write for write, own in WRITERS.values() if own == syntax]:
            text = rng.choice(writers)("\n\n".join(blocks))
    for _ in range(rng.randint(0, 8) if text else rng.randint(1, 40)):
        at = rng.choice([rng.randint(0, len(text)), text.rfind("\n", 0, rng.randint(0, len(text))) + 1, len(text)])
        scrap = rng.choice(scraps) if rng.random() < 0.95 else chr(rng.randrange(rng.choice([0x250, 0x11_0000])))
        text = text[:at] + scrap + text[at + rng.choice([0, 0, 0, 1, 20]) :]
    if rng.random() < 0.3:
        fence = rng.choice([*ENTRIES])
        text = "\n".join([fence, *rng.choices(ENTRIES[fence], k=rng.randint(0, 4)), fence, text])
    return text.replace("\n", rng.choice(["\n", "\n", "\r\n"]))


def check_offsets(document: Document, _rng: random.Random) -> None:
    prose = sorted(document.sentences + document.headings, key=lambda part: part.start)
    for parts in (prose, document.sentences, document.placeholders, document.blocks):
        assert all(0 <= part.start <= part.end <= len(document.text) for part in parts), "an offset is out of range"
        # The cells of a drawn table that wrap over several lines lie across one another.
        apart = [part for part in parts if getattr(part, "kind", "") != "cell" or not _DRAWN.search(document.text)]
        assert all(one.end <= other.start for one, other in itertools.pairwise(apart)), "two parts overlap"
    for part in prose:
        span = part.source_span(0, len(part.text))
        assert part.text.encode(), "prose is empty"
        assert part.text == " ".join(part.text.split()), "prose has stray spaces"
        assert part.start <= span.start < span.end <= part.end, "words lie outside their prose"


def check_moves(document: Document, rng: random.Random) -> None:
    count = len(document.sentences)
    for _ in range(3 if count > 1 else 0):
        first, gap = rng.randrange(count), Gap(rng.randrange(count), rng.choice(["before", "after"]))
        _check_move(document, move(document, first, first + rng.choice([0, 0, 1, 2]), gap) or ())
    if chunks := len(chunks_of(document)):
        first = rng.randrange(chunks)
        _check_move(document, move_chunks(document, range(first, first + 1), rng.randint(0, chunks)) or ())


def _check_move(document: Document, edits: Sequence[Edit]) -> None:
    assert all(one.end <= other.start for one, other in itertools.pairwise(edits)), "two edits overlap"
    moved = parse(apply_edits(document.text, edits), document.syntax)
    before, after = (
        Counter(re.findall(r"[^\W\d]{2,}", _BLOCK_MARKUP.sub(" ", tidy(d.text)))) for d in (document, moved)
    )
    assert before == after, "a move changed the words"
    assert sorted(_texts(moved)) == sorted(_texts(document)), "a move changed a sentence"
    assert _values(moved) == _values(document), "a move changed the front matter"


def check_insertion(document: Document, rng: random.Random) -> None:
    text = rng.choice([PROMPT, f"{heading_markup(document, 'Results')}\n\n{PROMPT}"])
    edit = insert_paragraph(document, rng.randint(0, len(document.text)), text, before=rng.random() < 0.5)
    assert not document.text[edit.start : edit.end].strip(), "an insertion deleted text"
    fix = safe_fix(document, Fix("Add a prompt", (edit,), PROMPT))
    changed = parse(apply_edits(document.text, fix.edits if fix else ()), document.syntax)
    assert _values(changed) == _values(document), "an insertion changed the front matter"


def check_front_matter_edit(document: Document, rng: random.Random) -> None:
    value = rng.choice(["incident", "off", "C:\\my profiles\\é: 1.json"])
    try:
        edit = set_front_matter(document, "storylint", value)
    except StorylintError:
        return
    changed = parse(apply_edits(document.text, [edit]), document.syntax)
    old, new = _values(document), _values(changed)
    table = old.get("storylint")
    wanted = table | {"profile": value} if isinstance(table, dict) else value
    assert new == old | {"storylint": wanted}, "the profile does not read back, or another key changed"
    assert sorted(_texts(changed)) == sorted(_texts(document)), "setting the profile changed a sentence"


def check_spelling(document: Document, _rng: random.Random) -> None:
    why_not_prose(document.as_markdown.text, document.sentences)
    summary = document.front_matter.summary if document.front_matter else ()
    for found in misspellings([*summary, *document.headings, *document.sentences]):
        typed = document.text[found.span.start : found.span.end]
        # An escape, an entity or a reference to an attribute stands for its letters.
        is_spelt_out = not (document.twin and re.search(r"[\\&{|<]", typed))
        assert not is_spelt_out or (typed[0], typed[-1]) == (found.word[0], found.word[-1]), (
            "a misspelling is marked in the wrong place"
        )
    for sentence in document.sentences:
        assert all(sentence.text[e.start : e.end].islower() for e in plain_mends(sentence.text)), "a mend is misplaced"


def _texts(document: Document) -> list[str]:
    return [sentence.text for sentence in document.sentences]


def _values(document: Document) -> dict[str, object]:
    return dict(document.front_matter.values) if document.front_matter else {}


def fault_of(seed: int) -> str | None:
    rng = random.Random(seed)
    syntax = rng.choice(get_args(Syntax))
    text = make_text(rng, syntax)
    try:
        document = parse(text, syntax)
        for check in (check_offsets, check_moves, check_insertion, check_front_matter_edit, check_spelling):
            check(document, rng)
    except Exception as error:
        return f"{error!r} in {syntax}: {text!a}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time (default: 60)")
    parser.add_argument("--cases", type=int, help="stop sooner, after this many")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    arguments = parser.parse_args()
    cases = faults = 0
    deadline = time.process_time() + arguments.seconds
    while cases != arguments.cases and (began := time.process_time()) < deadline:
        fault = fault_of(arguments.seed + cases)
        if fault or time.process_time() - began > SLOWEST_SECONDS:
            print(f"Seed {arguments.seed + cases}: {fault or 'too slow'}", flush=True)
            faults += 1
        cases += 1
    print(f"{cases:,} cases, {faults:,} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
