import base64
import random

import pytest

from storylint import check_text
from storylint.document import MAX_CHARACTERS, Gap, apply_edits, move, parse
from storylint.errors import StorylintError

any_line_end = pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
PICTURE = base64.b64encode(random.Random(1).randbytes(3000)).decode()


def texts(text):
    return [sentence.text for sentence in parse(text, "markdown").sentences]


@any_line_end
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # MkDocs, GitHub and fences of colons.
        ("!!! note\n    It broke.\n\n    ```\n    Not prose.\n    ```\n\n    We knew.", ["It broke.", "We knew."]),
        ('=== "Before"\n\n    It was slow.\n\n=== "After"\n\n    It is quick.', ["It was slow.", "It is quick."]),
        ("> [!warning]- Do not rerun\n> It deletes rows.", ["It deletes rows."]),
        ('::: {.callout-note title="Why"}\nIt broke.\n:::\n\n:::tip[Good idea]\nDo it.\n:::', ["It broke.", "Do it."]),
        ('[TOC]\n\nIt ran.\n\n\\newpage\n\n--8<-- "more.md"\n\n*[SLO]: Service level objective', ["It ran."]),
        # MyST.
        ("```{admonition} What we lernt\n:class: tip\n\nIt broke.\n```", ["It broke."]),
        ("````{note}\nIt broke.\n```python\nx = 1\n```\nWe knew.\n````", ["It broke.", "We knew."]),
        ("```{code-block} text\nNot prose.\n```\n\n:::{code-cell}\nNor this.\n:::\n\n```{r a}\nNor this.\n```", []),
        ("(the-pool)=\nThe {term}`pool` held.\n\n% A comment.", ["The pool held."]),
        # Pandoc and kramdown.
        ('![](a.png){width="6.5in"\nheight="3.2in"}\n\nIt ran.\n{: .notice}', ["It ran."]),
        ('The [big one]{.mark} hit [us](u){target="_blank"} [@smith04, p. 3].', ["The big one hit us."]),
        ('We asked for {job="api"} twice.', ['We asked for {job="api"} twice.']),
        # Obsidian.
        ("It broke %%ask Tom. Soon%% twice.\n\n%%\nOld.\n\nOlder.\n%%", ["It broke twice."]),
        ("See [[cfg-a|the notes]]. ![[a.png|300]]\n\n- ==Two== things ^a1b2c3", ["See the notes.", "Two things"]),
        ("It broke. #incident/db #sev2", ["It broke."]),
        ("It matched '%%' in 100%% of rows.", ["It matched '%%' in 100%% of rows."]),
        # Emoji.
        (":1st_place_medal: It worked :+1: :rocket::fire: well :smile:.", ["It worked well."]),
        ("At 10:30:45 the key a:b:c held.", ["At 10:30:45 the key a:b:c held."]),
        # MDX.
        ("<Note onClose={() => set(a > b)}>It broke.</Note>", ["It broke."]),
        ("<Chart\n  data={[1, 2]}\n\n  tip={(x) => { return x > 2 }}\n/>", []),
        ("It ran <Dot on={a > b} /> well.", ["It ran well."]),
        ("export const meta = {\n  title: 'Not prose.',\n\n  x: 1\n}\n\n{/* Nor this. */}\n\nIt ran.", ["It ran."]),
        ("{rows.map((row) => <Row key={row.id} {...row} />)}\n\nIt ran.", ["It ran."]),
        # Pictures.
        (f"It ran. ![](data:image/png;base64,{PICTURE}) It fell.", ["It ran.", "It fell."]),
        (f'![][a]\n\n<img src="data:image/png;base64,{PICTURE}">\n\n[a]: <data:image/png;base64,{PICTURE}>', []),
    ],
    ids=lambda value: repr(value)[:40],
)  # fmt: skip
def test_marks_are_not_prose(text, expected, newline):
    assert texts(text.replace("\n", newline)) == expected


@pytest.mark.parametrize(
    "text", ["It broke. %%why?%%", "%%why?%% It broke.", "It broke. ![[a.png]]", "It broke. ^a1b2"]
)
def test_a_comment_or_an_embed_is_outside_the_sentence_beside_it(text):
    (sentence,) = parse(text, "markdown").sentences
    assert text[sentence.start : sentence.end] == "It broke."


def test_an_emoji_moves_with_its_sentence():
    text = "It worked. :tada:\n\nIt broke. We knew.\n"
    assert apply_edits(text, move(parse(text, "markdown"), 0, 0, Gap(2, "after"))) == (
        "It broke. We knew. It worked. :tada:\n"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We lost ~~teh **old**~~ ten rows.", ["We lost ten rows."]),
        ("~~We recieve alerts.~~ It broke. <del>It was teh end.</del> <s>So.</s>", ["It broke."]),
        ("- ~~We recieve alerts.~~\n- It broke.", ["It broke."]),
        ("It took ~5 minutes, or ~ten~ at most.", ["It took ~5 minutes, or ten at most."]),
    ],
)
def test_struck_out_words_are_not_read(text, expected):
    assert texts(text) == expected


def test_a_heading_is_read_without_its_marks():
    document = parse("## :mag: Root cause {#cause .big}\n\n## Results {-}\n", "markdown")
    assert [heading.text for heading in document.headings] == ["Root cause", "Results"]


@any_line_end
def test_a_grid_table_is_read_cell_by_cell(newline):
    text = """\
+-------+------------------+
| When  | What             |
+=======+==================+
| 09:14 | The *queue* was  |
|       | full.            |
+-------+------------------+
| Later | We drained it.   |
+-------+------------------+
""".replace("\n", newline)
    document = parse(text, "markdown")
    assert [(sentence.text, sentence.kind) for sentence in document.sentences] == [
        ("The queue was full.", "cell"),
        ("Later", "cell"),
        ("We drained it.", "cell"),
    ]
    assert [(scrap.text, scrap.is_header) for scrap in document.scraps] == [("When", 1), ("What", 1), ("09:14", 0)]
    word = document.sentences[0].source_span(14, 18)
    assert text[word.start : word.end] == "full"


@any_line_end
@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("Created by: Ann Lee\nLast edited time: May 4, 2024 10:12 AM\nReviewer:\nReviewed?: No\nTags: a, b", []),
        ("Tags: Health", []),
        ("owner:: Ann\nstatus:: done", []),
        ("Note: we were late.", ["Note: we were late."]),
        ("Owner: Ann Lee\nOutcome: We cut the costs by half.", ["We cut the costs by half."]),
    ],
)  # fmt: skip
def test_properties_under_the_title_are_not_sentences(block, expected, newline):
    assert texts(f"# Title\n\n{block}\n\nIt broke.\n".replace("\n", newline)) == [*expected, "It broke."]


def test_pictures_do_not_count_towards_the_limit_and_offsets_pass_over_them():
    text = f"It ran.\n\n![](data:image/png;base64,{'A' * 2 * MAX_CHARACTERS})\n\nWe recieve alerts.\n"
    found = [text[own.start : own.end] for own in check_text(text).findings if own.rule == "spelling"]
    assert found == ["recieve"]
    with pytest.raises(StorylintError, match="2,000,000 characters"):
        parse(text + "word " * (MAX_CHARACTERS // 5), "markdown")


def grid(*rows):
    rule = "+-------+--------------------------+\n"
    return rule + "".join(f"| {time} | {words:24} |\n{rule}" for time, words in rows)


def fixed(text, rule):
    (finding,) = (finding for finding in check_text(text).findings if finding.rule == rule)
    return [apply_edits(text, fix.edits) for fix in finding.fixes()]


def test_a_fix_in_a_grid_table_keeps_its_walls_in_line():
    assert fixed(grid(("09:14", "It occured twice.")), "spelling")[0] == grid(("09:14", "It occurred twice."))
    assert fixed(grid(("09:14", "We had a truely bad day.")), "spelling")[0] == grid(
        ("09:14", "We had a truly bad day.")
    )
    full = grid(("09:14", "It occured twice for us.")).replace("us. |", "all.|")
    assert not any("occurred" in after for after in fixed(full, "spelling"))


def test_no_fix_shuffles_the_lines_of_a_grid_table():
    rows = [("14:02", "Writes fail."), ("14:41", "It restarts."), ("14:20", "We see why."), ("15:07", "All is well.")]
    assert fixed(grid(*rows), "time/order") == []
