import pytest
from lxml import html

from storylint.checker import check_text
from storylint.views.page import render_page
from storylint.views.panel import render_panel

INCIDENT = "---\nstorylint: incident\n---\n# Checkout outage\n\nCustomers could not pay.\n\n## Timeline\n\n"
ENTRIES = ("14:00 Payments start to fail.", "14:15 An alert pages Ana.", "15:00 Checkout is restored.")
SAVING = "Monthly hosting costs fell from £80,000 to £60,000, a saving of 40%."
TABLE = "| Measure | Before | After |\n|-|-|-|\n"


def panel(text):
    return html.fromstring(render_panel(check_text(text)))


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def target(element, text):
    return text[int(element.get("data-start")) : int(element.get("data-end"))]


def rows(text):
    return [
        [words(cell) for cell in row.xpath(".//th | .//td")] for row in panel(text).xpath("//*[@id='changes']//tbody")
    ]


def listed(*entries):
    return INCIDENT + "".join(f"- {entry}\n" for entry in entries)


def places(view):
    marks = (scale.xpath(".//circle/@cx | .//*[@class='grip']/@x1") for scale in view.find_class("scale"))
    return [sorted(round(float(x.rstrip("%"))) for x in scale) for scale in marks]


def lengths(view):
    return [words(line) for line in view.xpath("//*[@class='lengths']/dt")]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("We cut the wait by 40%, from 10 days to 6.", ["Wait", "10 days", "6 days", "−40%"]),
        ("In May, the renewal rate rose from 78% to 93%.", ["Renewal rate", "78%", "93%", "+15 points"]),
        ("Complaints fell from about 200 to 50.", ["Complaints", "about 200", "50", "about −75%"]),
        ("Checkout went from 9 seconds to under 1.", ["Checkout", "9 seconds", "under 1 second", "–"]),
        ("Subscribers grew from 0 to 12.", ["Subscribers", "0", "12", "–"]),
        ("Errors fell from 10,000 to 2.", ["Errors", "10,000", "2", "−99.98%"]),
        (f"{TABLE}| iOS build | 2 hours | 30 minutes |", ["iOS build", "2 hours", "30 minutes", "−75%"]),
    ],
)
def test_a_row_names_its_measure_and_computes_the_change(text, row):
    assert rows(text) == [row]


def test_a_disputed_row_quotes_the_draft():
    assert rows(SAVING) == [["Monthly hosting costs", "£80,000", "£60,000", "−25%", "The draft says “40%”"]]
    jumps = panel(SAVING).xpath("//*[@id='changes']//button")
    assert [target(jump, SAVING) for jump in jumps] == ["£80,000 to £60,000", "40%"]
    assert len(rows(SAVING.replace("40%", "25%"))[0]) == 4


def test_an_echo_has_no_row_but_a_like_measure_has():
    text = f"# Down from 40 to 10\n\n{TABLE}| Faults | 40 | 10 |\n| Calls | 40 | 10 |\n\nFaults fell from 40 to 10."
    assert [row[0] for row in rows(text)] == ["Faults", "Calls"]


def test_a_long_table_is_folded_and_cut_short():
    view = panel(TABLE + "".join(f"| Vans that were late at the depot | {n + 500} | {n} |\n" for n in range(1, 251)))
    assert len(view.xpath("//*[@id='changes']/table/tbody")) == 8
    assert words(view.get_element_by_id("more-changes")).endswith("and 50 more")


def test_sections_with_nothing_to_show_are_absent():
    story = listed(*ENTRIES).replace("storylint: incident", "storylint: case-study")
    for text in (INCIDENT, story):
        assert not panel(text).xpath("//*[@id='changes' or @id='timeline']")


@pytest.mark.parametrize("entries", [ENTRIES, ENTRIES[::-1]])
def test_the_timeline_is_to_scale_and_says_what_it_counts(entries):
    view = panel(text := listed(*entries))
    assert places(view) == [[0, 25, 100]]
    assert lengths(view) == ["Time to detect 15 minutes", "Time to resolve 1 hour"]
    assert words(view.get_element_by_id("detect-to")) == "to 14:15 An alert pages Ana."
    jumps = view.xpath("//*[@id='entries']//button")
    assert [(target(jump, text), jump.get("tabindex")) for jump in jumps] == [
        *zip(ENTRIES, ("0", "-1", "-1"), strict=True)
    ]


def test_a_length_needs_both_its_ends():
    assert lengths(panel(listed(*ENTRIES[:2], "14:30 Ana reads the logs."))) == ["Time to detect 15 minutes"]
    assert lengths(panel(listed(*ENTRIES[1:]))) == ["Time to resolve 45 minutes"]


def test_a_time_in_the_prose_on_another_clock_is_not_counted_from():
    text = listed(*ENTRIES[1:]).replace("Customers could not pay", "At 13:45 customers could not pay")
    assert lengths(panel(text))[0] == "Time to detect 30 minutes"
    assert places(panel(text))[0] == [0, 40, 100]
    assert lengths(panel(text.replace("13:45", "6:45am PDT"))) == ["Time to resolve 45 minutes"]


def test_a_short_incident_in_a_long_timeline_is_drawn_again():
    view = panel(listed(*(f"3 March 2025 {entry}" for entry in ENTRIES), "24 March 2025 10:00 The review is held."))
    assert places(view)[1] == [0, 25, 100]
    assert [words(day) for day in view.find_class("day")] == ["3 Mar", "24 Mar"]


def test_days_alone_are_drawn_to_scale():
    view = panel(listed("1 March 2025: A key leaks.", "8 March 2025: We hear of it.", "29 March 2025: It is replaced."))
    assert places(view) == [[0, 25, 100]]


def test_mixed_zones_are_listed_as_written_and_not_drawn():
    entries = ("16:42 SGT Payments start to fail.", "09:05 UTC An alert pages Ana.", "05:30 EDT Checkout is restored.")
    view = panel(text := listed(*entries))
    assert not places(view)
    assert "several zones" in words(view)
    assert {target(jump, text) for jump in view.xpath("//*[@id='entries']//button")} == set(entries)


def test_entries_at_one_time_have_no_scale():
    assert not places(panel(listed("14:00 Payments fail.", "14:00 An alert fires.", "14:00 Checkout is restored.")))


def test_five_hundred_entries_are_folded_behind_one_tab_stop():
    # In a table, the model has only one sentence to read.
    rows = "".join(f"| {10 + n // 60}:{n % 60:02} | A node is drained. |\n" for n in range(500))
    view = panel(f"{INCIDENT}| Time | Event |\n|-|-|\n{rows}")
    fold = view.get_element_by_id("many-entries")
    assert "open" not in fold.attrib
    assert fold.xpath(".//button/@tabindex") == ["0"] + ["-1"] * 499
    assert len(places(view)[0]) < 210


def test_on_the_page_every_link_lands_and_markup_stays_text():
    markup = "`<img src=x>`"
    table = f"| Time | Event |\n|-|-|\n| **14:00** | {markup} starts to fail. |\n| 15:00 | It is restored. |\n"
    headings = "".join(f"### {entry[:5]}\n\n{entry[6:]}\n\n" for entry in ENTRIES)
    bare = "".join(f"{entry[:5]}\n\n{entry[6:]}\n\n" for entry in ENTRIES)
    figures = f"\n{SAVING}\n\n{TABLE}| {markup} | 9 | 3 |\n"
    for timeline in (table, headings, bare):
        view = html.fromstring(render_page([check_text(INCIDENT + timeline + figures)]))
        ids = view.xpath("//@id")
        assert len(ids) == len(set(ids))
        assert view.xpath("//*[@id='story1-timeline']//@href")
        assert {link.removeprefix("#") for link in view.xpath("//@href")} <= set(ids)
        assert "<img src=x>" in words(view.get_element_by_id("story1-changes"))
        assert not view.xpath("//img | //@style")
        assert [words(link) for link in view.xpath("//*[@class='small related']/a")][-2:] == ["£80,000", "£60,000"]
