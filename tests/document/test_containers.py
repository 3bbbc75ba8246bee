"""Containers are walls. The drafts are built from known wrappers, so what is checked owes nothing to the parser."""

import random
import re
from itertools import count
from typing import NamedTuple

import pytest

from storylint import apply_edits, check_text
from storylint.document import Gap, Under, can_move, can_reach, chunks_of, insert_paragraph, move, move_chunks, parse
from storylint.document.containers import is_withheld
from storylint.document.deletion import delete_sentence


class Kind(NamedTuple):
    # What stands before, between and after its bodies, and before each of their lines.
    marks: tuple[str, ...]
    margin: str = ""
    holds_blocks: bool = True


FENCED = [
    ("{% if site.internal %}", "{% endif %}"),
    ("{%- unless page.public -%}", "{% else %}", "{%- endunless -%}"),
    ("{% capture aside %}", "{% endcapture %}"),
    ('{% hint style="info" %}', "{% endhint %}"),
    ('{% callout type="note" %}', "{% /callout %}"),
    ('{{< quote author="Ann Lee" >}}', "{{< /quote >}}"),
    ("{{% notice tip %}}", "{{% /notice %}}"),
    ("{{ if .Params.internal }}", "{{ else }}", "{{ end }}"),
    ('<div class="internal" markdown="1">', "</div>"),
    ("<details>\n<summary>More</summary>", "</details>"),
    ("<blockquote>", "</blockquote>"),
    ("<Callout onClose={() => hide(1 > 0)}>", "</Callout>"),
    ('<Tabs>\n<Tabs.Tab title="One">', '</Tabs.Tab>\n<Tabs.Tab title="Two">', "</Tabs.Tab>\n</Tabs>"),
    ("{isStaff && (\n<>", "</>\n)}"),
    ("<!-- BEGIN INTERNAL -->", "<!-- END INTERNAL -->"),
    (":::note", ":::"),
    ('::: {.content-hidden when-profile="public"}', ":::"),
    ("::::{tab-set}\n:::{tab-item} One", ":::\n:::{tab-item} Two", ":::\n::::"),
    ("/// warning", "///"),
]
KINDS = [
    *(Kind(tuple(gap * (at > 0) + mark + gap * (at < len(marks) - 1) for at, mark in enumerate(marks)))
      for marks in FENCED for gap in ("\n", "\n\n")),
    Kind(("```{warning}\n:class: big\n\n", "\n```"), holds_blocks=False),
    Kind(('!!! note "Next"\n\n', ""), "    "),
    Kind(("??? tip\n", ""), "    "),
    Kind(('=== "Before"\n\n', '\n\n=== "After"\n\n', ""), "    "),
    Kind(("> [!NOTE]\n", ""), "> ", False),
    Kind(("> [!quote]- A customer\n", ""), "> ", False),
    Kind(("%%\n", "\n%%"), holds_blocks=False),
    Kind(("", "\n{: .notice}"), holds_blocks=False),
    Kind(("{: .warning }\n", ""), holds_blocks=False),
    Kind(("(pool-size)=\n", ""), holds_blocks=False),
    Kind(("", " ^a1b2c3"), holds_blocks=False),
    Kind(("{% if site.internal %}", "{% endif %}"), holds_blocks=False),
]  # fmt: skip
PROMPT = "[TODO: Say more]"


class Draft:
    """Each sentence has a number of its own."""

    def __init__(self, rng, kind):
        self.rng, self.numbers = rng, count(100)
        # The text of each outermost wrapper, and the numbers in each body of any wrapper.
        self.wrappers, self.bodies = [], []
        parts = [self.wrapped(kind, depth=0), *(self.plain() for _ in range(3)), "## Results"]
        parts += [self.wrapped(rng.choice(KINDS), depth=0) for _ in range(rng.randint(0, 1))]
        rng.shuffle(parts)
        self.newline = rng.choice(["\n", "\n", "\r\n"])
        self.text = "\n\n".join(["# Title", *parts]).replace("\n", self.newline) + self.newline

    def paragraph(self):
        return " ".join(f"We fixed fault {next(self.numbers)} today." for _ in range(self.rng.randint(1, 3)))

    def plain(self):
        return f"- {self.paragraph()}\n- {self.paragraph()}" if self.rng.random() < 0.2 else self.paragraph()

    def wrapped(self, kind, depth):
        text = kind.marks[0]
        for mark in kind.marks[1:]:
            blocks = [self.paragraph()]
            if kind.holds_blocks and self.rng.random() < 0.7:
                is_nested = depth == 0 and self.rng.random() < 0.4
                blocks += [self.wrapped(self.rng.choice(KINDS), 1), self.paragraph()] if is_nested else [self.plain()]
            body = re.sub(r"(?m)^(?=.)", kind.margin, "\n\n".join(blocks))
            self.bodies.append(numbers_in(body))
            text += body + mark
        self.wrappers += [text] * (depth == 0)
        return text

    def home_of(self, sentence):
        return [body for body in self.bodies if numbers_in(sentence.text) <= body]

    def broken(self, text):
        """The wrappers that are not as they were, between blank lines, with nothing indented below."""
        text = text.replace(self.newline, "\n") + "\n"
        return [own for own in self.wrappers if not re.search(rf"(?:\A|\n\n){re.escape(own)}\n\n(?! )", text)]


def numbers_in(text):
    return set(re.findall(r"fault (\d+)", text))


def marks_and_numbers(text):
    """The marks of a draft in order, each with the sentences between it and the next."""
    words = re.findall(r"We\s+fixed\s+fault\s+\d+\s+today\.|(?<!\S)- |[^\sW]+|W", text)
    slots = [["", set()]]
    for word in words:
        if word.startswith("We"):
            slots[-1][1].add(re.search(r"\d+", word)[0])
        elif word not in ("- ", ">"):
            slots.append([word, set()])
    return slots


def drafts(index, how_many):
    return (Draft(random.Random(1000 * index + seed), KINDS[index]) for seed in range(how_many))


each_kind = pytest.mark.parametrize("index", range(len(KINDS)), ids=[repr("…".join(kind.marks)) for kind in KINDS])


@each_kind
def test_no_sentence_moves_through_a_wall(index):
    made = 0
    for draft in drafts(index, 2):
        document = parse(draft.text, "markdown")
        sentences = document.sentences
        places = [Gap(at, side) for at in range(len(sentences)) for side in ("before", "after")] + [Under(1)]
        moves = [(first, first + more, place) for first in range(len(sentences)) for more in (0, 1) for place in places]
        allowed = [(a, b, place) for a, b, place in moves if can_move(document, a, b) and can_reach(document, a, place)]
        for first, last, place in allowed:
            host = draft.home_of(sentences[place.sentence]) if isinstance(place, Gap) else []
            assert draft.home_of(sentences[first]) == draft.home_of(sentences[last]) == host, draft.text
        for first, last, place in draft.rng.sample(allowed, min(len(allowed), 6)) + draft.rng.sample(moves, 6):
            if edits := move(document, first, last, place):
                made += 1
                moved, own = apply_edits(draft.text, edits), numbers_in(sentences[first].text)
                assert all(own <= numbers_in(wrapper) for wrapper in draft.broken(moved)), (draft.text, moved)
                before, after = marks_and_numbers(draft.text), marks_and_numbers(moved)
                assert [mark for mark, _ in after] == [mark for mark, _ in before], (draft.text, moved)
                for wrapper in draft.broken(moved):
                    assert_stayed_inside(draft, wrapper, moved)
    assert made > 0


def assert_stayed_inside(draft, wrapper, moved):
    above, _, below = draft.text.partition(wrapper.replace("\n", draft.newline))
    assert moved.startswith(above) and moved.endswith(below), (draft.text, moved)
    inside = moved[len(above) : len(moved) - len(below)]
    margins = [
        {re.match("[ >]*", line)[0] for line in text.splitlines() if "fault" in line} for text in (wrapper, inside)
    ]
    assert min(margins[0]) == min(margins[1]), (draft.text, moved)


@each_kind
def test_a_container_moves_whole_or_not_at_all(index):
    made = 0
    for draft in drafts(index, 2):
        document = parse(draft.text, "markdown")
        size = len(chunks_of(document))
        for first in range(1, size):
            if edits := move_chunks(document, range(first, first + 1), draft.rng.randint(1, size)):
                made += 1
                assert draft.broken(apply_edits(draft.text, edits)) == [], draft.text
    assert made > 0


@each_kind
def test_no_prompt_is_put_inside_an_aside_and_no_deletion_takes_a_mark(index):
    for draft in drafts(index, 1):
        document = parse(draft.text, "markdown")
        marks = [mark for mark, _ in marks_and_numbers(draft.text)]
        for at, sentence in enumerate(document.sentences):
            edit = insert_paragraph(document, sentence.start, PROMPT, before=draft.rng.random() < 0.5)
            assert draft.broken(apply_edits(draft.text, [edit])) == [], (draft.text, edit)
            if deletion := delete_sentence(document, at):
                assert [mark for mark, _ in marks_and_numbers(apply_edits(draft.text, [deletion]))] == marks


def test_a_sentence_still_moves_within_its_container():
    text = "One.\n\n{% if a %}\n\nTwo. Three.\n\n{% endif %}\n"
    moved = apply_edits(text, move(parse(text, "markdown"), 1, 1, Gap(2, "after")))
    assert moved == text.replace("Two. Three.", "Three. Two.")


@pytest.mark.parametrize("opener", ["{% if site.internal %}", "<details>", ":::note"])
def test_a_wrapper_that_is_never_closed_holds_all_that_follows(opener):
    document = parse(f"One. Two.\n\n{opener}\n\nThree. Four.\n", "markdown")
    assert (move(document, 0, 0, Gap(3, "after")), move(document, 2, 2, Gap(0, "before"))) == (None, None)


@pytest.mark.parametrize(
    "between",
    ["{% include note.html %}", '{{< figure src="a.png" >}}', "<Chart data={[1]} />", "<hr>", "```\n{% if a %}\n```"],
)
def test_a_tag_that_stands_alone_or_in_code_is_no_wall(between):
    assert move(parse(f"One. Two.\n\n{between}\n\nThree. Four.\n", "markdown"), 0, 0, Gap(3, "after"))


FIRST, LATE, EARLY, LAST = (
    "14:02 Writes fail.",
    "14:41 The database restarts.",
    "14:20 We find the cause.",
    "15:07 All is well.",
)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        (f"- {FIRST}\n- {LATE}\n{{% if internal %}}\n- {EARLY}\n{{% endif %}}\n- {LAST}\n", 0),
        (f"{FIRST}\n\n{LATE}\n\n{EARLY}\n{{: .key }}\n\n{LAST}\n", 0),
        (f"{{% if internal %}}\n\n- {FIRST}\n- {LATE}\n- {EARLY}\n- {LAST}\n\n{{% endif %}}\n", 1),
        (f"- {FIRST}\n- {LATE} ^restart\n- {EARLY}\n- {LAST}\n", 1),
        (f"### {FIRST}\n\n### {LATE}\n\n<details>\n\n### {EARLY}\n\n### {LAST}\n\n</details>\n", 0),
    ],
)
def test_a_timeline_entry_does_not_move_through_a_wall(text, moves):
    findings = [finding for finding in check_text(text).findings if finding.rule == "time/order"]
    fixed = [apply_edits(text, fix.edits) for finding in findings for fix in finding.fixes()]
    assert (len(findings), len(fixed)) == (1, moves)
    for after in fixed:
        assert after.index(EARLY) < after.index(LATE)
        assert sorted(after.splitlines()) == sorted(text.splitlines())


@pytest.mark.parametrize(
    ("opener", "closer", "expected"),
    [
        ("{% if site.internal %}", "{% endif %}", True),
        ("<!-- BEGIN INTERNAL -->", "<!-- END INTERNAL -->", True),
        ("::: {.content-hidden}", ":::", True),
        (":::note", ":::", False),
    ],
)
def test_what_a_condition_holds_is_withheld(opener, closer, expected):
    document = parse(f"One.\n\n{opener}\n\nTwo.\n\n{closer}\n", "markdown")
    assert [is_withheld(document, sentence.start) for sentence in document.sentences] == [False, expected]
