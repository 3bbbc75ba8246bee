import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """With decisions of its own, so that none are shared through the user's data folder."""
    (tmp_path / ".storylint").mkdir()
    monkeypatch.chdir(tmp_path)
