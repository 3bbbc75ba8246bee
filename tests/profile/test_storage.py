import json
from pathlib import Path

import pytest
from drafts import BACKGROUND, PROBLEM, SOLUTION, check, found, story

from storylint.errors import StorylintError
from storylint.model.encoder import load_model
from storylint.profile.storage import BUNDLED, BUNDLED_NAMES, load_profile, save_profile
from storylint.profile.template import template
from storylint.profile.types import Distribution, Spread


def changed(tmp_path, **changes):
    path = tmp_path / "team.json"
    path.write_text(json.dumps(json.loads((BUNDLED / "case-study.json").read_text("utf-8")) | changes), "utf-8-sig")
    return str(path)


@pytest.mark.parametrize("name", BUNDLED_NAMES)
def test_a_bundled_profile_was_learned_with_the_bundled_model_and_saves_as_it_loads(name, tmp_path):
    profile = load_profile(name)
    assert profile.model == load_model(None).manifest.id
    save_profile(profile, tmp_path / "copy.json")
    assert (tmp_path / "copy.json").read_text("utf-8") == (BUNDLED / f"{name}.json").read_text("utf-8")


def test_contextual_master_holds_the_published_figures_and_says_which_they_are():
    profile = load_profile("contextual-master")
    assert profile.metrics["Solution_density"] == Distribution(0.327, 0.108, 0.192, 0.250, 0.320, 0.400)
    assert (profile.positions["Solution"], profile.fres) == (Spread(0.6, 0.22), Spread(40.2, 8.4))
    column = list(profile.metrics).index("Tasks_density")
    assert profile.covariance[column][column] == pytest.approx(0.178**2)
    assert profile.origins["positions.Solution"].startswith("published")
    assert profile.origins["positions.Benefit"].startswith("estimated")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 3}, "newer Storylint"),
        ({"fres": {"mean": float("nan"), "deviation": 1}}, "is damaged .* on line 1"),
        ({"fres": {"mean": 40, "deviation": -1}}, r"fres\.deviation"),
        ({"genre": "poem"}, "genre"),
        ({"covariance": [[1]]}, "10 by 10"),
        ({"covariance": 10 * [10 * [1]]}, "diagonal"),
        ({"required": ["Benefits"]}, "required"),
        ({"metrics": {}}, "metrics"),
    ],
)
def test_a_bad_profile_is_named_with_its_fault(tmp_path, changes, message):
    with pytest.raises(StorylintError, match=rf"team\.json: .*{message}"):
        load_profile(changed(tmp_path, **changes))


@pytest.mark.parametrize(
    "path", [*(BUNDLED / f"{name}.json" for name in BUNDLED_NAMES), Path(__file__).with_name("format-1.json")]
)
def test_a_profile_whose_keys_were_sorted_gives_the_same_scores(tmp_path, path):
    (copy := tmp_path / "team.json").write_text(json.dumps(json.loads(path.read_bytes()), sort_keys=True))
    assert list(load_profile(str(copy)).metrics) == list(load_profile(str(path)).metrics)
    draft = story(BACKGROUND, PROBLEM, SOLUTION, SOLUTION)
    assert check(draft, profile=str(copy)).scores == check(draft, profile=str(path)).scores


def test_a_missing_profile_is_named():
    with pytest.raises(StorylintError, match=r"nowhere\.json: cannot be read"):
        load_profile("nowhere.json")


def test_a_profile_of_another_model_opens_with_a_notice_and_its_own_advice(tmp_path):
    own = {"Solution": {"noun": "fix", "advice": "Show the work.", "example": "We did.", "prompt": "how?"}}
    report = check(story(BACKGROUND, PROBLEM), profile=changed(tmp_path, model="older", advice=own))
    assert "learned with another model" in report.notices[0]
    assert found(report, "depth")[0].message == "The fix usually comes next. Show the work. For example: We did."


def test_a_stored_profile_of_format_1_opens_whole():
    path = Path(__file__).parent / "format-1.json"
    profile = load_profile(str(path))
    assert profile.terms == {term: tuple(rates) for term, rates in json.loads(path.read_text("utf-8"))["terms"].items()}
    assert found(check(story(BACKGROUND, PROBLEM, SOLUTION, SOLUTION), profile=str(path)), "depth/Benefit")


@pytest.mark.parametrize("name", BUNDLED_NAMES)
def test_a_template_prompts_for_every_required_category_and_holds_no_content(name):
    profile = load_profile(name)
    report = check(template(profile), profile=name)
    assert report.analysis.labels == []
    assert {finding.rule for finding in report.findings} == {"placeholder"}
    assert all(f"[TODO {category.replace('_', ' ')}:" in template(profile) for category in profile.required)
