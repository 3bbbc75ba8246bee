from base64 import b64encode
from hashlib import sha256

import pytest
from lxml import html

from storylint.checker import check_text, plan_check, run_check
from storylint.settings.resolve import Context
from storylint.story.genre import Choice
from storylint.views.page import render_page
from storylint.views.panel import render_panel
from storylint.views.wording import split_message

EARLY = "We built a reminder service in Python that sends each patient a text message two days before the appointment."
MARKUP = '`<script>alert(1)</script>` and `"><img src=x onerror=y>`'


def panel(text):
    return html.fromstring(render_panel(check_text(text)))


def page(*texts):
    return html.fromstring(render_page([check_text(text) for text in texts]))


def words(element):
    return " ".join(element.text_content().split())


def target(element, text):
    return text[int(element.get("data-start")) : int(element.get("data-end"))]


def test_the_map_is_one_tab_stop_that_reaches_every_sentence(rough_draft):
    story_map = panel(rough_draft).get_element_by_id("map")
    cells = story_map.xpath(".//*[@data-start]")
    assert "data-roving" in story_map.attrib
    assert [cell.get("tabindex") for cell in cells] == ["0"] + ["-1"] * 13
    assert target(cells[1], rough_draft) == EARLY
    assert words(cells[1]).startswith("2. Solution, out of place: We built")
    assert (len(story_map.find_class("astray")), len(story_map.find_class("band"))) == (1, 6)


def test_a_thousand_sentences_stay_wide_enough_to_click(rough_draft):
    tiles = panel("\n\n".join([rough_draft.split("\n\n")[2]] * 250)).find_class("tile")
    assert len({(tile.get("x"), tile.get("y")) for tile in tiles}) == 1000
    assert min(float(tile.get("width").rstrip("%")) for tile in tiles) > 1.5


def test_densities_names_and_figures(rough_draft):
    report = check_text(rough_draft)
    view = html.fromstring(render_panel(report))
    rows = [words(row) for row in view.xpath("//tr")]
    assert len(rows) == 10
    assert "Benefit 0 Bad" in rows
    assert {target(chip, rough_draft) for chip in view.xpath("//*[@id='found-Skill']//button")} >= {"Python"}
    figures = view.get_element_by_id("figures")
    assert "open" not in figures.attrib
    assert len(figures.xpath(".//*[@data-start]")) == report.analysis.scores.scf_all


def test_the_summary_is_checked_or_offered(rough_draft, finished_story):
    assert "draftSummary" in panel(rough_draft).xpath("//@data-command")
    assert "draftSummary" not in panel(finished_story).xpath("//@data-command")
    assert "of the key facts" in words(panel(finished_story))


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("", "A blank page"),
        ("Fernhill Clinics runs eleven physiotherapy practices.", "A story begun"),
        ("---\nstorylint: off\n---\nHello.", "Not checked"),
    ],
)
def test_empty_states_say_why(text, title):
    for view in (panel(text), page(text)):
        assert words(view.find_class("empty")[0]).startswith(f"{title} {check_text(text).reason}")
        assert not view.find_class("ring")


def test_text_that_is_no_story_offers_a_profile(rough_draft):
    report = run_check(plan_check(rough_draft, "markdown", Context("text")), Choice(None, is_settled=True))
    view = html.fromstring(render_panel(report))
    assert words(view).startswith("Not read as a story")
    assert (view.xpath("//@data-command"), view.find_class("map")) == (["pickProfile"], [])


def test_a_drafts_markup_stays_text(rough_draft):
    text = rough_draft.replace("a reminder service", MARKUP).replace("# Fewer", f"# {MARKUP}")
    report = check_text(text, context=Context("<img>.md"))
    for source in (render_panel(report), render_page([report])):
        view = html.fromstring(source)
        assert "<script>alert(1)</script>" in words(view)
        assert not view.xpath("//script | //img | //@onerror | //@style")


def test_ids_are_unique_and_every_link_lands(rough_draft, finished_story):
    for view in (panel(rough_draft), page(rough_draft, finished_story)):
        ids = view.xpath("//@id")
        assert len(ids) == len(set(ids))
        assert {link.removeprefix("#") for link in view.xpath("//@href")} <= set(ids)
        assert not view.xpath("(//details | //summary | //button | //a)[not(@id)]")


def test_the_page_needs_nothing_else(rough_draft):
    view = page(rough_draft)
    (style,), (policy,) = view.xpath("//style"), view.xpath("//meta[@http-equiv]/@content")
    digest = b64encode(sha256(style.text.encode()).digest()).decode()
    assert policy.startswith(f"default-src 'none'; style-src 'sha256-{digest}'")
    assert not view.xpath("//button | //link | //@src")
    assert view.xpath("//*[@class='map']//rect/@x") == panel(rough_draft).xpath("//*[@class='map']//rect/@x")


def test_the_page_marks_each_finding_in_the_prose(rough_draft):
    text = rough_draft.replace("We interviewed thirty patients", "We *[interviewed](https://x.test)* thirty patinets")
    (annotated,) = page(f"{text}\n[TODO Benefit: what?]\n\n| At | Step |\n|-|-|\n| 9:00 | We met them. |\n").find_class(
        "text"
    )
    assert {EARLY, "patinets", "[TODO Benefit: what?]"} <= {words(mark) for mark in annotated.xpath(".//mark")}
    (passage,) = annotated.xpath(".//div[@class='passage'][.//mark='patinets']")
    assert "We interviewed thirty patinets" in words(passage)
    assert "Change to “patients”" in words(passage)
    assert [words(row) for row in annotated.xpath(".//tr")] == ["At Step", "9:00 We met them."]


def test_the_page_keeps_the_writers_folders_to_itself(tmp_path):
    file = tmp_path / "client.md"
    source = render_page([check_text("We shipped it.", context=Context(file.as_uri(), file))])
    assert "client.md" in source
    assert tmp_path.name not in source


def test_a_headline_does_not_end_inside_a_quotation():
    assert split_message("It says “Dr. Rao”. Mend it. Now.") == ("It says “Dr. Rao”.", "Mend it. Now.")
