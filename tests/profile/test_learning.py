import statistics

import pytest
from drafts import BACKGROUND, BENEFIT, PROBLEM, SOLUTION, check, story

from storylint.errors import StorylintError
from storylint.library import find_drafts
from storylint.library.learn import journal_path, learn_profile
from storylint.model.encoder import Model, load_model
from storylint.profile.storage import load_profile

OWN_TOOL = "We rewrote the scheduler in Zorblang."
SECRET = "We interviewed the Quillfeather board."


@pytest.fixture
def library(tmp_path):
    """Stories of 12, 12, 11 and 8 sentences, of which 3, 2, 1 and 2 are results."""
    stories = [
        story(BACKGROUND, PROBLEM, [*SOLUTION[:3], OWN_TOOL], BENEFIT),
        story(BACKGROUND, PROBLEM, [*SOLUTION[:3], OWN_TOOL, SECRET], BENEFIT[:2]),
        story(BACKGROUND, PROBLEM, [*SOLUTION[:3], OWN_TOOL, SECRET], BENEFIT[:1]),
        story(BACKGROUND, PROBLEM[:2], SOLUTION[:2], BENEFIT[:2]),
    ]
    (folder := tmp_path / "stories").mkdir()
    for number, text in enumerate(stories):
        (folder / f"{number}.md").write_text(text, "utf-8")
    return folder


def learn(folder, **options):
    return learn_profile(find_drafts(folder), folder.parent / "team.json", **options)


def test_the_statistics_are_those_of_the_stories(library):
    learned = learn(library)
    profile, densities = load_profile(str(library.parent / "team.json")), [3 / 12, 2 / 12, 1 / 11, 2 / 8]
    benefit = profile.metrics["Benefit_density"]
    assert (benefit.mean, benefit.deviation) == pytest.approx(
        (statistics.mean(densities), statistics.stdev(densities)), abs=1e-4
    )
    assert (benefit.q1, benefit.q2, benefit.q3) == pytest.approx(
        statistics.quantiles(densities, method="inclusive"), abs=1e-4
    )
    places = [10 / 12, 11 / 12, 1, 11 / 12, 1, 1, 7 / 8, 1]
    band = profile.positions["Benefit"]
    assert (band.mean, band.deviation) == pytest.approx((statistics.mean(places), statistics.stdev(places)), abs=1e-4)
    assert (profile.name, profile.genre, profile.documents) == ("team", "story", 4)
    assert "Only 4 stories" in learned.warning


def test_no_term_of_fewer_than_three_documents_is_kept_and_unlisted_skills_are_proposed(library):
    learned = learn(library)
    assert "zorblang" in learned.profile.terms
    assert "quillfeather" not in (library.parent / "team.json").read_text("utf-8").lower()
    assert [(p.name, p.documents) for p in learned.proposals if p.kind == "Skill"] == [("Zorblang", 3)]


def test_unreadable_and_unfinished_files_are_skipped_and_listed(library):
    (library / "binary.md").write_bytes(b"\x89PNG\r\n\x1a\n\x00\x00\xff")
    (library / "stub.md").write_text("# Soon\n", "utf-8")
    learned = learn(library)
    assert learned.profile.documents == 4
    assert sorted(reason.split(".md")[0].rsplit("stories", 1)[1][1:] for reason in learned.skipped) == [
        "binary",
        "stub",
    ]


def test_a_folder_with_no_story_is_an_error_and_leaves_nothing_behind(tmp_path):
    (folder := tmp_path / "empty").mkdir()
    with pytest.raises(StorylintError, match="no story to learn from"):
        learn(folder)
    assert list(tmp_path.iterdir()) == [folder]


def test_a_single_story_gives_a_usable_profile(library):
    path = library.parent / "one.json"
    learn_profile([library / "0.md"], path)
    scores = check((library / "1.md").read_text("utf-8"), profile=str(path)).analysis.scores
    assert 0 <= scores.overall <= 100
    assert scores.dist_mean is None


def test_an_interrupted_run_resumes_without_rereading_and_keeps_no_text(library, monkeypatch):
    output = library.parent / "team.json"
    learn(library)
    uninterrupted = output.read_text("utf-8")
    output.unlink()

    def interrupt(stage, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        learn(library, genre="story", progress=interrupt)
    assert not output.exists()
    assert b"uillfeather" not in journal_path(output).read_bytes()

    asked, model = [], load_model(None)
    monkeypatch.setattr(model, "read_all", lambda texts: asked.extend(texts) or Model.read_all(model, texts))
    learn(library)
    assert asked == []
    assert output.read_text("utf-8") == uninterrupted
    assert not journal_path(output).exists()
