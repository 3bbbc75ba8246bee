"""`storylint comment`, with its copies read back by other means than the product's."""

import os
import random
import re
import zipfile
from io import BytesIO
from pathlib import Path

import docx
import pytest
from lxml import etree
from systems import needs_links
from word_files import (
    BY_ANN,
    PICTURE,
    STRICT,
    R,
    W,
    blocks_of,
    control,
    field,
    p,
    r,
    table,
    tag,
    text_box,
    val,
    word_file,
)

from storylint.document.word import Extract
from storylint.document.word.comments import Comment, with_comments

EXAMPLES = Path(__file__).parents[2] / "examples"
INCIDENT = (EXAMPLES / "incident-draft.md").read_text("utf-8").replace("nightly", "nigthly")
ANN = tag("comment", p("Is this right?"), f'w:id="0" {BY_ANN}')


def parts(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def own(element, name):
    return element.get(f"{{{etree.QName(element).namespace}}}{name}")


def comments_in(data):
    """Each comment's author, text and marked words."""
    files, marked, opened, referred = parts(data), {}, set(), []
    for element in etree.fromstring(files["word/document.xml"]).iter():
        name, key = etree.QName(element).localname, own(element, "id")
        if name == "commentRangeStart":
            opened.add(key)
        elif name == "commentRangeEnd":
            opened.remove(key)
        elif name == "commentReference":
            referred.append(key)
        for key in opened if name == "t" else ():
            marked[key] = marked.get(key, "") + element.text
    comments = etree.fromstring(files["word/comments.xml"])
    assert not opened
    assert sorted(referred) == sorted(own(comment, "id") for comment in comments)
    return [
        (own(c, "author"), "\n".join("".join(line.itertext()) for line in c), marked.get(own(c, "id")))
        for c in comments
    ]


def characters(data):
    """Each character, with its formatting and all that it stands in."""

    def settings(element):
        """A tracked change of formatting takes a new id when its run is split."""
        found = (inner for part in element if part.tag.endswith("Pr") for inner in part.iter())
        return [(inner.tag, [pair for pair in inner.items() if not pair[0].endswith("}id")]) for inner in found]

    return [
        (letter, around)
        for node in etree.fromstring(parts(data)["word/document.xml"]).iter("{*}t", "{*}delText", "{*}tab", "{*}pict")
        for around in [[(outer.tag, dict(outer.attrib), settings(outer)) for outer in node.iterancestors()]]
        for letter in node.text or [node.tag]
    ]


def much_edited(markdown, **options):
    """In runs that start anywhere, with formatting, tracked changes, controls and a colleague's comment."""
    rng, ids = random.Random(1), iter(range(1, 10_000))

    def runs(text):
        for part in re.findall(f".{{1,{rng.randint(5, 40)}}}", text):
            changed = tag("rPrChange", tag("rPr"), f'w:id="{next(ids)}" {BY_ANN}')
            run, change = (
                r(part, rng.choice(["", val("u", "wave"), f"<w:smallCaps/>{changed}"])),
                f'w:id="{next(ids)}" {BY_ANN}',
            )
            gone = tag("del", tag("r", tag("delText", "gone")), change)
            yield rng.choice([run, tag("ins", run, change), control(run), tag("hyperlink", run), run + gone])

    *blocks, last = blocks_of(markdown, runs)
    last = last.replace("</w:pPr>", '</w:pPr><w:commentRangeStart w:id="0"/>').removesuffix("</w:p>")
    last += '<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r></w:p>'
    return word_file(*blocks, last, comments=ANN, settings="<w:trackRevisions/>", **options)


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("*-draft.md")))
def test_a_story_gets_the_same_findings_in_word_as_in_markdown(storylint, write, name):
    text = (EXAMPLES / name).read_text("utf-8")
    run = storylint("check", write("a.md", text), write("a.docx", much_edited(text)), "--format", "json")
    markdown, word = (
        (d["scores"], [(f["rule"], f["message"], d.get("text", text)[f["start"] : f["end"]]) for f in d["findings"]])
        for d in run.json["documents"]
    )
    assert word == markdown
    assert word[1]


def test_a_story_gets_the_same_findings_however_tables_and_controls_lay_it_out(storylint, write):
    title, *rest = (EXAMPLES / "case-study-draft.md").read_text("utf-8").split("\n## ")
    title = "".join(blocks_of(title))
    names = [section.partition("\n")[0] for section in rest]
    headings = [p(name, style="Heading1") for name in names]
    bodies = ["".join(blocks_of(section.partition("\n")[2])) for section in rest]
    sections = [heading + body for heading, body in zip(headings, bodies, strict=True)]
    layouts = [
        title + "".join(sections),
        table([title + "".join(sections), p(PICTURE)]),
        title + table(sections),
        title + table(names, bodies),
        title + table(*zip(names, bodies, strict=True)),
        title + "".join(table(own) for own in zip(headings, bodies, strict=True)),
        control(title + table(*([control(section)] for section in sections))),
    ]
    run = storylint("check", *(write(f"{n}.docx", word_file(own)) for n, own in enumerate(layouts)), "--format", "json")
    plain, *others = ((d["scores"], [f["message"] for f in d["findings"]]) for d in run.json["documents"])
    assert others == [plain] * (len(layouts) - 1)
    assert any("not 40%" in message for message in plain[1])


@pytest.mark.parametrize("is_strict", [False, True])
def test_every_comment_is_on_its_words_and_nothing_else_changes(storylint, write, is_strict):
    original = much_edited(INCIDENT, is_strict=is_strict)
    (checked,) = storylint("check", write("draft.docx", original), "--format", "json").json["documents"]
    run = storylint("comment", "draft.docx", "-o", "copy.docx")
    assert (run.code, run.err) == (0, "")
    assert f"{len(checked['findings'])} findings" in run.out

    copy = Path("copy.docx").read_bytes()
    ann, review, *found = comments_in(copy)
    assert ann == comments_in(original)[0]
    before, after = (etree.fromstring(parts(data)["word/comments.xml"])[0] for data in (original, copy))
    assert etree.tostring(after) == etree.tostring(before)
    assert review[1].startswith("Review: Not ready.")
    assert review[2] == "Logins failed on 4 June"
    for (author, text, words), finding in zip(found, checked["findings"], strict=True):
        assert (author, words) == ("Storylint", checked["text"][finding["start"] : finding["end"]])
        assert finding["message"] in text
    assert {"25 minutes", "nigthly"} <= {words for _, _, words in found}

    assert Path("draft.docx").read_bytes() == original
    assert characters(copy) == characters(original)
    changed = {name for name, _ in parts(copy).items() ^ parts(original).items()}
    assert changed == {"word/document.xml", "word/comments.xml"}
    ids = re.findall(rb'<w:(?:ins|del|rPrChange|commentReference) w:id="(\d+)"', parts(copy)["word/document.xml"])
    assert len(ids) == len(set(ids))


def test_a_first_comment_adds_the_part_that_holds_comments(storylint, write, word_draft):
    assert storylint("comment", word_draft, "-o", "copy.docx").code == 0
    assert {comment.author for comment in docx.Document("copy.docx").comments} == {"Storylint"}
    storylint("comment", write("strict.docx", word_file(p("We won."), is_strict=True)), "-o", "copy.docx")
    files = parts(Path("copy.docx").read_bytes())
    assert f"{STRICT[R]}/comments".encode() in files["word/_rels/document.xml.rels"]
    assert STRICT[W].encode() in files["word/comments.xml"]


def test_commenting_a_copy_replaces_its_comments(storylint, write):
    storylint("comment", write("draft.docx", much_edited(INCIDENT)), "-o", "one.docx")
    storylint("comment", "one.docx", "-o", "two.docx")
    one, two = (Path(name).read_bytes() for name in ("one.docx", "two.docx"))
    assert comments_in(two) == comments_in(one)
    write("storylint.toml", 'words = ["nigthly"]')
    storylint("comment", "two.docx", "-o", "three.docx")
    gone = set(comments_in(two)[2:]) - set(comments_in(Path("three.docx").read_bytes()))
    assert [words for _, _, words in gone] == ["nigthly"]


def commented(data, *wanted):
    extract = Extract(data, "a.docx")
    spans = [re.search(re.escape(words), extract.text).span() for words in wanted]
    return with_comments(extract, [Comment(*span, (f"On {n}",)) for n, span in enumerate(spans)])


def test_comments_that_were_answered_resolved_or_made_anonymous_stay_and_are_not_repeated():
    said = [("Storylint", "On 0"), ("Ann", "No."), ("Storylint", "On 1"), ("Author", "On 2"), ("Storylint", "Old")]
    comments = "".join(
        tag("comment", tag("p", r(text), f'w14:paraId="A{n}"'), f'w:id="{n}" w:author="{author}"')
        for n, (author, text) in enumerate(said)
    )
    threads = ('w14:paraId="A1" w14:paraIdParent="A0"', 'w14:paraId="A2" w14:done="1"', 'w14:paraId="A4"')
    body = p("We won it.", *(tag("r", f'<w:commentReference w:id="{n}"/>') for n in range(len(said))))
    extended = "".join(tag("commentEx", "", thread) for thread in threads)
    copy = commented(word_file(body, comments=comments, commentsExtended=extended), "We", "won", "it")
    assert [comment[:2] for comment in comments_in(copy)] == said[:4]
    assert re.findall(rb'paraId="(\w+)"', parts(copy)["word/commentsExtended.xml"]) == [b"A1", b"A2"]


def test_places_that_overlap_or_lie_in_markup():
    tabbed = tag("r", tag("t", "🔥 a*b") + "<w:tab/>" + tag("t", "c d"))
    original = word_file(
        p(tabbed), table(["A", "B"], ["e f", "g"]), p(PICTURE), p("End", text_box(p("We won it all.")))
    )
    copy = commented(original, "a\\*b", "b\tc", "b\tc", " d\n\n| A", "f | g", "(picture)", "won")
    *exact, picture, boxed = comments_in(copy)
    assert [words for _, _, words in exact] == ["a*b", "bc", "bc", "dA", "fg"]
    assert picture[2]
    assert boxed[1] == "On 6\nIn the text box: “won”"
    assert characters(copy) == characters(original)


def jumble(rng, words, depth=0):
    """Blocks of every kind, in which no word comes twice."""

    def run():
        own = r(
            f"{next(words)} {next(words)}{rng.choice([' ', '. ', '* ', '|'])}", rng.choice(["", "<w:b/>", "<w:i/>"])
        )
        unread = r("gone", rng.choice(["<w:vanish/>", "<w:strike/>"]))
        return rng.choice([own, own + unread, control(own), tag("ins", own, BY_ANN), field("HYPERLINK a", own)])

    def block():
        if depth > 1 or rng.random() < 0.6:
            style = rng.choice(["", "", "Heading1", "ListBullet", "Quote", "Code"])
            return p(*(run() for _ in range(rng.randint(0, 3))), style=style)
        inner = [[jumble(rng, words, depth + 1) for _ in range(rng.randint(1, 3))] for _ in range(rng.randint(1, 3))]
        return rng.choice([table(*inner), control(inner[0][0]), p(run(), PICTURE)])

    return "".join(block() for _ in range(rng.randint(1, 3)))


def test_any_word_of_any_jumble_is_read_once_and_takes_its_comment():
    for seed in range(25):
        original = word_file(p("W0w"), jumble(random.Random(seed), (f"W{n}w" for n in range(1, 100_000))))
        words = re.findall(r"W\d+w", Extract(original, "a.docx").text)
        assert sorted(words) == sorted(re.findall(r"W\d+w", parts(original)["word/document.xml"].decode())), seed
        copy = commented(original, *words)
        assert [marked for _, _, marked in comments_in(copy)] == words, seed
        assert characters(copy) == characters(original), seed


def test_an_emoji_as_word_saves_it_is_marked_with_its_sentence():
    choices = f'<mc:Choice Requires="w14"/><mc:Fallback>{tag("t", "😊")}</mc:Fallback>'
    emoji = tag("r", f"<mc:AlternateContent>{choices}</mc:AlternateContent>")
    copy = commented(word_file(p("Yes. ", emoji, " We won ", emoji, " again.")), "😊 We won 😊")
    assert comments_in(copy) == [("Storylint", "On 0", "😊 We won 😊")]


def test_a_comment_on_a_whole_control_stands_outside_it():
    copy = commented(word_file(p("By ", control(control(r("Ann Lee")), "<w:text/>"), ".")), "Ann Lee", "Ann Lee")
    assert [words for _, _, words in comments_in(copy)] == ["Ann Lee"] * 2
    assert b"comment" not in re.search(rb"<w:sdt\b.*</w:sdt>", parts(copy)["word/document.xml"])[0]


def test_the_paragraph_that_opens_a_control_holds_no_reference():
    contents = control(p("Contents") + p("Impact 2"), tag("docPartObj", val("docPartGallery", "Table of Contents")))
    original = word_file(control(p("Our title"), "<w:text/>"), contents, p("We won.", style="Quote"))
    copy = commented(original, "title")
    assert comments_in(copy) == [("Storylint", "On 0", "title")]
    (reference,) = etree.fromstring(parts(copy)["word/document.xml"]).iter("{*}commentReference")
    assert [etree.QName(own).localname for own in reference.getparent().getparent()] == ["pPr", "r", "r"]
    assert "".join(reference.getparent().getparent().itertext()) == "We won."


def test_comments_find_their_words_in_a_layout_that_is_read_out_of_order(storylint, write):
    passages = ["The nigthly job failed for all.", "We added a secnod database to it.", "Costs fell by TBD a year."]
    storylint(
        "comment", write("a.docx", word_file(table(["Challenge", "Solution", "Results"], passages))), "-o", "b.docx"
    )
    assert [words for _, _, words in comments_in(Path("b.docx").read_bytes())] == [
        "Challenge",
        "nigthly",
        "secnod",
        "TBD",
    ]


@pytest.mark.parametrize(
    "name",
    ["draft.docx", "./draft.docx", "none/../draft.docx", pytest.param("soft.docx", marks=needs_links), "hard.docx"],
)
def test_the_original_is_refused_as_the_copy_under_any_name(storylint, word_draft, name):
    before = Path(word_draft).read_bytes()
    if link := {"soft.docx": os.symlink, "hard.docx": os.link}.get(name):
        link(word_draft, name)
    run = storylint("comment", word_draft, "-o", name)
    assert run.code == 2
    assert "is the draft itself" in run.err
    assert Path(word_draft).read_bytes() == before


@pytest.mark.parametrize(
    ("name", "content", "copy", "cure"),
    [
        ("a.md", "We won.", "copy.docx", "is not a .docx file"),
        ("a.docx", "We won.", "copy.docx", "Open it in Word"),
        ("a.docx", word_file(p()), "copy.docx", "a.docx: "),
        ("README.docx", word_file(p("We won.")), "copy.docx", "no copy was written"),
        ("a.docx", word_file(p("We won.")), "copy.md", "ends in .docx"),
        ("a.docx", word_file(p("We won.")), "a.docx/copy.docx", "cannot be written"),
    ],
    ids=["text", "damaged", "empty", "off", "suffix", "unwritable"],
)
def test_a_refusal_leaves_no_file(storylint, write, name, content, copy, cure):
    run = storylint("comment", write(name, content), "-o", copy)
    assert run.code == 2
    assert cure in run.err
    assert [path.name for path in Path().iterdir() if path.is_file()] == [name]
