"""What a Word file reads as."""

import zipfile
from io import BytesIO

import pytest
from word_files import (
    BY_ANN,
    DOWN,
    PICTURE,
    UP,
    cell,
    control,
    field,
    field_mark,
    p,
    r,
    style,
    table,
    tag,
    text_box,
    val,
    word_file,
)

from storylint.document import parse
from storylint.document.word import to_markdown
from storylint.errors import StorylintError

BOLD, MONO = "<w:b/>", '<w:rFonts w:ascii="Consolas"/>'
STYLES = "".join(
    (
        style("berschrift1", "heading 1"),
        style("Own", "Acme Section", "berschrift1"),
        style("OwnBlue", "Acme Section Blue", "Own"),
        style("Outlined", "Chapter", paragraph=val("outlineLvl", 2)),
        style("Lead", "Lead", "berschrift1", paragraph=val("outlineLvl", 9)),
        style("a3", "Überschrift 2"),
        style("a4", "Titre 3"),
        style("Title", "Title"),
        style("Subtitle", "Subtitle", "Title"),
        style("TOCHeading", "TOC Heading", "berschrift1"),
        style("Loop", "Loop", "Round"),
        style("Round", "Round", "Loop"),
        style("Guide", "Guidance", run="<w:vanish/>"),
        style("SmallGuide", "Small Guidance", "Guide"),
        style("Cut", "Cut", run="<w:strike/>"),
        style("Note", "Note mark", run=UP),
        style("Loud", "Loud", run=BOLD),
        style("Bullets", "Acme Bullets", paragraph=tag("numPr", val("numId", 1))),
        style("MoreBullets", "More Bullets", "Bullets"),
        style("Twice", "heading 2,h2"),
        style("Pre", "Preformatted Text"),
    )
)
NUMBERING = "".join(
    tag("abstractNum", tag("lvl", val("numFmt", kind), 'w:ilvl="0"'), f'w:abstractNumId="{key}"')
    + tag("num", val("abstractNumId", key), f'w:numId="{key}"')
    for key, kind in ((1, "bullet"), (2, "decimal"))
)
ONE, TWO = "Orders failed for an hour.", "We added a second database."


def item(text, numbering, depth=0):
    return p(text, properties=tag("numPr", val("ilvl", depth) + val("numId", numbering)))


def spanning(text, columns):
    return cell(text, properties=val("gridSpan", columns))


STYLED = {
    "based on a heading": (p("Impact", style="OwnBlue") + p("More", style="Outlined"), "# Impact\n\n### More"),
    "taken out of the outline": (p("Contents", style="TOCHeading") + p("Read on", style="Lead"), "Read on"),
    "localised": (p("Ursache", style="a3") + p("Suite", style="a4"), "## Ursache\n\n### Suite"),
    "title": (p("A", style="Title") + p("B", style="Subtitle") + p("C", style="Own"), "# A\n\nB\n\n## C"),
    "prose in a heading's style": (p(f"{ONE} " * 5, style="Own"), " ".join([ONE] * 5)),
    "based on itself": (p(ONE, style="Loop"), ONE),
    "bold by style": (p("What came next", style="Loud"), "**What came next**"),
    "large": (p(r("Next up", val("sz", 32))) + p(r(ONE, val("sz", 22))), f"**Next up**\n\n{ONE}"),
    "label": (p(r("Challenge. ", BOLD), "Jobs ", r("failed", BOLD), "."), "**Challenge.** Jobs failed."),
    "italic": (p(r("Say who was hit.", "<w:i/>")), "*Say who was hit.*"),
    "lists": (
        p("a", style="MoreBullets") + item("b", 2) + item("c", 1, 1) + item("☒ d", 2) + item("e", 0),
        "- a\n1. b\n   - c\n2. [x] d\n\ne",
    ),
    "code": (
        p("Run ", r("kubctl", MONO), " on each of the hosts.") + p("a ```", style="Pre") + p(r("b", MONO)),
        "Run `kubctl` on each of the hosts.\n\n````\na ```\nb\n````",
    ),
    "all in Courier": (p(r(ONE, MONO)), ONE),
    "hidden": (p(ONE, r(" No.", "<w:vanish/>"), r(" No.", val("rStyle", "SmallGuide"))) + p("No", style="Guide"), ONE),
    "shown again": (p(r("A ", val("vanish", "false")), r("b", val("rStyle", "Guide")), style="Guide"), "A b"),
    "struck": (p(ONE, r("a", "<w:strike/>"), r("b", "<w:dstrike/>"), r("c", val("rStyle", "Cut"))), ONE),
    "struck no longer": (p(r(ONE, tag("rPrChange", tag("rPr", "<w:strike/>")))), ONE),
    "powers": (p("10", r("6", UP), " of 5 m", r("2", UP), " at 10", r("-", UP), r("3", UP)), "10⁶ of 5 m² at 10⁻³"),
    "note marks": (
        p("In 2023", r("1", val("rStyle", "Note")), " Acme", r("TM", UP), " saved $2m", r("2, 3 ", UP), "net."),
        "In 2023 Acme saved $2m net.",
    ),
    "marks that part words": (
        p("It fell.", r("2", UP), "Then 10", r("1", UP), " of 40", r("note 3", UP), " hit 5", r("o", UP), "C."),
        "It fell. Then 10 of 40 hit 5°C.",
    ),
    "raised by hand": (p("10", r("6", val("position", 8) + val("sz", 14)), r(" or 2", val("position", 8))), "10⁶ or 2"),
    "named twice": (p("Impact", style="Twice"), "## Impact"),
    "ordinals and formulas": (p("4", r("th", UP), " CO", r("2", DOWN), " 10", r("2", DOWN)), "4th CO2 10₂"),
}
WRAPPED = {
    "controls": (control(p("We ", control(r("won")), ".")), "We won."),
    "empty control": (p("Owner: ", control(r("[Name]"), "<w:showingPlcHdr/>")), "Owner: [TODO: (Name)]"),
    "contents": (control(p("Impact 2"), tag("docPartObj", val("docPartGallery", "Table of Contents"))) + p(ONE), ONE),
    "contents field": (
        p(field_mark("begin"), tag("r", tag("instrText", " TOC \\o")), field_mark("separate"), "Impact")
        + p("Cause", field("PAGEREF a", r("2")), field_mark("end"))
        + p(ONE),
        ONE,
    ),
    "field in an instruction": (
        p(field(f"IF </w:instrText></w:r>{field('A', r('no'))}<w:r><w:instrText>", r("yes"))),
        "yes",
    ),
    "field with no end": (p(field_mark("begin"), ONE), ONE),
    "links": (
        p("Done!", tag("hyperlink", r("a [b] "), 'r:id="rIdLink"'), field('HYPERLINK "https://y.test"', r("c"))),
        "Done\\![a \\[b\\]](https://x.test/issues/7%20%28a%29) [c](https://y.test)",
    ),
    "symbols": (p("5", tag("r", '<w:sym w:char="F0E0"/>'), "9", tag("r", '<w:br w:type="page"/>'), "On"), "5→9  \nOn"),
    "invisible indent": (p(f"\u200b \u200b {ONE}"), ONE),
    "joined paragraphs": (p("We ", properties=tag("rPr", tag("del", "", BY_ANN))) + p("won."), "We won."),
    "picture": (p(PICTURE) + p("Figure 1", style="Caption"), "![](picture)"),
    "sidebar": (p(ONE, text_box(p(TWO))), f"{ONE}\n\n|  |\n| --- |\n| {TWO} |"),
    "pull quote and label": (p(ONE, text_box(p(f"“{ONE}”"), p("Ann")), text_box(p("API gateway"))), ONE),
    "box with a heading": (
        p(ONE, text_box(p("Facts", style="Own"), p("Ten"))) + p(TWO) + p("End", style="Own"),
        f"{ONE}\n\n{TWO}\n\n# Facts\n\nTen\n\n# End",
    ),
}
TABLES = {
    "page": (
        table([cell(p("Impact", style="Own"), ONE, item("a", 1)), "Health"]),
        f"# Impact\n\n{ONE}\n\n- a\n\nHealth",
    ),
    "one column": (table(["Impact"], [ONE]), f"Impact\n\n{ONE}"),
    "two columns of prose": (table([cell(ONE, TWO), cell(TWO, ONE)]), f"{ONE}\n\n{TWO}\n\n{TWO}\n\n{ONE}"),
    "columns": (table(["Challenge", "Solution"], [ONE, TWO]), f"## Challenge\n\n{ONE}\n\n## Solution\n\n{TWO}"),
    "form": (
        table(["Date", "4 May"], ["Impact", ONE], ["What we changed", TWO], ["Root cause", ONE]),
        f"|  |  |\n| --- | --- |\n| Date | 4 May |\n\n## Impact\n\n{ONE}\n\n"
        f"## What we changed\n\n{TWO}\n\n## Root cause\n\n{ONE}",
    ),
    "grid of sections": (
        table(
            [spanning(p("Acme", style="Own"), 2)],
            ["Challenge", "Solution"],
            [ONE, TWO],
            ["Results", "Next steps"],
            [item("a", 1), ONE],
        ),
        f"# Acme\n\n## Challenge\n\n{ONE}\n\n## Solution\n\n{TWO}\n\n## Results\n\n- a\n\n## Next steps\n\n{ONE}",
    ),
    "banners": (
        table([spanning("Impact", 2)], [ONE, TWO], ["", ONE], [spanning("Timeline", 2)], ["09:00", ONE]),
        f"## Impact\n\n{ONE}\n\n{TWO}\n\n{ONE}\n\n## Timeline\n\n|  |  |\n| --- | --- |\n| 09:00 | {ONE} |",
    ),
    "form with the writer's own labels": (
        table(["Where we were", f"{ONE} {TWO}"], ["How we helped", cell(item("a", 1), item("b", 1))]),
        f"## Where we were\n\n{ONE} {TWO}\n\n## How we helped\n\n- a\n- b",
    ),
    "data under names of sections": (
        table(["Problem", "Action"], [ONE, TWO], [TWO, ONE]),
        f"| Problem | Action |\n| --- | --- |\n| {ONE} | {TWO} |\n| {TWO} | {ONE} |",
    ),
    "key facts beside the story": (
        table(["Impact", ONE], ["Root cause", TWO]) + p(ONE) * 4,
        f"|  |  |\n| --- | --- |\n| Impact | {ONE} |\n| Root cause | {TWO} |" + f"\n\n{ONE}" * 4,
    ),
    "nested": (table([cell(ONE, table(["A", "B"], ["c", "d"]))]), f"{ONE}\n\n| A | B |\n| --- | --- |\n| c | d |"),
    "header in a heading's style": (
        table([p("Time", style="Own"), p("Event", style="Own")], ["09:00", cell(ONE, TWO)]),
        f"| Time | Event |\n| --- | --- |\n| 09:00 | {ONE} {TWO} |",
    ),
    "no header": (
        table(["09:00", "Alert"], ["09:05", "Fix"]),
        "|  |  |\n| --- | --- |\n| 09:00 | Alert |\n| 09:05 | Fix |",
    ),
    "merged": (
        table(
            [spanning("Costs by site", 3)],
            ["Site", "Item", "Cost"],
            [cell("Leeds", properties=val("vMerge", "restart")), "Rent", "4"],
            [cell("old", properties="<w:vMerge/>"), "Power", "5"],
            [spanning("Total", 2), "9"],
        ),
        "Costs by site\n\n| Site | Item | Cost |\n| --- | --- | --- |\n"
        "| Leeds | Rent | 4 |\n|  | Power | 5 |\n| Total |  | 9 |",
    ),
    "deleted and repeated rows": (
        table(
            ["A", "B"],
            tag("tr", tag("trPr", "<w:del/>") + cell("x") * 2),
            control(tag("tr", cell("c") + control(cell("d")))),
        ),
        "| A | B |\n| --- | --- |\n| c | d |",
    ),
}
CASES = STYLED | WRAPPED | TABLES


@pytest.mark.parametrize("name", CASES)
def test_transitional_and_strict_files_read_as(name):
    body, markdown = CASES[name]
    for is_strict in (False, True):
        data = word_file(body, styles=STYLES, numbering=NUMBERING, is_strict=is_strict)
        assert to_markdown(data, "a.docx") == f"{markdown}\n"


@pytest.mark.parametrize(
    "text", ["::: a %% b %% c", "!!! a ![b](c) $x$ $5", "> a `b` &amp; [c]: d", "+--- a_b_ ~~c~~ <i>"]
)
def test_what_looks_like_markup_is_text(text):
    document = parse(
        to_markdown(word_file(p(ONE), p(*map(r, f"Then {text} end.")), p(r(f"{text} end."))), "a"), "markdown"
    )
    assert " ".join(sentence.text for sentence in document.sentences) == f"{ONE} Then {text} end. {text} end."


def test_a_file_of_very_many_runs_with_its_text_in_another_part():
    data = word_file(p(*[r(letter, val("lang", "en-GB")) for letter in ONE + " "] * 1000), main="document2")
    assert to_markdown(data, "a.docx") == " ".join([ONE] * 1000) + "\n"


def test_an_unconverted_web_page_is_refused():
    with pytest.raises(StorylintError, match="Open it in Word and save it"):
        to_markdown(word_file("<w:altChunk/>"), "a.docx")


def test_entities_are_refused():
    data = BytesIO()
    with zipfile.ZipFile(BytesIO(word_file(p("TEXT")))) as source, zipfile.ZipFile(data, "w") as archive:
        for name in source.namelist():
            declared = b'<!DOCTYPE a [<!ENTITY e "x">]>' * (name == "word/document.xml")
            archive.writestr(name, declared + source.read(name).replace(b"TEXT", b"&e;"))
    with pytest.raises(StorylintError, match="is damaged"):
        to_markdown(data.getvalue(), "a.docx")


def test_comments_and_instructions_in_the_xml_are_passed_over():
    aside = "<!-- Made by a script --><?tool step?>"
    plain, noted = word_file(p(r("It broke."))), word_file(aside, p(aside, r("It broke.", aside)))
    assert to_markdown(noted, "a.docx") == to_markdown(plain, "a.docx") == "It broke.\n"
