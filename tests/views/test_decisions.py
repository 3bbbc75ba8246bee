"""The writer's decisions, in the panel."""

import json

import pytest
from drafts import BENEFIT, FINISHED, found
from lxml import html

from storylint.checker import check_text
from storylint.settings.fingerprint import fingerprint
from storylint.settings.resolve import Context
from storylint.views.decisions import decisions_in
from storylint.views.page import render_page
from storylint.views.panel import render_panel


@pytest.fixture
def context(tmp_path):
    return Context("a.md", tmp_path / "a.md", workspace=tmp_path)


def rows(text, context):
    panel = html.fromstring(render_panel(check_text(text, context=context)))
    return [" ".join(row.text_content().split()) for row in panel.xpath("//*[@id='decisions']//li")]


def test_the_panel_names_them_in_the_drafts_words_and_the_shared_page_does_not(context):
    assert rows(FINISHED, context) == []
    context.store().correct("story", "We typed <b>this</b> in.", ["Expert_Knowledge", "Solution"])
    text = f"{FINISHED}\nWe typed \\<b>this\\</b> in.\n"
    assert rows(text, context) == ["Labelled as Expert Knowledge and Solution We typed <b>this</b> in. Undo"]
    assert "Your decisions" not in render_page([check_text(text, context=context)])


def test_another_drafts_labels_words_and_ignores_are_left_out(context, tmp_path):
    other = Context("b.md", tmp_path / "b.md", workspace=tmp_path).store()
    other.correct("story", "A sentence that only the other story has.", ["Problem"])
    other.ignore("depth/Problem", "")
    for word in ("flurbish", "quorble"):
        other.add_word(word)
    assert rows(f"{FINISHED}\nQuorbles came, and quorbles went.\n", context) == [
        "Added “quorble” to the dictionary Undo"
    ]


def test_an_ignore_whose_finding_has_gone_can_still_be_undone(context):
    context.store().ignore("spelling", "recieve")
    assert rows(FINISHED, context) == ["Ignored: spelling The draft has no such finding now. Undo"]
    decisions_in(check_text(FINISHED, context=context))[0].undo(context.store())
    assert found(check_text("We recieve orders.", context=context), "spelling")


def test_a_sentence_that_the_first_release_ignored_everywhere_stays_so_until_it_is_undone(context, tmp_path):
    text = f"{FINISHED}\n{(prompt := '[TODO Benefit: what got better, and by how much?]')} {BENEFIT[0]}\n"
    ignored = {"rule": "placeholder", "document": "", "keys": " ".join(fingerprint(prompt))}
    (tmp_path / ".storylint").mkdir()
    (tmp_path / ".storylint/decisions.json").write_text(json.dumps({"format": 1, "ignored": [ignored]}), "utf-8")
    report = check_text(text, context=context)
    [decision] = decisions_in(report)
    assert decision.title.startswith("Ignored in every draft: Replace this prompt")
    assert found(report, "placeholder") == []
    decision.undo(context.store())
    assert found(check_text(text, context=context), "placeholder")
