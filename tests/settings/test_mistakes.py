import re

import pytest

from storylint.checker import plan_check
from storylint.errors import StorylintError
from storylint.settings.resolve import Context

NOISE = '# profil, depth/Benefits and warn\nwords = [\n  "profil",\n  """\nprofil = 1\n""",\n]\n'


def error_for(folder, text, name="storylint.toml"):
    (folder / name).write_text(text, "utf-8-sig", newline="\r\n")
    with pytest.raises(StorylintError) as raised:
        plan_check("", "markdown", Context("a.md", folder / "a.md"))
    return raised.value


@pytest.mark.parametrize("name", ["storylint.toml", "pyproject.toml"])
@pytest.mark.parametrize(
    "text",
    [
        'profil = "incident" # here',
        'profile = "saga" # here',
        "order = 'strict' # here",
        'skills = "one" # here',
        "roles = [1] # here",
        'exclude = [\n  "a/",\n  "old\\\\drafts", # here\n]',
        'severity = { order = "off", spelling = "warn" } # here',
        'severity.order = "off"\nseverity.speling = "off" # here',
        '[$severity]\norder = "off"\n\n"depth/Benefits" = "off" # here\nspelling = "off"',
        '[$profiles]\n"a/**" = "incident"\n"*.md" = "incidnet" # here',
        "[$severities] # here\norder = 'off'",
        "profile = incident # here\norder = 'paper'",
    ],
)
def test_a_mistake_is_placed_on_its_own_line(tmp_path, name, text):
    is_shared = name == "pyproject.toml"
    opening = '[tool.other]\nprofile = "saga"\norder = 1\n[tool.storylint]\n' if is_shared else ""
    text = opening + NOISE + text.replace("$", "tool.storylint." if is_shared else "")
    line = text.partition("# here")[0].count("\n") + 1
    error = error_for(tmp_path, text, name)
    assert (error.file, error.line) == (tmp_path / name, line)
    assert re.search(rf"\bline {line}\b", str(error))


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ('language = "en"', "Use one of: profile, model, order, severity, words, skills, roles, profiles, exclude."),
        ('profile = "memo"', "incident, the path of a profile file."),
        ('severity.order = "error"', "Use one of: warning, info, hint, off."),
        ('severity.grammar = "off"', "readability, spelling."),
        ('severity."depth/Risks" = "off"', "Correct it, or remove it."),
        ('severity."readability/passive" = "off"', "readability/long-sentence, readability/long-word."),
        ('severity."dept/benefit" = "off"', "Did you mean 'depth/Benefit'?"),
        ('severity.long-sentence = "off"', "Did you mean 'readability/long-sentence'?"),
    ],
)
def test_a_guess_is_made_only_when_something_is_near(tmp_path, text, ending):
    assert str(error_for(tmp_path, text)).endswith(ending)
