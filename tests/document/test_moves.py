import pytest

from storylint.document import Gap, apply_edits, can_land, can_move, move, parse


@pytest.mark.parametrize(
    ("before", "run", "gap", "after"),
    [
        ("We fixed it.\r\nIt broke.", (0, 0), (1, "after"), "It broke.\r\nWe fixed it."),
        ("One. Two. Three.\n", (2, 2), (0, "before"), "Three. One. Two.\n"),
        ("One. **Two.**[^1]\n\nThree.\n", (1, 1), (2, "after"), "One.\n\nThree. **Two.**[^1]\n"),
        ("One.\n\nTwo.\n\nThree.", (2, 2), (0, "before"), "Three.\n\nOne.\n\nTwo."),
        ("One.\n\n## Next\n\nTwo. Three.\n", (0, 0), (1, "before"), "## Next\n\nOne. Two. Three.\n"),
        ("One. Two.\n\n* Three.\n* Four.\n", (0, 0), (2, "after"), "Two.\n\n* Three.\n* One.\n* Four.\n"),
        ("- One.\n\n- Two.\n\n- Three.\n", (2, 2), (0, "before"), "- Three.\n\n- One.\n\n- Two.\n"),
        ("One. Two.\n\n- no full stop\n- Four.\n", (2, 2), (0, "before"), "no full stop\n\nOne. Two.\n\n- Four.\n"),
        ("1. One.\n2. Two.\n3. Three.\n", (0, 0), (2, "after"), "1. Two.\n2. Three.\n3. One.\n"),
        ("1. One.\n1. Two.\n\nThree. Four.", (3, 3), (0, "after"), "1. One.\n1. Four.\n1. Two.\n\nThree."),
        ("1. One.\n2. Two.\n\nThree. Four.", (0, 0), (3, "after"), "1. Two.\n\nThree. Four. One."),
        ("> We rolled\n> back.\n\nOne. Two.\n", (0, 0), (2, "after"), "One. Two.\n\n> We rolled\n> back.\n"),
        ("> One.\n\nTwo. Three.\n", (2, 2), (0, "before"), "Three.\n\n> One.\n\nTwo.\n"),
        ('"One. Two," he said. Three.', (0, 1), (2, "after"), 'Three. "One. Two," he said.'),
        ("One. Two.\n\nThree. Four.\n\nFive.", (1, 2), (4, "after"), "One.\n\nFour.\n\nFive.\n\nTwo.\n\nThree."),
        ("One. [TODO: More]\n\nTwo. Three.", (0, 0), (2, "after"), "[TODO: More]\n\nTwo. Three. One."),
        ("Challenge: One.\nResults\n•\tTwo.\n", (0, 0), (1, "after"), "Challenge:\nResults\n•\tTwo.\n•\tOne.\n"),
        ("\ufeffOne.\n\nTwo. Three.", (0, 0), (2, "after"), "\ufeffTwo. Three. One."),
        (
            "We moved the jobs to a\nnew cluster. It broke in\nMay.\n\nCosts fell by half in\none year. We left.\n",
            (1, 1),
            (2, "before"),
            "We moved the jobs to a\nnew cluster.\n\nIt broke in May. Costs\nfell by half in one\nyear. We left.\n",
        ),
    ],
)
def test_move(before, run, gap, after):
    assert apply_edits(before, move(parse(before, "markdown"), *run, Gap(*gap))) == after


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ('"We were stuck. Nothing shipped," says Dr. Rao. Three.', [(0, 1), (2, 2)]),
        ("'We were stuck. It's late,' he said. The users' jobs ran.", [(0, 1), (2, 2)]),
        ("“One.\n\n“Two.”\n\nThree.", [(0, 1), (2, 2)]),
        ("**One. Two.** [Three. Four.](u)", [(0, 1), (2, 3)]),
        ("<span>One. Two.</span> (Three. Four.)", [(0, 1), (2, 3)]),
        ("> One.\n>\n> Two.\n\nThree.", [(0, 1), (2, 2)]),
        ("|a|\n|-|\n|One.|\n|Two.|", []),
        ("{{< quote >}}\nOne.\n{{< /quote >}}", []),
        ("We did this:\n\n- One.\n- Two.", [(1, 1), (2, 2)]),
        ("- One.\n  - Two.\n- [ ] Three.", [(1, 1)]),
        ("One.\n\n## Next\n\nTwo.", [(0, 0), (1, 1)]),
    ],
)
def test_what_can_move(text, runs):
    document = parse(text, "markdown")
    movable = [(first, last) for first in range(4) for last in (first, first + 1) if can_move(document, first, last)]
    assert movable == runs


@pytest.mark.parametrize(
    ("text", "gaps"),
    [
        ('"One. Two," he said.', ["before 0", "after 1"]),
        ("**One. Two.**", ["before 0", "after 1"]),
        ("> One.\n>\n> Two.", ["before 0", "after 1"]),
        ("We did this:\n\n- One.", ["before 0", "after 1"]),
        ("> One.\n\n— Ann Rao", ["before 0", "after 1"]),
        ("- One.\n  - Two.", ["before 0", "before 1", "after 1"]),
        ("|a|\n|-|\n|One.|\n|Two.|", []),
    ],
)
def test_where_text_can_land(text, gaps):
    document = parse(text, "markdown")
    assert [
        f"{side} {at}" for at in range(3) for side in ("before", "after") if can_land(document, Gap(at, side))
    ] == gaps


@pytest.mark.parametrize("gap", [Gap(0, "after"), Gap(1, "before"), Gap(2, "before"), Gap(9, "after")])
def test_a_move_to_nowhere_is_not_offered(gap):
    assert move(parse("One. Two. Three.", "markdown"), 1, 1, gap) is None
