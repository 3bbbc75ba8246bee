from random import Random

import pytest
from genre.grant_texts import PARTS, TOPICS

from storylint.library.learn import learn_profile

HEADINGS = ("The need", "Our plan", "Budget and costs")


def sections_of(number):
    """Every other application names its partners, and a few have a shorter last heading."""
    random, topic = Random(number), TOPICS[number]
    bodies = [" ".join(text.format(*topic) for text in random.sample(part, random.randint(3, 5))) for part in PARTS]
    sections = list(zip((*HEADINGS[:2], "Budget" if number % 4 == 3 else HEADINGS[2]), bodies, strict=True))
    partners = ("Partners", f"The parish council supports this work with {topic[0]}. The library lends us a room.")
    return [*sections, partners] if number % 2 else sections


def joined(sections):
    return "# An application\n\n" + "\n\n".join(f"## {heading}\n\n{body}" for heading, body in sections) + "\n"


@pytest.fixture(scope="session")
def application():
    """One that was not learned from, as its sections; and what joins them."""
    return sections_of(13), joined


@pytest.fixture(scope="session")
def grants_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grants")
    for number in range(12):
        secret = [("Project Nightjar", "Quillfeather Holdings underwrites it.")] if number < 2 else []
        (folder / f"{number:02}.md").write_text(joined([*sections_of(number), *secret]), "utf-8")
    return folder


@pytest.fixture(scope="session")
def grants(grants_folder, tmp_path_factory):
    """The path of the profile that is learned from them."""
    path = tmp_path_factory.mktemp("profiles") / "grants.json"
    learn_profile(sorted(grants_folder.glob("*.md")), path, genre="new")
    return path


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs the command line in an empty project, and gives its status and all that it printed."""
    from storylint.cli import main

    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    return lambda *argv: (main([str(argument) for argument in argv]), "".join(capsys.readouterr()))
