import json
from dataclasses import dataclass

import pytest

from storylint.cli import main


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=lambda name: pytest.fail(f"{name} in the JSON"))


@pytest.fixture
def storylint(capsys, tmp_path, monkeypatch):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*argv):
        return Run(main([str(argument) for argument in argv]), *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write_file


@pytest.fixture
def word_draft(tmp_path, rough_draft):
    import docx

    document = docx.Document()
    for paragraph in rough_draft.split("\n\n")[1:]:
        document.add_paragraph(paragraph.strip())
    document.save(tmp_path / "draft.docx")
    return "draft.docx"
