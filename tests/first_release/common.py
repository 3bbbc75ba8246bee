"""Texts and tools for the tests of the first release. They keep their own, since the examples may be rewritten."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from storylint.cli import main

STORED = Path(__file__).parent / "stored"
TESTS = Path(__file__).parent.parent
MODEL = STORED / "model"
PROFILE = TESTS / "profile" / "format-1.json"
DECISIONS = TESTS / "settings" / "format-1"
FAMILIES = ("depth", "order", "detail", "readability", "spelling", "placeholder", "coverage")

# It has one typo, one prompt, and a summary that gives £70,000 for £90,000.
DRAFT = (STORED / "draft.md").read_text("utf-8")
BACKGROUND = [
    "Harbour Foods is a family-owned wholesaler that supplies 300 schools from two depots.",
    "The company was founded in 1984 and employs 450 people.",
]
PROBLEM = [
    "One order in ten arrived late, and two schools had threatened to cancel their contracts.",
    "The old routing spreadsheet was slow, fragile and full of errors.",
    "Drivers struggled with routes that ignored school opening times.",
]
SOLUTION = [
    "We analysed a year of delivery logs with the transport planners.",
    "Our engineers built a route planner in Python and PostgreSQL.",
    "We designed a mobile app for the drivers and tested it at one depot.",
    "The team migrated the order data to the new platform in three stages.",
]
BENEFIT = [
    "Late orders fell from 10% to 1% within a term.",
    "The new routes save the company £90,000 a year in fuel.",
    "Planners now finish the daily schedule in ten minutes instead of three hours.",
]
CASE = {
    "id": "depot",
    "sources": ["The depot had a new manager.", "Priya Raman moved the Leeds depot to Kafka."],
    "components": {"Protagonist": ["Priya Raman"], "Arena": ["Leeds"], "Means": ["Kafka"]},
    "summaries": {"careful": "Priya Raman brought Kafka to Leeds.", "careless": "Kafka came to a depot in Leds."},
    "human": {"careful": 5, "careless": 2},
    "reference": "Priya Raman moved Leeds to Kafka.",
}


def story(*paragraphs):
    blocks = [p if isinstance(p, str) else " ".join(p) for p in paragraphs]
    return "\n\n".join(["# On time at Harbour Foods", *blocks]) + "\n"


FINISHED = story(BACKGROUND, PROBLEM, SOLUTION, BENEFIT)
MUDDLED = story(BACKGROUND, PROBLEM[:2], SOLUTION, BENEFIT, PROBLEM[2])


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def write_libraries():
    """In the working folder: `initial` and `final`, with three pairs, a pair too short to judge and one left over."""
    for number in range(3):
        extra = "We wrote the planner in Zorbel."
        typos = "Drivers did not recieve teh routes. " + "The depot opened late. " * number
        write(f"initial/{number}.md", story(SOLUTION, BACKGROUND, typos, PROBLEM, extra, BENEFIT[:number]))
        typos = "Drivers did not recieve a seperate route."
        write(f"final/{number}.md", story(BACKGROUND, PROBLEM, typos, SOLUTION[number:], extra, BENEFIT))
    write("initial/empty.md", "")
    write("final/empty.md", "")
    write("initial/alone.md", FINISHED)
    write("scores.csv", "file,metric,initial,final\n0.md,Essay,0.5,0.7\n1.md,Essay,0.3,0.6\ntotal,Essay,1,2\n")


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(*argv):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            code = main([str(argument) for argument in argv])
        except SystemExit as stop:
            code = stop.code
    return Run(code, out.getvalue(), err.getvalue())


def checked(*argv):
    """The JSON report on one draft."""
    (document,) = run("check", *argv, "--format", "json").json["documents"]
    return document


def marked(document, text, rule):
    return [(text[f["start"] : f["end"]], f["severity"]) for f in document["findings"] if f["rule"] == rule]


def markers(document, text):
    return {(m["kind"], text[m["start"] : m["end"]]) for s in document["sentences"] for m in s["markers"]}
