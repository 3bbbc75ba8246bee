import re

import pytest

from storylint.document import parse

CLEAN = """# How we cut costs at Acme

## Background

Acme ships freight across Europe. It didn't have a "single view" of its orders, and each depot kept its own.

Orders doubled in a year.

## Challenge

Jobs failed every night.

## Solution

We did three things:

- moved the jobs to Kubernetes
- Added alerts.

## About the Client

Acme is based in Leeds.
"""
PASTED = """How we cut costs at Acme
{background}
Acme ships\u00a0freight across Europe. It didn’t have a “single view” of its or\u200bders, \
and each depot kept its own.
{indent}Orders doubled in a year.\u00a0
{challenge}Jobs failed every night.
\u200bSOLUTION
We did three things:
{bullet}moved the jobs to Kubernetes
{bullet}Added alerts.
About the Client
Acme is based in Leeds.
"""


def outline(text, syntax="markdown"):
    document = parse(text, syntax)
    return (
        [(h.text.lower(), h.level, h.is_empty) for h in document.headings],
        [(s.text, s.kind, s.block, s.heading) for s in document.sentences],
    )


@pytest.mark.parametrize("syntax", ["markdown", "plaintext"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n", "\r\n\u00a0\r\n"])
@pytest.mark.parametrize(
    ("background", "indent", "challenge", "bullet"),
    [
        ("Background", "", "Challenge:\n", "• "),
        ("**Background**", "\t", "Challenge: ", "\t•\t"),
        ("BACKGROUND:", "\u00a0" * 5, "**Challenge:** ", "\uf0b7\t"),
        ("Background", "", "Challenge\n", "- "),
        ("Background", "", "Challenge\n", "1)\t"),
    ],
)
def test_text_from_word_reads_as_clean_markdown(syntax, newline, background, indent, challenge, bullet):
    pasted = PASTED.format(background=background, indent=indent, challenge=challenge, bullet=bullet)
    assert outline(pasted.replace("\n", newline), syntax) == outline(CLEAN)


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("Root cause", "Root cause"),
        ("Lessons learned:", "Lessons learned"),
        ("OUR NEW PLATFORM", "OUR NEW PLATFORM"),
        ("PROBLEM 1: DOJ'S TERMS, IN BRIEF", "PROBLEM 1: DOJ'S TERMS, IN BRIEF"),
        ("Team size:", "Team size"),
        ("Moving to the Cloud", "Moving to the Cloud"),
        ("What came next\n--------------", "What came next"),
        ("# What came next", "What came next"),
        ("**What came next**", "What came next"),
        ("2. Approach", "Approach"),
        ("Reshaping of large arrays", None),
        ("working with an empowered Product Owner", None),
        ("Major changes included:", None),
        ("Alex Naser, Staff Engineer", None),
        ("**We saved a day.**", None),
    ],
)
def test_a_plain_heading_needs_evidence(line, title):
    document = parse(f"It broke.\n\n{line}\n\nWe fixed it.", "plaintext")
    assert [heading.text for heading in document.headings] == ([title] if title else [])
    assert len(document.sentences) == (2 if title else 3)


@pytest.mark.parametrize("bullet", ["• ", "- "])
def test_a_long_paste_from_word(bullet):
    paragraph = "The depots kept their own orders and nobody could see them all. " * 4
    pasted = f"Results\n{paragraph}\n{bullet}fewer calls\n{paragraph}\n[TODO: Say why.\nBe brief.]\n{paragraph}\n" * 3
    clean = f"## Results\n\n{paragraph}\n\n- fewer calls\n\n{paragraph}\n\n{paragraph}\n\n" * 3
    assert outline(pasted, "plaintext") == outline(clean)


@pytest.mark.parametrize("syntax", ["markdown", "plaintext"])
@pytest.mark.parametrize("start", [r"^(?:- )?", r"^"])
def test_colour_codes_change_nothing(syntax, start):
    coloured = re.sub(rf"(?m)({start})(.+)", "\\1\x1b[1m\x1b[32m\\2\x1b[0m", CLEAN)
    assert outline(coloured, syntax) == outline(CLEAN)


@pytest.mark.parametrize("syntax", ["markdown", "plaintext"])
@pytest.mark.parametrize("header", ["Time\tEvent\tOwner\n", ""])
@pytest.mark.parametrize("event", ["Alert fired", "It broke. " * 60 + "We knew."])
def test_a_table_pasted_with_tabs_reads_as_a_table(syntax, header, event):
    rows = f"09:14\t{event}\n09:25\t{event}\n09:40\twe paged the\tAna\n"
    pasted = parse(f"Timeline\n{header}{rows}It was over.", syntax)
    piped = "".join(f"|{row}|\n" for row in ["Time|Event|Owner", "-|-|-", *rows.replace("\t", "|").splitlines()])
    clean = parse(f"## Timeline\n\n{piped}\nIt was over.", "markdown")
    assert [(s.text, s.kind) for s in pasted.sentences] == [(s.text, s.kind) for s in clean.sentences]
    assert [heading.text for heading in pasted.headings] == ["Timeline"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("It broke\tin May.", "paragraph"),
        ("It broke.\tWe knew.\nIt held.\tWe left.", "paragraph"),
        ("•\tOne\n•\tTwo", "item"),
    ],
)
def test_other_tabs_make_no_table(text, kind):
    assert {sentence.kind for sentence in parse(text, "plaintext").sentences} == {kind}


def test_a_title_may_stand_below_a_prompt():
    assert outline("[TODO: Sum up]\n\nOur story\n\nIt broke.")[0] == [("our story", 1, False)]


def test_a_heading_above_a_name_in_lower_case():
    text = "OUR NEW HOME\ncloud.gov hosts it. " + "It has run there for a year with no fault. " * 3
    assert outline(text)[0] == [("our new home", 1, False)]


def test_sections():
    text = "# Title\n\n## One {#one}\n<!-- to write -->\n### Deep\n\n"
    text += "## Two\n\n### Code\n```\n```\n## Three\n[TODO: Write]\n## Four"
    assert [(h.text, h.level, text[h.section_end :][:7], h.is_empty) for h in parse(text, "markdown").headings] == [
        ("Title", 1, "", False),
        ("One", 2, "## Two\n", True),
        ("Deep", 3, "## Two\n", True),
        ("Two", 2, "## Thre", False),
        ("Code", 3, "## Thre", False),
        ("Three", 2, "## Four", False),
        ("Four", 2, "", True),
    ]


@pytest.mark.parametrize("syntax", ["markdown", "plaintext"])
@pytest.mark.parametrize(
    ("text", "sentences", "placeholders"),
    [
        ("[TODO: Say what broke. Then why.]", [], ["[TODO: Say what broke. Then why.]"]),
        (
            "> [TODO Benefit: Say what\n> changed.] Costs fell.",
            ["Costs fell."],
            ["[TODO Benefit: Say what\n> changed.]"],
        ),
        (
            "Costs fell [TODO: by *how* much?] in May [TODO: year].",
            ["Costs fell in May."],
            ["[TODO: by *how* much?]", "[TODO: year]"],
        ),
        (
            "It fell by XX% for [Client name] on YYYY-MM-DD.",
            ["It fell by XX% for [Client name] on YYYY-MM-DD."],
            ["XX%", "[Client name]", "YYYY-MM-DD"],
        ),
        (
            "It broke. TBD. ??\n\nLorem ipsum dolor sit amet.",
            ["It broke."],
            ["TBD", "??", "Lorem ipsum dolor sit amet"],
        ),
        ("<insert quote here>\n\n## FIXME\n\n|a|\n|-|\n|HH:mm|", [], ["<insert quote here>", "FIXME", "HH:mm"]),
        ("Really?? We grep `TODO` daily. <!-- TBD -->\n\n```\n[TODO: x]\n```", ["Really??", "We grep TODO daily."], []),
    ],
)
def test_placeholders(text, sentences, placeholders, syntax):
    document = parse(text, syntax)
    assert [sentence.text for sentence in document.sentences] == sentences
    assert [(p.kind, text[p.start : p.end]) for p in document.placeholders] == [
        ("prompt" if source.startswith("[TODO") else "leftover", source) for source in placeholders
    ]


def test_directives():
    off, on = "<!-- storylint-disable spelling, order/Benefit -->", "<!--storylint-enable-->"
    text = f"{off}\nIt broke. {on} See `{off}`."
    assert [(text[d.start : d.end], d.enables, d.rules) for d in parse(text, "markdown").directives] == [
        (off, False, ("spelling", "order/Benefit")),
        (on, True, ()),
    ]
