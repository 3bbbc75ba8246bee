"""Each expected value is worked out by hand or by SciPy, never by the code under test."""

import math

import numpy as np
import pytest
from scipy.spatial.distance import mahalanobis

from storylint.profile.types import Distribution, Spread
from storylint.story.markers.relevance import domain_relevance
from storylint.story.metrics.depth import dist_mean, grade, z_sum
from storylint.story.metrics.flow import outside_band
from storylint.story.metrics.sequence import entropy, perplexity, trigrams

BENEFIT = Distribution(mean=0.143, deviation=0.073, p10=0.050, q1=0.091, q2=0.138, q3=0.190)


def usual(**spreads):
    return {name: Distribution(mean, deviation, 0, 0, 0, 0) for name, (mean, deviation) in spreads.items()}


@pytest.mark.parametrize(
    ("value", "expected"), [(0, "Bad"), (0.049, "Bad"), (0.05, "OK"), (0.189, "OK"), (0.19, "Good")]
)
def test_grades_change_at_p10_and_q3(value, expected):
    assert grade(value, BENEFIT) == expected


def test_zero_is_ok_where_most_stories_have_none():
    rare = Distribution(0.01, 0.02, 0, 0, 0, 0)
    assert (grade(0, rare), grade(0.1, rare)) == ("OK", "Good")


def test_z_sum_is_a_sum_and_skips_a_constant_metric():
    assert z_sum({"a": 0.5, "b": 0.1, "c": 9}, usual(a=(0.2, 0.1), b=(0.3, 0.4), c=(0, 0))) == pytest.approx(3 - 0.5)


def test_dist_mean_of_uncorrelated_metrics_is_a_hypotenuse():
    metrics = usual(a=(1, 2), b=(1, 0.5), c=(0, 0))
    assert dist_mean({"a": 7, "b": 3, "c": 9}, metrics, np.diag([4, 0.25, 0])) == pytest.approx(5)


def test_dist_mean_is_mahalanobis_under_the_shrunk_covariance():
    expected = mahalanobis([0.5, 0.1], [0.2, 0.3], np.linalg.inv([[0.04, 0.0285], [0.0285, 0.09]]))
    found = dist_mean({"a": 0.5, "b": 0.1}, usual(a=(0.2, 0.2), b=(0.3, 0.3)), [[0.04, 0.03], [0.03, 0.09]])
    assert found == pytest.approx(expected)


def test_perfectly_correlated_or_constant_metrics_give_no_nan():
    twins = usual(a=(0, 1), b=(0, 1))
    assert dist_mean({"a": 1, "b": 1}, twins, [[1, 1], [1, 1]]) == pytest.approx(math.sqrt(2 / 1.95))
    assert dist_mean({"a": 1}, usual(a=(0, 0)), [[0]]) is None
    assert z_sum({"a": 1}, usual(a=(0, 0))) is None


def test_scf_counts_a_sentence_once_for_each_category_outside_its_band():
    # Positions 0.2, 0.4, 0.6, 0.8 and 1; Solution's band is 0.38 to 0.82, and Benefit's 0.6 to 1.
    story = [("Solution", "Benefit"), ("Solution",), ("Benefit",), (), ("Solution", "Benefit")]
    bands = {"Solution": Spread(0.6, 0.22), "Benefit": Spread(0.8, 0.2)}
    assert outside_band(story, bands) == {"Solution": (0, 4), "Benefit": (0,)}


def test_perplexity_interpolates_add_one_estimates():
    # One story "A" was learned; the outcomes are A, None and the end. Both steps have these three estimates.
    assert perplexity(["A"], trigrams(["A"]), 1) == pytest.approx(1 / (0.2 * 2 / 5 + 0.4 * 2 / 4 + 0.4 * 2 / 4))
    assert perplexity(["A", "B"], {}, 6) == pytest.approx(8)


def test_entropy_is_of_the_next_category_given_this_one():
    assert entropy(list("ABABA")) == 0
    assert entropy(list("AABBA")) == pytest.approx(1)
    assert entropy(["A"]) is None


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [("Time", 0.25), ("lead time", 0.9), ("way time", 0.5), ("adjudication time", 1), ("2024", 0)],
)
def test_domain_relevance_falls_back_on_a_terms_words(phrase, expected):
    terms = {"time": (100, 300), "way": (50, 50), "lead time": (9, 1)}
    assert domain_relevance(phrase, terms) == pytest.approx(expected)
