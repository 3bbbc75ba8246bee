"""A program written against the first release. Mend Storylint, and not the program."""

from dataclasses import replace
from pathlib import Path

import pytest
from first_release.common import BENEFIT, DRAFT, FAMILIES, FINISHED, MUDDLED, PROBLEM, PROFILE, story, write

from storylint import document as d
from storylint.checker import Plan, Report, check_file, check_text, plan_check, run_check
from storylint.errors import StorylintError
from storylint.profile import storage
from storylint.reorder import MAX_MOVES, reorder_story
from storylint.rules import RULES
from storylint.rules.finding import Finding, Fix, Related
from storylint.settings import layer
from storylint.settings.layer import Layer, read_layer, require_known, require_rule
from storylint.settings.resolve import Context, is_boilerplate, resolve_settings
from storylint.spelling import Misspelling, misspellings, plain_mends, suggestions
from storylint.summary import Checklist, KeyFact, checklist, draft_summary

CATEGORIES = {"Background", "Problem", "Expert_Knowledge", "Solution", "Benefit", "Client_Appreciation"}
CASE_STUDY = Context("draft", flags=Layer("case-study"))
DENSE = (
    "We facilitated the utilisation of the organisational infrastructure, which was considerably underutilised, "
    "so that the administrative departments could demonstrate a comprehensive understanding of the operational "
    "requirements that had been communicated to them by the international regulatory authorities."
)
NOTES = """---
summary: It went well.
---

# Notes

## Work

We *built* it. We ran `make`.

- Costs fell by TBD

<!-- storylint-disable order spelling -->
"""


def at(text, span):
    return text[span.start : span.end]


def only(report, rule):
    (finding,) = (finding for finding in report.findings if finding.rule == rule)
    return finding


def test_parsing():
    notes = d.parse(NOTES, "markdown")
    assert notes == d.parse(text=NOTES, syntax="markdown")
    assert isinstance(notes, d.Document) and (notes.text, notes.syntax) == (NOTES, "markdown")

    front = notes.front_matter
    assert isinstance(front, d.FrontMatter) and at(NOTES, front).strip() == "---\nsummary: It went well.\n---"
    assert (dict(front.values), front.error) == ({"summary": "It went well."}, None)
    assert [prose.text for prose in front.summary] == ["It went well."]

    assert all(isinstance(heading, d.Heading) and isinstance(heading, d.Prose) for heading in notes.headings)
    assert [(at(NOTES, h), h.level, h.is_empty) for h in notes.headings] == [("Notes", 1, False), ("Work", 2, False)]
    assert notes.headings[1].section_end == len(NOTES)

    built, ran, fell = notes.sentences
    assert isinstance(built, d.Sentence) and (built.text, at(NOTES, built)) == ("We built it.", "We *built* it.")
    assert (built.kind, fell.kind, built.heading) == ("paragraph", "item", 1)
    assert not built.tied_before and not built.tied_after
    assert built.source_span(3, 8) == built.source_span(start=3, end=8)
    assert at(NOTES, built.source_span(3, 8)) == "built"
    assert [at(ran.text, span) for span in ran.verbatim] == ["make"]

    block = notes.blocks[fell.block]
    kind, line, start, end, group, sentences = block
    assert block == d.Block(kind=kind, line=line, start=start, end=end, group=group, sentences=sentences)
    assert (kind, NOTES[line:start], NOTES[start:end], list(sentences)) == ("item", "- ", "Costs fell by TBD", [2])
    assert group != notes.blocks[built.block].group

    assert notes.placeholders == (d.Placeholder(NOTES.index("TBD"), NOTES.index("TBD") + 3, "leftover", "TBD"),)
    assert notes.directives == (d.Directive(NOTES.index("<!--"), len(NOTES) - 1, False, ("order", "spelling")),)


def test_reading_files():
    path = write("notes.txt", "We built it.")
    assert d.read_draft(path) == d.read_draft(path="notes.txt") == d.Draft("We built it.", "plaintext")
    assert d.decode_draft(b"\xef\xbb\xbfHi.", "a.md") == d.Draft(text="Hi.", syntax="markdown")
    assert d.decode_draft(data="Hi.".encode("utf-16"), name="a.text").syntax == "plaintext"
    assert {".md", ".markdown", ".mdx", ".txt", ".text", ".docx"} <= set(d.SUFFIXES)
    assert d.MAX_CHARACTERS >= 2_000_000 and d.MAX_SENTENCES >= 20_000
    with pytest.raises(StorylintError, match=r"missing\.md"):
        d.read_draft("missing.md")


def test_editing():
    assert d.apply_edits("abcd", [d.Edit(2, 3, "X"), d.Edit(start=0, end=1, text="")]) == "bXd"
    assert d.minimal_edits("a\nb\n", "a\nc\n") == (d.Edit(2, 4, "c\n"),)
    assert d.apply_edits(text="a\n", edits=d.minimal_edits(before="a\n", after="b\n")) == "b\n"
    assert d.overlaps(d.Span(0, 2), d.Span(start=1, end=3))
    assert not d.overlaps(one=d.Span(0, 2), other=d.Span(2, 3)) and not d.overlaps(d.Span(0, 2), None)

    text = "## Work\n\nWe built it. It works.\n"
    work = d.parse(text, "markdown")
    assert d.heading_markup(work, "Results") == d.heading_markup(document=work, title="Results") == "## Results"
    below = d.insert_paragraph(work, 10, "More.")
    above = d.insert_paragraph(document=work, offset=10, text="More.", before=True)
    assert d.apply_edits(text, [below]) == text + "\nMore.\n"
    assert d.apply_edits(text, [above]) == text.replace("We", "More.\n\nWe")
    edit = d.set_front_matter(work, "storylint", "incident")
    assert edit == d.set_front_matter(document=work, key="storylint", value="incident")
    assert d.parse(d.apply_edits(text, [edit]), "markdown").front_matter.values == {"storylint": "incident"}

    gap = d.Gap(1, "after")
    assert d.can_move(work, 0, 0) and not d.can_move(document=work, first=0, last=2)
    assert d.can_land(work, gap) and not d.can_land(document=work, gap=d.Gap(sentence=2, side="before"))
    assert d.apply_edits(text, d.move(work, 0, 0, gap)) == "## Work\n\nIt works. We built it.\n"
    assert d.move(document=work, first=1, last=1, gap=gap) is None


def test_spelling():
    sentences = d.parse("We recieve flurbish orders.", "plaintext").sentences
    assert [slip.word for slip in misspellings(sentences)] == ["recieve", "flurbish"]
    slips = [Misspelling("recieve", d.Span(3, 10))]
    assert list(misspellings(sentences, frozenset({"flurbish"}))) == slips
    assert list(misspellings(passages=[d.Prose(0, 11, "We recieve.")], accepted=frozenset())) == slips
    assert (suggestions("recieve")[0], suggestions(word="Recieve")[0]) == ("receive", "Receive")
    assert plain_mends("We recieve it.") == plain_mends(text="We recieve it.") == [d.Edit(3, 10, "receive")]


def test_checking_in_one_step_or_two():
    path, context = write("draft.md", DRAFT), Context("draft")
    plan = plan_check(DRAFT, "markdown", context)
    assert plan == plan_check(text=DRAFT, syntax="markdown", context=context)
    assert plan == Plan(plan.document, context, plan.settings, None)
    assert plan.texts == [sentence.text for sentence in plan.document.sentences]
    reports = [
        run_check(plan),
        run_check(plan=plan, choice=None),
        check_text(DRAFT),
        check_text(DRAFT, "markdown", context),
        check_text(text=DRAFT, syntax="markdown", context=context),
        check_file(path),
        check_file(path=path, context=context),
    ]
    for report in reports:
        assert isinstance(report, Report) and report.plan.document.text == DRAFT
        assert (report.profile_name, report.reason, report.choice, report.notices) == ("case-study", None, None, ())
        assert at(DRAFT, only(report, "spelling")) == "recieve"
    assert reports[-1].plan.context.file == path.resolve()


def test_a_choice_of_auto_is_kept_and_a_skipped_text_says_why():
    choice = check_text(FINISHED).choice
    assert (choice.profile, choice.is_settled) == ("case-study", True)
    plan = plan_check(FINISHED, "markdown", Context("draft"))
    assert run_check(plan, replace(choice, profile="incident")).profile_name == "incident"

    skipped = check_file(write("README.md", FINISHED))
    assert (skipped.analysis, skipped.findings, skipped.profile_name, skipped.plan.texts) == (None, (), None, [])
    assert skipped.reason and skipped.reason == skipped.plan.skipped == Report(skipped.plan).reason


def test_findings_and_fixes():
    typo = only(check_text(DRAFT), "spelling")
    assert isinstance(typo, Finding) and (typo.family, typo.severity, typo.subject) == ("spelling", "info", "recieve")
    fix = typo.fixes()[0]
    assert isinstance(fix, Fix) and "receive" in fix.title and fix.prompt is None
    assert d.apply_edits(DRAFT, fix.edits) == DRAFT.replace("recieve", "receive")

    related, fix = Related(4, 5, "there"), Fix("Mend", (d.Edit(0, 1, "b"),), "[TODO: b]")
    assert related == Related(start=4, end=5, message="there")
    assert fix == Fix(title="Mend", edits=fix.edits, prompt="[TODO: b]")
    own = Finding("own/rule", "hint", 0, 1, "message", "subject", "detail", (related,), lambda: [fix])
    assert (own.family, own.message, own.subject, own.detail) == ("own", "message", "subject", "detail")
    assert (own.related, own.fixes()) == ((related,), [fix])
    bare = Finding(rule="own", severity="info", start=0, end=1, message="message")
    assert (bare.subject, bare.detail, bare.related, list(bare.fixes())) == ("", "", (), [])


def test_the_analysis():
    report = check_text(DRAFT)
    analysis, count = report.analysis, len(report.plan.texts)
    assert (analysis.document, analysis.settings) == (report.plan.document, report.plan.settings)
    assert (analysis.is_story, analysis.is_scored, analysis.stage) == (True, True, "complete")
    assert (analysis.reason, analysis.upcoming, set(analysis.unfinished)) == (None, None, set())
    assert (tuple(analysis.summary), tuple(analysis.roles[1:3])) == ((0, 1), ("summary", "body"))
    assert (analysis.plot.trouble, analysis.plot.remedy, analysis.plot.outcome) == ("Problem", "Solution", "Benefit")

    index = report.plan.texts.index(BENEFIT[0])
    label = analysis.labels[index]
    assert (label.categories[0], label.corrected, set(label.probabilities)) == ("Benefit", False, CATEGORIES)
    assert analysis.probabilities.shape == (count, 6)
    assert list(analysis.probabilities[index]) == [label.probabilities[c] for c in analysis.profile.categories]
    corrected = label.corrected_to(["Problem"])
    assert (corrected.categories, corrected.corrected, corrected.probabilities["Problem"]) == (("Problem",), True, 1)
    pairs = zip(report.plan.texts, analysis.labels, strict=True)
    assert ("Skill", "Python") in {(m.kind, at(text, m)) for text, label in pairs for m in label.markers}

    metric, benefits = analysis.metrics["Benefit_density"], sum("Benefit" in x.categories for x in analysis.labels)
    assert (metric.subject, metric.count, analysis.counts["Benefit"]) == ("Benefit", benefits, benefits)
    assert metric.value == pytest.approx(benefits / count) and metric.grade in ("Good", "OK", "Bad")

    scores = analysis.scores
    assert all(score in range(101) for score in (scores.overall, scores.depth, scores.flow))
    assert (scores.overall, scores.fres) == (analysis.overall, analysis.fres)
    assert dict(scores.scf) == {category: len(indices) for category, indices in analysis.outside_band.items()}
    assert scores.scf_all == sum(scores.scf.values())
    assert scores.dist_mean > 0 and scores.perplexity >= 1 and scores.entropy >= 0 and isinstance(scores.z_sum, float)
    assert analysis.substance.densities["Benefit"] > 0 and analysis.substance.flow > 0


def test_the_model_and_its_readings():
    report = check_text(DRAFT)
    model, reading = report.plan.model, report.readings[0]
    assert [r.text for r in report.readings] == [r.text for r in model.read_all(report.plan.texts)] == report.plan.texts
    assert model.unread([reading.text, "Nobody has read this."]) == ["Nobody has read this."]
    assert model.read(reading.text).categories == pytest.approx(reading.categories, abs=1e-3)
    column = model.manifest.outputs.index(("story", "Solution"))
    assert reading.categories[column] == pytest.approx(report.analysis.labels[0].alone.probabilities["Solution"])
    assert set(model.manifest.thresholds["story"]) == CATEGORIES
    assert len(reading.genres) == len(model.manifest.genres) and len(reading.places) == 5
    assert tuple(reading.words[0]) == (0, 2) and len(reading.tags) == len(reading.words)
    assert (reading.embedding.astype(float) ** 2).sum() == pytest.approx(1, abs=0.01)


def test_each_family_is_a_function_of_an_analysis():
    analyses = [
        check_text(DRAFT).analysis,
        check_text(MUDDLED, context=Context("draft", flags=Layer("case-study", order="paper"))).analysis,
        check_text(FINISHED.replace(" ".join(BENEFIT), "We wrote tests.\n\n## Results"), context=CASE_STUDY).analysis,
        check_text(story(*[DENSE] * 10), context=CASE_STUDY).analysis,
    ]
    for family in FAMILIES:
        findings = [finding for analysis in analyses for finding in RULES[family](analysis)]
        assert all(isinstance(finding, Finding) for finding in findings)
        assert {finding.family for finding in findings} == {family}


def test_reordering():
    report = check_text(MUDDLED, context=CASE_STUDY)
    fix = reorder_story(report)
    assert isinstance(fix, Fix) and fix == reorder_story(report=report) and MAX_MOVES > 0
    after = check_text(d.apply_edits(MUDDLED, fix.edits)).plan.texts
    assert sorted(after) == sorted(report.plan.texts) and after.index(PROBLEM[2]) < after.index(BENEFIT[0])
    assert reorder_story(check_text("")) is None


def test_summaries():
    listed = checklist(check_text(DRAFT).analysis)
    assert listed == Checklist(listed.score, listed.facts) and 0 < listed.score < 100
    (who,) = (fact for fact in listed.facts if fact.component == "Protagonist")
    assert who == KeyFact("Protagonist", who.question, "Harbour Foods", "kept", who.span)
    assert at(DRAFT, who.span) == "Harbour Foods"

    bare = check_text(FINISHED, context=CASE_STUDY).analysis
    assert checklist(analysis=bare) is None
    drafted = check_text(d.apply_edits(FINISHED, draft_summary(bare).edits), context=CASE_STUDY).analysis
    assert drafted.summary and all(drafted.document.sentences[i].text in FINISHED for i in drafted.summary)
    assert draft_summary(analysis=drafted) is None


def test_profiles():
    assert {"case-study", "contextual-master", "incident"} <= set(storage.BUNDLED_NAMES)
    for name in storage.BUNDLED_NAMES:
        assert (
            storage.load_profile(name).name == storage.load_profile(str(storage.BUNDLED / f"{name}.json")).name == name
        )
    assert storage.is_file_name("team.json") and not storage.is_file_name(profile="incident")

    profile = storage.load_profile(profile=str(PROFILE))
    assert profile.categories[:2] == ["Background", "Problem"]
    assert set(profile.subjects) == CATEGORIES | {"Skill", "Task", "Role", "Concept"}
    assert (profile.fres.low, profile.fres.high) == pytest.approx((59.0845, 73.7853))
    assert storage.with_advice(replace(profile, advice={})).advice == storage.with_advice(profile=profile).advice != {}
    storage.save_profile(replace(profile, name="ours"), Path("ours.json"))
    storage.save_profile(profile=profile, path=Path("same.json"))
    assert storage.load_profile("ours.json").name == "ours"
    assert storage.load_profile("same.json").metrics == profile.metrics
    with pytest.raises(StorylintError) as raised:
        storage.load_profile(str(write("broken.json", "{")))
    assert storage.CURE in str(raised.value)


def test_layers(tmp_path):
    shared = {"profile", "order", "severity", "words", "skills", "roles"}
    assert shared | {"facts"} <= set(layer.FRONT_MATTER_KEYS) <= set(layer.KEYS)
    assert shared | {"model", "profiles", "exclude"} <= set(layer.CONFIG_KEYS) <= set(layer.KEYS)
    assert set(FAMILIES) <= set(layer.FAMILIES)

    read = read_layer({"profile": "team.json", "words": ["one"]}, "mine", tmp_path)
    assert read == Layer(profile=str(tmp_path / "team.json"), words=("one",))
    with pytest.raises(StorylintError, match="mine"):
        read_layer(values={"words": []}, source="mine", folder=None, keys=("profile",))
    require_known("red", ("red", "blue"), "colour", "mine")
    with pytest.raises(StorylintError, match="blue"):
        require_known(name="bleu", known=("red", "blue"), what="colour", source="mine")
    require_rule("depth/Benefit", "mine")
    with pytest.raises(StorylintError, match="spelling"):
        require_rule(rule="speling", source="mine")

    usual = resolve_settings(d.parse("", "markdown"), Context("draft"))
    assert (usual.profile, usual.model, usual.order) == ("auto", None, "editor")
    whole = Layer(
        "incident", "m", "paper", {"depth": "off"}, ("two",), ("Go",), ("cook",), {"Arena": ("Leeds",)}, {}, ()
    )
    settings = whole.over(below=read.over(usual))
    assert (settings.profile, settings.model, settings.order) == ("incident", Path("m"), "paper")
    assert (settings.words, settings.skills, settings.roles) == ({"one", "two"}, {"Go"}, {"cook"})
    assert (settings.severity, settings.facts) == ({"depth": "off"}, {"Arena": ("Leeds",)})


def test_contexts_and_decisions(tmp_path):
    assert is_boilerplate(Path("README.md")) and not is_boilerplate(file=Path("story.md"))
    file, editor, flags = tmp_path / "a.md", Layer(profile="incident", order="paper"), Layer(profile="case-study")
    context = Context("a.md", file, tmp_path, editor, flags, True)
    assert context == Context(name="a.md", file=file, workspace=tmp_path, editor=editor, flags=flags, trusted=True)
    settings = resolve_settings(document=d.parse("", "markdown"), context=context)
    assert (context.folder, settings.profile, settings.order) == (tmp_path, "case-study", "paper")

    store = context.store()
    assert store == context.store_in_force() and store.folder == tmp_path / ".storylint"
    store.add_word("flurbish")
    store.correct("story", BENEFIT[0], ["Problem"])
    store.ignore(rule="spelling", subject="recieve")
    store.pick_profile("incident")
    assert (store.dictionary(), store.picked_profile()) == (("flurbish",), "incident")
    assert store.decisions().label("story", BENEFIT[0]) == ("Problem",)
    assert store.decisions().ignores("spelling", "recieve", store.document)
    report = check_text(f"{BENEFIT[0]} We recieve flurbish orders.", context=context)
    assert report.analysis.labels[0].categories == ("Problem",)
    assert [finding for finding in report.findings if finding.rule == "spelling"] == []
    store.forget_document()
    assert store.picked_profile() is None and not store.decisions().ignores("spelling", "recieve", store.document)
