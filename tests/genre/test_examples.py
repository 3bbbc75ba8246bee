from dataclasses import replace

import msgspec
import pytest
from genre.grant_texts import model_id, read

from storylint.document import parse
from storylint.errors import StorylintError
from storylint.library.genre.examples import fit_detector
from storylint.model.encoder import load_model
from storylint.model.fitted import Fitted
from storylint.model.manifest import BUNDLED
from storylint.profile.head import Detector
from storylint.story.own.classifier import detects

CALLS = [
    "Contact us today to find out how we can help your business.",
    "Book a free demo with one of our specialists.",
    "Sign up for a 30-day trial and see the difference yourself.",
    "Get in touch if you would like to learn more.",
]
OTHER_CALLS = [
    "Call our sales team to arrange a consultation.",
    "To find out more, visit our site or send us an email.",
]
THANKS = [
    "Thanks to everyone on the platform team who made this possible.",
    "We are grateful to Maria and Tom for their tireless work.",
]
OTHER_THANKS = ["A big thank you to the engineers who gave up their weekend."]


@pytest.mark.parametrize(
    ("examples", "same", "others"),
    [(CALLS, OTHER_CALLS, THANKS), (THANKS, OTHER_THANKS, CALLS)],
    ids=["calls", "thanks"],
)
def test_it_finds_its_kind_and_no_other(examples, same, others, finished_story, incident_report):
    stored = msgspec.json.encode(fit_detector(read(examples), load_model(None).fitted))
    detector = msgspec.json.decode(stored, type=Detector)
    ordinary = [s.text for text in (finished_story, incident_report) for s in parse(text, "markdown").sentences]
    assert detector.fault() is None
    assert detects(detector, model_id(), read(examples + same)).min() > 0.5
    assert detects(detector, model_id(), read(ordinary + others)).max() < 0.5
    assert detects(detector, model_id(), []).shape == (0,)


def test_under_another_model_it_finds_nothing():
    detector = fit_detector(read(CALLS), load_model(None).fitted)
    assert not detects(detector, "other", read(CALLS)).any()
    assert not detects(replace(detector, signals=detector.signals[1:]), model_id(), read(CALLS)).any()


def test_it_says_why_it_cannot_learn():
    with pytest.raises(StorylintError, match="2 different example sentences"):
        fit_detector(read(CALLS[:1] * 2), load_model(None).fitted)
    with pytest.raises(StorylintError, match="cannot learn a category"):
        fit_detector(read(CALLS), Fitted(BUNDLED, replace(load_model(None).manifest, id="other")))
