import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsp.editor import CODECS, MISPLACED, only, start
from lsprotocol.types import Position

from storylint.lsp.positions import LineIndex


@given(st.text("a é€🔥\ud83d\r\n\f\v\x85\u2028", max_size=20), st.sampled_from(list(CODECS)))
def test_positions_agree_with_the_codecs_and_convert_back(text, encoding):
    lines, (codec, size) = LineIndex(text, encoding), CODECS[encoding]
    for offset in range(len(text) + 1):
        if text[max(offset - 1, 0) : offset + 1] != "\r\n":
            before = re.split(r"\r\n?|\n", text[:offset])
            expected = {"line": len(before) - 1, "character": len(before[-1].encode(codec, "surrogatepass")) // size}
            assert lines.position(offset) == expected
            assert lines.offset(Position(**expected)) == offset


@pytest.mark.parametrize(("line", "character", "offset"), [(0, 99, 2), (0, 1, 0), (1, 99, 5), (9, 0, 5)])
def test_a_position_that_does_not_exist_is_the_nearest_before_it(line, character, offset):
    assert LineIndex("🔥a\r\nb", "utf-16").offset(Position(line, character)) == offset


@pytest.mark.parametrize(
    ("encoding", "after_emoji", "after_accent"),
    [("utf-8", (12, 19), (6, 9)), ("utf-16", (8, 15), (5, 8)), ("utf-32", (6, 13), (5, 8))],
)
async def test_each_encoding_over_the_protocol(encoding, after_emoji, after_accent, rough_draft):
    async with start(encoding=encoding) as editor:
        for text, columns in (("🔥🔥 We recieve alerts.", after_emoji), ("Café teh", after_accent)):
            span = only((await editor.check(text))[1], "spelling")["range"]
            assert (span["start"]["character"], span["end"]["character"]) == columns

        for separator in "\f\v\x85\u2028":
            uri, found = await editor.check(f"It broke.{separator}It was slow.\nWe fixed it.\rWe recieve alerts.")
            span = only(found, "spelling")["range"]
            assert (span["start"], editor.text_in(uri, span)) == ({"line": 2, "character": 3}, "recieve")

        text = rough_draft.replace("Midlands", "Midlands 🔥").rstrip().replace("\n", "\r\n")
        uri, _ = await editor.check(text)
        await editor.choose(uri, MISPLACED, "Move this Solution sentence later")
        moved = editor.texts[uri]
        assert moved.index(MISPLACED) > moved.index("£600,000")
        assert sorted(moved.split()) == sorted(text.split())
        assert moved.count("\r\n") == moved.count("\n") == text.count("\n")
        assert moved.endswith("next year.")
