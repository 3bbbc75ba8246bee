import pytest

from storylint.document import apply_edits, parse, set_front_matter
from storylint.errors import StorylintError


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("head", ["---\nstorylint: incident\n---", '+++\nstorylint = "incident"\n+++'])
def test_front_matter_is_no_prose(bom, newline, head):
    text = f"{bom}{head}\nIt broke.".replace("\n", newline)
    document = parse(text, "markdown")
    assert document.front_matter.values == {"storylint": "incident"}
    assert [text[s.start : s.end] for s in document.sentences] == ["It broke."]


@pytest.mark.parametrize("first", ["It broke.", "\nNote: it broke.\n", "Note: it broke.\n\nWe saw: nothing: at all.\n"])
def test_a_leading_rule_is_not_front_matter(first):
    document = parse(f"---\n{first}\n---\n\nWe fixed it.", "markdown")
    assert document.front_matter is None
    assert "broke" in document.sentences[0].text


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("a: 1\ntitle: Acme: a story", "line 3"),
        ("a: " + "[" * 5000, "nested too deeply"),
        ("a: !!python/name:os.system", "constructor"),
        ("a: " + "b" * 19_997, "20,000 characters"),
    ],
    ids=["colon", "depth", "tag", "length"],
)
def test_faulty_front_matter_says_why(body, reason):
    document = parse(f"---\n{body}\n---\nIt broke.", "markdown")
    assert reason in document.front_matter.error
    assert [sentence.text for sentence in document.sentences] == ["It broke."]
    with pytest.raises(StorylintError, match="front matter cannot be read"):
        set_front_matter(document, "storylint", "incident")


def test_aliases_do_not_multiply():
    lines = ["a0: &a0 [x, x]", *(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(50))]
    values = parse("---\n" + "\n".join(lines) + "\n---\n", "markdown").front_matter.values
    assert values["a50"] == [[], []]


@pytest.mark.parametrize(
    "entry", ["summary: >\n  It broke\n  badly. We won.", "description: 'It broke badly. We won.'"]
)
def test_summary(entry):
    text = f"---\ntitle: We won\n{entry}\n---\n"
    first, second = parse(text, "markdown").front_matter.summary
    assert (first.text, second.text, text[second.start : second.end]) == ("It broke badly.", "We won.", "We won.")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("It broke.\r\n", "---\r\nstorylint: incident\r\n---\r\n\r\nIt broke.\r\n"),
        ("\ufeff", "\ufeff---\nstorylint: incident\n---\n"),
        ("---\n a: 1\n---\n", "---\n a: 1\n storylint: incident\n---\n"),
        ("---\n---\n", "---\nstorylint: incident\n---\n"),
        ("---\ntitle:  'A'\n---\n", "---\ntitle:  'A'\nstorylint: incident\n---\n"),
        ("---\nstorylint: 'old' # why\na: 1\n---\n", "---\nstorylint: incident # why\na: 1\n---\n"),
        ("---\nstorylint:\na: 1\n---\n", "---\nstorylint: incident\na: 1\n---\n"),
        ("---\na: &x old\nstorylint: *x\n---\n", "---\na: &x old\nstorylint: incident\n---\n"),
        ("---\nstorylint:\n   profile: old\n---\n", "---\nstorylint:\n   profile: incident\n---\n"),
        ("---\nstorylint:\n  a: 1\n---\n", "---\nstorylint:\n  profile: incident\n  a: 1\n---\n"),
        ("---\nstorylint: {a: 1}\n---\n", "---\nstorylint: {profile: incident, a: 1}\n---\n"),
        ("+++\r\na = 1 # why\r\n+++\r\n", '+++\r\na = 1 # why\r\nstorylint = "incident"\r\n+++\r\n'),
        ("+++\n[storylint]\nprofile = 'old'\n+++\n", "+++\n[storylint]\nprofile = 'incident'\n+++\n"),
    ],
)
def test_set_front_matter(before, after):
    assert apply_edits(before, [set_front_matter(parse(before, "markdown"), "storylint", "incident")]) == after


@pytest.mark.parametrize("body", ["a: 1\n? storylint", "a: &x\n  b: 1\nstorylint: *x"])
def test_an_edit_that_would_not_read_back_is_refused(body):
    with pytest.raises(StorylintError, match="cannot be changed safely"):
        set_front_matter(parse(f"---\n{body}\n---\n", "markdown"), "storylint", "incident")


@pytest.mark.parametrize("value", ["C:\\my profiles\\a: b.json", "no", "1.0", "é #1", ""])
def test_a_value_that_is_set_reads_back(value):
    text = apply_edits("", [set_front_matter(parse("", "markdown"), "storylint", value)])
    assert parse(text, "markdown").front_matter.values == {"storylint": value}
