"""The shared page shows the draft as it was written."""

import pytest
from lxml import html

from storylint.checker import check_text
from storylint.settings.resolve import Context
from storylint.views.page import Failure, render_page
from storylint.views.panel import render_panel

TABLE = [["Time", "Event", "Owner"], ["14:02", "Writes fail.", ""], ["14:20", "", "Ben"]]


def page(text, syntax="markdown"):
    return html.fromstring(render_page([check_text(text, syntax, Context("draft.md"))]))


def draft(text, syntax="markdown"):
    """Without its notes."""
    (shown,) = page(text, syntax).find_class("text")
    for notes in shown.find_class("notes"):
        notes.drop_tree()
    return shown


def words(element):
    return " ".join(element.text_content().split())


def texts(element, path):
    return [words(found) for found in element.xpath(path)]


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("markdown", "| Time | Event | Owner |\n|-|-|-|\n| 14:02 | Writes fail. | |\n| 14:20 | | Ben |\n"),
        ("plaintext", "Time\tEvent\tOwner\r\n14:02\tWrites fail.\r\n14:20\t\tBen\r\n"),
        (
            "markdown",
            "+-------+--------+-------+\n| Time  | Event  | Owner |\n+=======+========+=======+\n"
            "| 14:02 | Writes |       |\n|       | fail.  |       |\n+-------+--------+-------+\n"
            "| 14:20 |        | Ben   |\n+-------+--------+-------+\n",
        ),
        ("asciidoc", "|===\n|Time |Event |Owner\n\n|14:02 |Writes fail. |\n|14:20 | |Ben\n|===\n"),
        (
            "rst",
            "===== ============ =====\nTime  Event        Owner\n===== ============ =====\n"
            "14:02 Writes fail.\n14:20              Ben\n===== ============ =====\n",
        ),
        *(
            (
                syntax,
                "<table><tr><th>Time</th><th>Event</th><th>Owner</th></tr>\n<tr><td>14:02</td><td>Writes fail.</td>"
                "<td></td></tr><tr><td>14:20</td><td></td><td>Ben</td></tr></table>",
            )
            for syntax in ("html", "markdown")
        ),
    ],
    ids=["pipes", "tabs", "grid", "asciidoc", "rst", "html", "html in markdown"],
)
def test_a_table_keeps_its_header_and_its_columns(syntax, text):
    shown = draft(text, syntax)
    assert [texts(row, "*") for row in shown.xpath(".//tr")] == TABLE
    assert texts(shown, ".//th") == TABLE[0]


def test_lists_keep_their_nesting_their_numbers_and_their_tick_boxes():
    shown = draft(
        "3. Roll back.\n   - Restart it.\n     1. The primary.\n     1. The replica.\n\n   Then wait.\n\n"
        "   ```sh\n   undo\n     --all\n   ```\n4. Tell them.\n\n"
        "- [x] Add an alert.\n- [ ] Add a test.\n\n> - A quoted item.\n"
    )
    assert (shown.xpath("ol/li/@value"), shown.xpath("ol/li/ul/li/ol/li/@value")) == (["3", "4"], ["1", "2"])
    assert texts(shown, "ol/li[1]/div") == ["Roll back.", "Then wait.", "undo --all"]
    assert shown.xpath("string(.//pre)") == "undo\n  --all"
    assert [(words(box.getparent()), box.checked) for box in shown.xpath(".//input")] == [
        ("Add an alert.", True),
        ("Add a test.", False),
    ]
    assert texts(shown, "blockquote/ul/li") == ["A quoted item."]


def test_what_holds_no_prose_keeps_its_cell_or_its_item():
    shown = draft(
        "| Step | Done | Owner |\n|-|-|-|\n| Add an alert. | :white_check_mark: | [TODO: who] |\n| ![](a.png) | | |\n\n"
        "- [x] Add a test.\n- [ ] [TODO: add more]\n- ![](b.png)\n"
    )
    assert [texts(row, "td") for row in shown.xpath(".//tr[td]")] == [
        ["Add an alert.", ":white_check_mark:", "[TODO: who]"],
        ["Picture", "", ""],
    ]
    assert texts(shown, "ul/li") == ["Add a test.", "[TODO: add more]", "Picture"]
    assert [box.checked for box in shown.xpath(".//input")] == [True, False]


def test_a_footnote_keeps_its_mark_and_its_styles():
    shown = draft("It failed.[^a]\n\n[^a]: See **this**.\n")
    assert (texts(shown, ".//sup"), texts(shown, ".//*[@class='as-footnote']//strong")) == (["a", "a"], ["this"])


def test_a_paste_from_word_has_its_headings_and_bullets():
    shown = draft("CHALLENGE\nIt cost us dearly.\n•\tJobs failed.\no\tThey did so often.\n•\tCosts rose.", "plaintext")
    assert texts(shown, ".//*[@class='as-heading']") == ["CHALLENGE"]
    assert [texts(shown, path) for path in ("ul/li/div", "ul/li/ul")] == [
        ["Jobs failed.", "Costs rose."],
        ["They did so often."],
    ]


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        ("markdown", "We **didn’t** lose ~~any~~ rows in `db` &amp; teh logs."),
        ("html", "<p>We <b>didn&rsquo;t</b> lose <s>any</s> rows in <code>db</code> &amp; teh logs.</p>"),
        ("asciidoc", "We *didn’t* lose [.line-through]#any# rows in `db` & teh logs."),
    ],
)
def test_words_keep_their_style_and_a_mark_its_place(syntax, text):
    shown = draft(text, syntax)
    assert words(shown) == "We didn’t lose any rows in db & teh logs."
    assert [texts(shown, f".//{tag}") for tag in ("strong", "del", "code", "mark[@class='info']")] == [
        ["didn’t"],
        ["any"],
        ["db"],
        ["teh"],
    ]


def test_comments_stay_private_and_nothing_is_run_or_fetched():
    view = page(
        "<!-- secret -->\n\n%%\nsecret\n%%\n\n{% comment %}\nsecret\n{% endcomment %}\n\n"
        "We met <!-- secret --> them %%secret%% on {% comment %}secret{% endcomment %} Monday {{/* secret */}}.\n\n"
        '![A graph](https://x.test/a.png) <img src="https://x.test/b.png"> '
        '<a href="javascript:go()">Go</a> [on](//x.test).\n\n'
        '<script src="https://x.test/c.js">secret</script>\n\n```html\n</pre><iframe src="x"></iframe>\n```\n'
    )
    assert "secret" not in words(view)
    assert "Picture: A graph" in words(view)
    assert texts(view, "//pre") == ['</pre><iframe src="x"></iframe>']
    assert not view.xpath("//script | //iframe | //@src | //@href[not(starts-with(., '#'))]")


@pytest.mark.parametrize("comment", ["<!-- secret -->", "%%secret%%", "{/* secret */}", "{# secret #}"])
def test_a_point_quotes_its_words_without_their_comment(rough_draft, comment):
    view = page(rough_draft.replace("We built a", f"We built {comment} a"))
    assert "We built a reminder" in " ".join(texts(view, "//*[@class='small quoted']"))
    assert "secret" not in html.tostring(view, encoding="unicode")


def test_an_aside_is_set_apart_under_its_title():
    shown = draft('It broke.\n\n!!! note "Why"\n\n    The pool is **shared**.\n\nWe mended it.\n')
    assert texts(shown, "div[@class='inset']/div") == ["note Why", "The pool is shared."]


def test_what_a_template_wraps_is_set_apart_between_its_tags():
    shown = draft("It broke.\n\n{% if site.internal %}\n\nThe key leaked.\n\n{% endif %}\n\nWe mended it.\n")
    assert texts(shown, "div[@class='inset']/div") == ["{% if site.internal %}", "The key leaked.", "{% endif %}"]


def test_any_depth_is_shown():
    assert words(draft(">" * 5000 + " We fixed it.")) == "We fixed it."


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("# *Cheaper* `<builds>`\n\nWe met.", "Cheaper <builds>"),
        ("---\ntitle: A </title> story\n---\n\n## Result\n\nWe met.", "A </title> story"),
        ("We met.\n\n# Later\n\nWe left.", "draft.md"),
    ],
)
def test_the_title_is_the_drafts(text, title):
    view = page(text)
    assert (texts(view, "//h1"), view.findtext(".//title")) == ([title], f"{title} · Storylint report")


def test_files_that_were_skipped_or_failed_are_named_first(tmp_path, finished_story):
    off = check_text("---\nstorylint: off\n---\n# Secret\n\nWe met.", context=Context("off.md"))
    failure = Failure(str(tmp_path / "bad.md"), f"{tmp_path / 'storylint.toml'}: is not valid TOML.")
    source = render_page([check_text(finished_story, context=Context("good.md")), off, failure])
    view = html.fromstring(source)
    assert texts(view, "//nav/h2 | //nav//li")[:3] == [
        "3 files, 2 not checked",
        "off.md Skipped",
        "bad.md Could not be checked",
    ]
    assert words(view.xpath("//article")[2]).endswith("Could not be checked storylint.toml: is not valid TOML.")
    assert tmp_path.name not in source and "Secret" not in source


def test_the_review_leads_and_its_count_links_to_the_rest(rough_draft):
    view = page(rough_draft + "\nWe recieve teh alerts becuase of it.\n")
    assert [part.get("class") for part in view.xpath("//article/*")][1:] == ["story review", "text", "story measures"]
    link = view.get_element_by_id("story1-all-points")
    assert words(link) == f"3 of {len(view.find_class('headline'))}"
    assert view.get_element_by_id(link.get("href")[1:]) is view.find_class("headline")[3]


def test_the_panel_names_its_file():
    view = html.fromstring(render_panel(check_text("We met.", context=Context("<b>.md"))))
    assert words(view.get_element_by_id("file")) == "<b>.md"
