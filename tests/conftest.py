import os
from pathlib import Path

import pytest
from hypothesis import settings
from systems import move_user_folders

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# The tests' arrays are tiny, and a spare thread of NumPy or PyTorch spins on the core that another worker needs.
os.environ["OMP_NUM_THREADS"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture(autouse=True, scope="session")
def private_user_data(tmp_path_factory):
    """No test, and no server that a test starts, reads or writes the decisions or the cache of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        move_user_folders(patch, tmp_path_factory.mktemp("user"))
        yield


@pytest.fixture(scope="session")
def rough_draft():
    """Its second sentence, a Solution, comes too early, and it has no Benefit."""
    return (EXAMPLES / "rough-draft.md").read_text("utf-8")


@pytest.fixture(scope="session")
def finished_story():
    return (EXAMPLES / "finished-story.md").read_text("utf-8")


@pytest.fixture(scope="session")
def incident_report():
    return (EXAMPLES / "incident-report.md").read_text("utf-8")
