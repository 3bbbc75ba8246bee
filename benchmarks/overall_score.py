"""Does the overall score mean something? Sets finished stories against seeded, altered copies of themselves."""

import argparse
import json
import random
import re
import statistics
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from storylint.checker import check_text
from storylint.profile.storage import load_profile
from storylint.settings.layer import Layer
from storylint.settings.resolve import Context

PROFILE = "case-study"
TOOLS = ["Kubernetes", "Terraform", "SAP Ariba", "Kafka", "Tableau", "PostgreSQL", "Jenkins", "Figma"]
TYPOS = 4
Row = dict[str, Any]


def score(paragraphs: Sequence[str]) -> int:
    """One sentence a paragraph and no headings, so that only the sentences differ between copies."""
    report = check_text("\n\n".join(paragraphs), "markdown", Context("story", flags=Layer(profile=PROFILE)))
    return (report.analysis and report.analysis.overall) or 0


def with_typos(texts: list[str], rng: random.Random) -> list[str]:
    text = "\n".join(texts)
    words = list(re.finditer(r"(?<= )[a-z]{7,}(?= )", text))
    for word in rng.sample(words, min(TYPOS, len(words))):
        at = word.start() + rng.randrange(1, len(word[0]) - 2)
        text = text[:at] + text[at + 1] + text[at] + text[at + 2 :]
    return text.split("\n")


def measure(stories: Sequence[list[Row]]) -> None:
    rng, scores = random.Random(0), []
    changes: dict[str, list[int]] = defaultdict(list)
    for rows in stories:
        texts = [row["text"] for row in rows]
        copies = [("shuffled", rng.sample(texts, len(texts))) for _ in range(5)]
        for category in load_profile(PROFILE).required:
            if 10 <= len(rest := [row["text"] for row in rows if category not in row["categories"]]) < len(rows):
                copies.append(("a category cut", rest))
        copies += [
            ("a list of tools added", [*texts, tools]) for tools in (", ".join(TOOLS), "- " + "\n- ".join(TOOLS))
        ]
        copies += [("a sentence repeated", [*texts, rng.choice(texts)]), ("typos", with_typos(texts, rng))]
        copies += [("every other sentence dropped", texts[start::2]) for start in (0, 1) if len(texts) >= 24]
        scores.append(score(texts))
        for name, copy in copies:
            changes[name].append(score(copy) - scores[-1])
    print(f"{len(stories)} stories; median score {statistics.median(scores)}")
    print(f"correlation with length {statistics.correlation(scores, [len(rows) for rows in stories]):.2f}")
    for name, deltas in changes.items():
        lower, near = (statistics.mean(map(test, deltas)) for test in (lambda d: d < 0, lambda d: abs(d) <= 2))
        spread = f"median {statistics.median(deltas):+}, from {min(deltas):+} to {max(deltas):+}"
        print(f"{name}: lower {lower:.0%}, within 2 points {near:.0%}, {spread}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, help="a corpus's labels/stories.test.jsonl")
    rows = map(json.loads, parser.parse_args().labels.read_text("utf-8").splitlines())
    stories = (list(members) for _, members in groupby(rows, lambda row: row["doc"]))
    measure([story for story in stories if len(story) >= 12])


if __name__ == "__main__":
    main()
