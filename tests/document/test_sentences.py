import textwrap

import pytest

from storylint.document import MAX_CHARACTERS, MAX_SENTENCES, parse
from storylint.errors import StorylintError

both_syntaxes = pytest.mark.parametrize("syntax", ["markdown", "plaintext"])


def texts(text, syntax="markdown"):
    return [sentence.text for sentence in parse(text, syntax).sentences]


@both_syntaxes
@pytest.mark.parametrize(
    "sentences",
    [
        ["All zones (incl. eu-west) failed at 3 a.m. on Monday."],
        ["We lost logs, traces, etc.", "We added a replica."],
        ["Teams moved to .NET Core.", "It worked."],
        ['"We were stuck.', 'Nothing shipped," says Dr. Rao, Sr. Director at Acme.'],
        ['"Why now?" he asked.', '"It is late."', "Nobody knew."],
        ["It took approx. 40 minutes.", "Calls took 5 s.", "Users said no.", "Users left."],
        ["John F. Kennedy joined the U.S. Army.", "It is in the U.S.", "We are not."],
        ["We moved to the U.S.", "Costs fell.", "It began at 3 a.m.", "Nobody knew."],
        ["We joined Acme Inc.", "Revenue doubled.", "The U.S. Marines used it.", "John F. Williams joined."],
        ["We heard that the U.S. Government had left.", "The U.K. Sales team grew."],
        ["It broke (twice. Badly) in May.", "(We knew why.)", "It is fixed."],
        ["Costs fell from $5-$10 to US$2, or 2*3*4 times.", "kubectl helped."],
        ["Run it as <username> on the host."],
        ["Jobs ran in Control-M.", "Money went to R&D.", "Costs fell."],
        ["Das System fiel aus.", "Über Nacht ging nichts."],
        ["Dr. J. R. Smith of Mfg. & Dist. saw it, cf. Sec. 4, Eq. 2 and Ch. 3.", "It was in Bldg. 7."],
        ["Acme Pty. Ltd. paid on Mon. Jan. 3.", "The Finance Dept. was told."],
        ["We chose option C.", "Finance agreed.", "It was Plan B.", "Kafka stalled.", "It is in R.", "Python came."],
        ["It failed.[12][13]", "We knew.(3)", "It ran.¹", "They left.[note 2]", "It died.[Smith 2020]", "We won."],
        ["It held {a, b}.", "The set grew."],
        ["Older maps don't.", "The rate was the bank's.", "It ran at 5 MB/s.", "We left 1.2.x.", "Nobody minded."],
        ["It was written on Oct. 9 for v. 2.2, in Calif. where Smith v. Jones was heard."],
        ["Who paid?", "We did!", "40 teams use Go.", "$5m went on it.", "eu-west-1 took 5 ms.", "12 failed."],
        ["We waited... and waited... 12 days... I gave up...", "Then it came . . . at last . . .", "We won."],
        ["We read Yahoo! Finance.", "Я был там.", "Он ушёл."],
    ],
)
def test_boundaries(sentences, syntax):
    assert texts(" ".join(sentences), syntax) == sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("> We rolled\n> back the change.", ["We rolled back the change."]),
        ("We **did** _it_ &amp; \\*won\\*.", ["We did it & *won*."]),
        ("See [the log][1].\n\n[1]: https://x.test", ["See the log."]),
        ("We ran `make all. Then` twice.", ["We ran make all. Then twice."]),
        ("{{< quote >}}\nIt worked.\n{{< /quote >}}\n\n{% include x %}", ["It worked."]),
        ("{{< highlight go >}}\nx := 1\n\nreturn x\n{{< /highlight >}}\n\nIt ran.", ["It ran."]),
        (
            "<div class='a'>\nIt **worked** well.\n<p>We left</p><p>They stayed</p></div>",
            ["It worked well.", "We left", "They stayed"],
        ),
        ("It <!-- secret. Note --> worked.\n\n<!--\nOld text.\n\nMore.\n-->", ["It worked."]),
        ("<script>\nvar a = 'Not prose.'\n</script>\n\n<!-- never closed\n\nHidden.", []),
        ("It worked.[^1] We left.[^2]\n\n[^1]: A footnote.", ["It worked.", "We left."]),
        ("It grew $x^2$ fast.\n\n$$\na = b\n$$", ["It grew fast."]),
        ("```\nNot prose.\n```\n\n    x = run(1)\n\n`code`\n\nhttps://x.test/a\n\n42\n\n![A chart.](a.png)", []),
        ("import Tabs from '@theme/Tabs';\n\n:::note\nIt worked.\n:::", ["It worked."]),
        ("| Time | Event |\n|---|---|\n| 09:00 | It broke. We knew. |", ["It broke.", "We knew."]),
        ("- [x] Add an alert\n- [ ] Write it up", ["Add an alert", "Write it up"]),
        ("It\x0cbroke\u2028in\x85May\x0btoo.", ["It broke in May too."]),
        ("Cafe\u0301 re\u00adtries didn’t\u00a0 wo\u200brk…", ["Café retries didn't work..."]),
        ("A\x00 lone \ud800 half.", ["A lone \ufffd half."]),
        ("It broke.\r\rWe fixed\rit.", ["It broke.", "We fixed it."]),
        ("It broke.\n---\nWe fixed it.", ["It broke.", "We fixed it."]),
        ("09:00 Alert fired\n09:05 Engineer paged", ["09:00 Alert fired", "09:05 Engineer paged"]),
        ("•\u00a0\nsecond line", ["second line"]),
        ("It fell by [TODO: figure]% in May.", ["It fell by % in May."]),
        ("", []),
        ("# A title alone", []),
    ],
)
def test_only_prose_is_read(text, expected):
    assert texts(text) == expected


def test_plain_text_keeps_its_symbols():
    assert texts("We set *all* of __init__ in C:\\temp\\*.", "plaintext") == [
        "We set *all* of __init__ in C:\\temp\\*."
    ]


@pytest.mark.parametrize(
    "sources",
    [
        ["**We** won.", "[It held.](https://x.test)[^1]", "`kubectl` ran.", "\\*Nix won."],
        ["<b>We won.</b>", "***It held.***", "_We left._[^a]"],
        ["🔥🔥 We recieve alerts.", "Café teh."],
    ],
)
def test_a_sentence_includes_its_markup(sources):
    text = " ".join(sources) + "\n\n[^1]: Note."
    assert [text[s.start : s.end] for s in parse(text, "markdown").sentences] == sources


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("🔥🔥 We teh alerts.", 6),
        ("[log](https://x.test/teh) has teh cause.", 30),
        ("---\ntitle: teh\n---\nIn teh end.", 22),
        ("\ufeffA\u2028b &amp; c\r\nteh end.", 14),
    ],
)
def test_source_span(text, start):
    (sentence,) = parse(text, "markdown").sentences
    at = sentence.text.index("teh")
    span = sentence.source_span(at, at + 3)
    assert (span.start, span.end) == (start, start + 3)


def test_code_and_addresses_are_verbatim():
    (sentence,) = parse("Run `teh x` or <code>y</code> at https://x.test/teh, or ask a@x.test.", "markdown").sentences
    assert [sentence.text[span.start : span.end] for span in sentence.verbatim] == [
        "teh x",
        "y",
        "https://x.test/teh",
        "a@x.test",
    ]


def test_kinds_blocks_and_headings():
    document = parse("One. Two.\n\n## Next\n\n- Three.\n  - Four.\n\n> Five.\n\n|a|\n|-|\n|Six.|", "markdown")
    assert [(s.kind, s.block, s.heading) for s in document.sentences] == [
        ("paragraph", 0, None),
        ("paragraph", 0, None),
        ("item", 2, 0),
        ("item", 3, 0),
        ("quote", 4, 0),
        ("cell", 6, 0),
    ]


STORY = [
    "In May the board of Acme Freight asked Northwind Consulting Partners for help with Oracle Financials.",
    "Results were poor – and by the end of 2019.",
    "We moved London, Paris and New York to Amazon Web Services in Q3 of 2020 with Terraform and Go.",
    "Costs fell.",
]


@both_syntaxes
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_line_breaks_change_nothing(syntax, newline):
    layouts = [STORY, *(textwrap.wrap(" ".join(STORY), width) for width in range(24, 121))]
    for lines in layouts:
        document = parse(newline.join(lines), syntax)
        assert [(s.text, s.block) for s in document.sentences] == [(text, 0) for text in STORY], lines


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (">" * 10_000 + " Deep.", 1),
        ("word " * 5000 + "end.", 1),
        ("[" * 20_000 + "a", 1),
        ("[TODO: " * 5000, 0),
        ("<b>" * 5000 + "Hi.", 1),
    ],
    ids=["quotations", "words", "brackets", "prompts", "tags"],
)
def test_extreme_text(text, count):
    assert len(texts(text)) == count


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a" * (MAX_CHARACTERS + 1), "2,000,000 characters"),
        ("It broke. " * (MAX_SENTENCES + 1), "20,000 sentences"),
        ("a\n" * 100_001, "100,000 lines"),
    ],
    ids=["characters", "sentences", "lines"],
)
def test_limits(text, limit):
    with pytest.raises(StorylintError, match=limit):
        parse(text, "markdown")
