"""AsciiDoc, as Asciidoctor reads it."""

import re

from storylint.document.readers.asciidoc.blocks import read
from storylint.document.readers.reader import Reader

_SPECIAL = re.compile(r"(?<!\w)[*_`#+]\S*[*_`#+](?!\w)|\{\w[\w-]*\}|<<")

READER = Reader(
    read=read,
    escape=lambda words: _SPECIAL.sub(r"pass:c[\g<0>]", words),
    code=lambda words: f"`+{words}+`" if re.search(r"[*_#{^~]", words) else f"`{words}`",
    bold=lambda markup: f"*{markup}*",
    # Alone on its line, a prompt would be taken for a list of attributes, and hidden.
    paragraph=lambda markup: "{empty}" * markup.startswith(("[", ".")) + markup,
    heading=lambda title, level, _models: f"{'=' * level} {title}",
    field=lambda name, value: f":{name}: {value}\n",
)
