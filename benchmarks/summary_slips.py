"""How many slips planted in published summaries are caught, and how often a sound summary draws a warning.

python benchmarks/summary_slips.py CORPUS --split train|test
"""

import argparse
import calendar
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from storylint.document import Span, apply_edits, parse
from storylint.facts.ledger import Ledger
from storylint.model.encoder import load_model
from storylint.story.markers.gazetteer import bundled_gazetteer
from storylint.story.sections import sentence_roles
from storylint.summary.body import Body
from storylint.summary.contradictions import Contradiction, as_marked, contradicted_claims
from storylint.summary.correction import correction
from storylint.summary.halves import Halves, divide

# Slips are found with these plain patterns, not with the product's own reader, so that its blind spots count.
MONTHS = list(calendar.month_name[1:])
MONTH = "|".join(MONTHS)
TARGETS = {
    "date": re.compile(rf"\b(?:{MONTH}) \d\d?(?!\d)|\b\d\d? (?:{MONTH})|\b20\d\d(?:-\d\d-\d\d)?\b"),
    "figure": re.compile(r"(?<![\w.,:/#-])\d[\d,]*(?:\.\d+)?(?:%|x\b| [a-z]{3,})"),
    "name": re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}[A-Za-z]*(?: [A-Z][a-z]+)*\b"),
}
NOT_NAMES = {*MONTHS, *calendar.day_name}
# A name is changed for another of its kind. Some of each are ordinary words, as real names are.
OTHER_TOOLS = ["Memcached", "Nomad", "RabbitMQ", "Jenkins", "MySQL", "Puppet", "Splunk", "Heroku"]
OTHER_NAMES = ["Norvex", "Halden", "Okafor", "Brightwell", "Tessaro", "Lindqvist", "Summit", "Baker"]
PLANTS_OF_A_KIND = 2


def halves_of(text: str) -> Halves | None:
    document = parse(text, "markdown")
    return divide(Ledger(document), tuple(i for i, role in enumerate(sentence_roles(document)) if role == "summary"))


def published(corpus: Path, split: str) -> Iterator[tuple[str, str]]:
    """Incident reports as they are, and each brief case study set above its full one."""
    for path in sorted((corpus / "incidents" / split).glob("*.md")):
        yield "incidents", path.read_text("utf-8")
    for brief in sorted((corpus / "stories" / split).glob("*-brief.md")):
        if (full := brief.with_name(brief.name.replace("-brief", ""))).exists():
            title, _, story = full.read_text("utf-8").partition("\n")
            summary = re.sub(r"(?m)^#.*\n", "", brief.read_text("utf-8"))
            yield "stories", f"{title}\n\n## Summary\n{summary}\n## The story\n{story}"


def is_in_body(kind: str, words: str, body: str) -> bool:
    """Only a fact that the body states can be contradicted by it."""
    month, day = re.search(MONTH, words), re.search(r"\d+", words)
    if kind == "date" and month and day and f"-{MONTHS.index(month[0]) + 1:02}-{int(day[0]):02}" in body:
        return True
    return bool(re.search(rf"(?<![\w.,]){re.escape(words)}(?!\w)", body))


def slip(kind: str, words: str, rng: random.Random) -> str:
    if kind == "name" and words in bundled_gazetteer("Skill"):
        return rng.choice([tool for tool in OTHER_TOOLS if tool != words])
    if kind == "name":
        parts = words.split()
        parts[rng.randrange(len(parts))] = rng.choice(OTHER_NAMES)
        return " ".join(parts)
    if kind == "date" and (month := re.search(MONTH, words)) and rng.random() < 0.5:
        return words.replace(month[0], rng.choice([other for other in MONTHS if other != month[0]]))
    number = list(re.finditer(r"\d[\d,]*(?:\.\d+)?", words))[-1]
    value = float(number[0].replace(",", ""))
    if kind == "figure":
        wrong = f"{max(round(value * rng.choice([1.5, 1.75, 2, 3])), int(value) + 2):,}"
        wrong = str(max(round(value / 2), 1)) if "%" in words and value > 33 else wrong
    else:
        wrong = f"{int(value) + rng.randint(1, 3) * (-1 if value > 15 else 1):0{len(number[0])}}"
    return words[: number.start()] + wrong + words[number.end() :]


def plants(text: str, halves: Halves, rng: random.Random) -> Iterator[tuple[str, str, Span]]:
    """The kind of slip, the text with that one slip, and where it is."""
    document = halves.ledger.document
    body = "\n".join(prose.text for prose in (*(line.prose for line in halves.sentences), *document.headings))
    for kind, pattern in TARGETS.items():
        places = [
            (found[0], span)
            for prose in (line.prose for line in halves.summary if line.sentence >= 0 or line.block < 0)
            for found in pattern.finditer(prose.text)
            if text[(span := prose.source_span(*found.span())).start : span.end] == found[0]
            and is_in_body(kind, found[0], body)
            and not (kind == "figure" and TARGETS["date"].match(found[0]))
            and not (kind == "name" and NOT_NAMES & set(found[0].split()))
        ]
        for words, span in rng.sample(places, min(PLANTS_OF_A_KIND, len(places))):
            wrong = slip(kind, words, rng)
            yield kind, text[: span.start] + wrong + text[span.end :], Span(span.start, span.start + len(wrong))


def warnings(text: str) -> list[Contradiction]:
    halves = halves_of(text)
    body = halves and Body(halves, load_model(None).fitted)
    return as_marked(contradicted_claims(body), body) if body else []


def touches(warning: Contradiction, span: Span) -> bool:
    said = warning.said.span
    return said.start < span.end and span.start < said.end


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=("train", "test"), default="train")
    arguments = parser.parse_args()
    planted: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    restored: Counter[str] = Counter()
    documents = false_warnings = 0
    for group, text in published(arguments.corpus, arguments.split):
        if halves := halves_of(text):
            documents += 1
            false_warnings += len(warnings(text))
            for kind, changed, span in plants(text, halves, random.Random(text)):
                planted.update(rows := ("all", f"{kind}s", f"in {group}"))
                if warning := next((warning for warning in warnings(changed) if touches(warning, span)), None):
                    caught.update(rows)
                    fix = correction(warning, Ledger(parse(changed, "markdown")))
                    restored.update(rows if fix and apply_edits(changed, [fix[1]]) == text else ())
    for row in sorted(planted):
        share = caught[row] / planted[row]
        print(
            f"{row:20} caught {caught[row]:3} of {planted[row]:3} ({share:4.0%}), restored by the fix {restored[row]:3}"
        )
    print(f"mean of the three kinds {fmean(caught[f'{kind}s'] / planted[f'{kind}s'] for kind in TARGETS):.0%}")
    print(f"{false_warnings} warnings on {documents} published documents with a summary")


if __name__ == "__main__":
    main()
