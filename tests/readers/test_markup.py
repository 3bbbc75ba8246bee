"""What each format's markup reads as."""

import pytest

from storylint import StorylintError, check_text
from storylint.document import parse
from storylint.document.tables import tables_of

RST = [
    ("We *fixed* ``a_b`` in **two\nhours** [#]_.\n\n.. [#] A note.", ["We fixed a_b in two hours."]),
    ("See `the log <https://x.test>`_, :ref:`our plan <p>` and Jira_.", ["See the log, our plan and Jira."]),
    (".. |co| replace:: Acme\n\n|co| paid 2 * 3 \\*stars\\* for a_b.", ["Acme paid 2 * 3 *stars* for a_b."]),
    ("We ran this::\n\n   rm -rf teh\n\nIt worked.", ["We ran this:", "It worked."]),
    (".. code-block:: sh\n   :linenos:\n\n   It is code.\n\n.. a comment\n   goes on.\n\nDone.", ["Done."]),
    (
        ".. warning:: It broke\n   twice.\n\n.. admonition:: Title\n   :class: tip\n\n   We won.",
        ["It broke twice.", "We won."],
    ),
    (".. figure:: a.png\n\n   A caption.\n\n.. toctree::\n\n   index\n\n.. math::\n\n   a = b", []),
    ("Title\n=====\n\n:date: 2026-05-04\n:Owner: Ann Lee\n\n#. One\n#. Two\n", ["Owner: Ann Lee", "One", "Two"]),
    ("the term\n   Its meaning.\n\n| One line\n| and more.", ["the term", "Its meaning.", "One line and more."]),
    (".. |--| unicode:: U+2013\n\nIt ran 9 |--| 10.", ["It ran 9 – 10."]),
    ("\x1b[32m#. It broke.\x1b[0m\n#.\u00a0We \x1b[1mwon\x1b[0m.", ["It broke.", "We won."]),
    ("#1 was [ours](x) & <b> cost $a or $b.", ["#1 was [ours](x) & <b> cost $a or $b."]),
]
ASCIIDOC = [
    ("We _fixed_ `+a_b+` in *two\nhours*.footnote:[A note.]", ["We fixed a_b in two hours."]),
    ("See https://x.test[the log^], <<p,our plan>> and xref:a.adoc[Jira].", ["See the log, our plan and Jira."]),
    (":co: Acme\n\n{co} paid 2 * 3{nbsp}times for a_b and C++.", ["Acme paid 2 * 3 times for a_b and C++."]),
    ('She said "`it\'s done`" &amp; left.', ['She said "it\'s done" & left.']),
    (".A title\n[source,sh]\n----\nIt is code.\n----\n\n  So is this.\n\n////\nHidden.\n////\nDone.", ["Done."]),
    (
        "It broke\n// a comment\ntwice.\n\nNOTE: We won.\n\n[TIP]\n====\nSo can you.\n====",
        ["It broke twice.", "We won.", "So can you."],
    ),
    ("= Title\nAnn Lee\nv1, 2026-05-04\n\nimage::a.png[A graph]\n\ninclude::b.adoc[]\n\n'''\n\n<<<", []),
    ("Owner:: Ann Lee\n\n//-\n\n* [x] One\n+\nMore of it.\n** Two", ["Owner: Ann Lee", "One", "More of it.", "Two"]),
    ("It broke.footnote:[See https://x.test[the log] now.] We ((won))(((a, b))).", ["It broke.", "We won."]),
    ("Owner::\n\n  Ann Lee\n\nSee {url}/a[the log^].", ["Owner: Ann Lee", "See the log."]),
    ("[quote, Ann Lee]\nIt works.", ["Ann Lee said:", "It works."]),
]
HTML = [
    ("<p>We <i>fixed</i> <code>a_b</code> in <b>two\n  hours</b><sup>1</sup>.", ["We fixed a_b in two hours."]),
    ('<p>See <a href="#a">[1] a</a>.<br><br>&nbsp;&nbsp;&nbsp;&nbsp; We won.', ["See [1] a.", "We won."]),
    (
        "<p class=MsoListParagraph>a)<span>&nbsp;&nbsp; </span>It broke.<p class=MsoListBullet2>o&nbsp; We won.",
        ["It broke.", "We won."],
    ),
    ("<P>It&rsquo;s R&amp;D&nbsp;&#8211; 2 &lt; 3 *now*.</P>", ["It's R&D – 2 < 3 *now*."]),
    (
        "<p><span>We fi</span><span>xed it.</span><p>It held.<ul><li>One<li>Two</ul>",
        ["We fixed it.", "It held.", "One", "Two"],
    ),
    ("<div>It broke.<br><br>We won.</div><pre>It is\ncode.</pre><script>a < b</script>", ["It broke.", "We won."]),
    (
        '<nav>Home.</nav><p>Ad.</p><main><p>Done.</p><p style="display:none">No.</p></main><footer>Us.</footer>',
        ["Done."],
    ),
    (
        "<table><tr><td><h2>Cause</h2><p>It broke.</p></td></tr></table><![if x]>We won.<![endif]>",
        ["It broke.", "We won."],
    ),
    (
        '<b style="font-weight:normal" id="docs-internal-guid-1"><p>It broke.</p><p>We won.</p></b>',
        ["It broke.", "We won."],
    ),
    (
        '<div class="confluence-information-macro"><p class="title">Note</p><span class="aui-icon"> </span>'
        '<div><p>It is <span class="status-macro aui-lozenge">done</span>.</p></div></div>'
        '<div class="expand-container"><div class="expand-control">Click here.</div><div><p>We won.</p></div></div>',
        ["It is done.", "We won."],
    ),
    (
        '<ac:structured-macro ac:name="code"><ac:parameter ac:name="language">sh</ac:parameter><ac:plain-text-body>'
        "<![CDATA[It is code.]]></ac:plain-text-body></ac:structured-macro>"
        "<ac:task-list><ac:task><ac:task-id>1</ac:task-id>"
        '<ac:task-body>Fix it by <time datetime="2026-05-04"/></ac:task-body></ac:task></ac:task-list>',
        ["Fix it by 2026-05-04"],
    ),
]
CASES = [(syntax, *case) for syntax, own in (("rst", RST), ("asciidoc", ASCIIDOC), ("html", HTML)) for case in own]


@pytest.mark.parametrize(("syntax", "text", "sentences"), CASES)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_prose_is_read(syntax, text, sentences, newline):
    assert [own.text for own in parse(text.replace("\n", newline), syntax).sentences] == sentences


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        (
            "rst",
            "+-------+--------+\n| Time  | Step   |\n+=======+========+\n"
            "| 09:14 | It     |\n|       | broke. |\n+-------+--------+",
        ),
        ("rst", "=====  ====\nTime   Step\n=====  ====\n09:14  It\n       broke.\n=====  ===="),
        ("rst", '.. csv-table:: Steps\n   :header: "Time", "Step"\n\n   09:14, "It broke."'),
        ("asciidoc", '[cols="1,3",options="header"]\n|===\n|Time\n|Step\n^|09:14\na|It\nbroke.\n|==='),
        ("asciidoc", ",===\nTime,Step\n\n09:14,It broke.\n,==="),
        ("html", "<table><caption>Steps</caption><tr><th>Time<th>Step<tr><td>09:14<td>It<br>broke.</table>"),
    ],
)
def test_a_table_keeps_its_header_and_columns(syntax, text):
    document = parse(text, syntax).as_markdown
    words = {own.block: own.text for own in (*document.scraps, *document.sentences)}
    ((header, rows),) = tables_of(document)
    assert [[words[row[0]], words[row[1]]] for row in (header, *rows)] == [["Time", "Step"], ["09:14", "It broke."]]


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("asciidoc", "|===\n|Day |Time |Step\n\n.2+|Monday |09:14 |It broke.\n|09:20 |We won.\n|==="),
        ("html", '<table><tr><td rowspan="2">Monday<td>09:14<td>It broke.<tr><td>09:20<td>We won.</table>'),
    ],
)
def test_a_cell_that_spans_rows_keeps_the_others_in_their_columns(syntax, text):
    ((_, rows),) = tables_of(parse(text, syntax).as_markdown)
    assert [list(row) for row in rows] == [[0, 1, 2], [1, 2]]


@pytest.mark.parametrize("content", [".. [1] A source.", ".. toctree::\n\n   a", ".. automodule:: a"])
def test_a_section_is_not_empty_that_shows_something(content):
    document = parse(f"Sources\n=======\n\n{content}\n\nRest\n====\n\n.. index:: a\n", "rst")
    assert ([own.is_empty for own in document.headings], document.sentences) == ([False, True], ())


def test_a_page_of_too_many_tags_is_refused():
    with pytest.raises(StorylintError, match="150,000 tags"):
        parse("<b>" * 150_001, "html")


BODY = "We recieve alerts."


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("rst", f".. storylint: {{profile: incident, words: [recieve]}}\n\n{BODY}"),
        ("rst", f"Title\n=====\n\n:storylint: incident\n\n.. storylint-disable spelling\n\n{BODY}"),
        ("rst", f"---\nstorylint: {{profile: incident, words: [recieve]}}\n---\n{BODY}"),
        ("asciidoc", f"---\n  storylint: {{profile: incident, words: [recieve]}}\n---\n:description: A\n\n{BODY}"),
        ("asciidoc", f"= Title\n:storylint: incident\n\n// storylint-disable spelling\n{BODY}"),
        ("html", f'<meta name="storylint" content="incident"><!-- storylint-disable spelling --><p>{BODY}</p>'),
    ],
)
def test_each_format_carries_settings_and_comments(syntax, text):
    report = check_text(text, syntax)
    assert (report.plan.settings.profile, report.notices) == ("incident", ())
    assert "spelling" not in [finding.rule for finding in report.findings]
    assert "spelling" in [finding.rule for finding in check_text(BODY, syntax).findings]


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("rst", ".. meta::\n   :description: It broke\n      twice.\n\n.. todo:: Say more"),
        ("asciidoc", ":description: It broke \\\ntwice.\n\n[TODO: Say more]"),
        ("html", '<meta name="description" content="It broke twice."><p>[TODO: Say more]</p>'),
    ],
)
def test_each_format_carries_a_summary_and_prompts(syntax, text):
    document = parse(text, syntax)
    (summary,), (prompt,) = document.front_matter.summary, document.placeholders
    assert (summary.text, prompt.text, document.sentences) == ("It broke twice.", "[TODO: Say more]", ())
    assert text[summary.start : summary.end].replace("\\", "").split() == ["It", "broke", "twice."]


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("rst", "".join(f"{' ' * depth}Deep.\n\n" for depth in range(350))),
        ("rst", "- " * 400 + "Deep."),
        ("asciidoc", "ifdef::a[]\n" * 400 + "Deep."),
        ("asciidoc", "* a\n+\n" * 400 + "Deep."),
        ("html", "<div><b>" * 600 + "Deep."),
    ],
    ids=["quotations", "bullets", "conditions", "continuations", "tags"],
)
def test_any_depth_is_read(syntax, text):
    assert parse(text, syntax).sentences[-1].text.endswith("Deep.")
