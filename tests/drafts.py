"""Clear-cut sentences to build drafts from, and short ways to check them."""

from storylint.checker import check_text
from storylint.document import apply_edits
from storylint.settings.layer import Layer
from storylint.settings.resolve import Context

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


def story(*paragraphs, title="# On time at Harbour Foods"):
    blocks = [p if isinstance(p, str) else " ".join(p) for p in paragraphs]
    return "\n\n".join([title, *blocks] if title else blocks) + "\n"


FINISHED = story(BACKGROUND, PROBLEM, SOLUTION, BENEFIT)


def check(text, syntax="markdown", **flags):
    return check_text(text, syntax, Context("draft", flags=Layer(**{"profile": "case-study"} | flags)))


def found(report, prefix):
    return [finding for finding in report.findings if finding.rule.startswith(prefix)]


def marked(report, prefix):
    return [(f.rule, report.plan.document.text[f.start : f.end]) for f in found(report, prefix)]


def warnings(report):
    return [finding.rule for finding in report.findings if finding.severity == "warning"]


def fixed(report, finding):
    return apply_edits(report.plan.document.text, finding.fixes()[0].edits)


def sentences(report):
    return [sentence.text for sentence in report.plan.document.sentences]
