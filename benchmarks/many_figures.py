"""The time that the rules on figures and times take, as a table, a text or a timeline grows. The model is left out."""

import random
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from storylint import check_text
from storylint.document import parse
from storylint.rules import DECLARED

SIZES = (500, 5000)


def table(figures: int, rng: random.Random) -> str:
    """One row in fifty is wrong."""
    rows = ["| Depot | Before | After | Change |", "| --- | --- | --- | --- |"]
    for number in range(figures // 3):
        old, new = rng.randint(500, 9000), rng.randint(100, 499)
        fall = 100 * (old - new) / old / (2 if number % 50 == 0 else 1)
        rows.append(f"| Depot {number} | £{old:,} | £{new:,} | down {fall:.0f}% |")
    return "\n".join(rows)


def prose(figures: int, rng: random.Random) -> str:
    paragraphs = []
    for _ in range(figures // 5):
        whole, part = rng.randint(500, 9000), rng.randint(100, 499)
        paragraphs.append(
            f"Of the {whole:,} parcels, {part} were late ({part / whole:.0%}). "
            f"All {whole:,} parcels arrived, and complaints fell by {rng.randint(5, 95)}%."
        )
    return "\n\n".join(paragraphs)


def timeline(figures: int, rng: random.Random) -> str:
    times = (datetime(2025, 3, 4) + timedelta(minutes=7 * number) for number in range(figures // 2))
    return "\n".join(f"- {at:%Y-%m-%d %H:%M} Writes fail for {rng.randint(2, 90)} minutes." for at in times)


def seconds(write: Callable[[int, random.Random], str], figures: int) -> tuple[float, int]:
    """From the text to the findings, with no sentence cached; and how many there are."""
    analysis = check_text("Late orders fell.", profile="case-study").analysis
    assert analysis
    text = write(figures, random.Random(figures))
    began = time.process_time()
    document = parse(text, "markdown")
    analysis = replace(analysis, document=document, labels=[analysis.labels[0]] * len(document.sentences))
    found = [finding for rule in DECLARED.values() if rule.family in ("figures", "time") for finding in rule(analysis)]
    return time.process_time() - began, len(found)


def main() -> None:
    print(f"| input | {' | '.join(f'{size:,} figures' for size in SIZES)} | ratio |\n| --- | --- | --- | --- |")
    for write in (table, prose, timeline):
        (few, _), (many, found) = (seconds(write, size) for size in SIZES)
        print(f"| {write.__name__} | {few:.2f} s | {many:.2f} s, {found} findings | {many / few:.1f} |")


if __name__ == "__main__":
    main()
