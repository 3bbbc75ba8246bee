"""Character-for-character rewrites of a draft, which keep every offset."""

import re
import unicodedata

from storylint.document.types import Syntax
from storylint.memory import by_word

INVISIBLE = "\u200b"
# Symbol-font bullets from Word arrive as private-use characters.
BULLETS = "•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖\uf0a7\uf0b7\uf0d8\uf076\uf0fc"
# Text copied from a terminal, or saved from a command's output, may carry these.
COLOUR_CODE = re.compile(r"(?:\x1b\[[0-9;:]*[mK])+")

_COLOURED_HEADING = re.compile(rf"(?<![^\r\n])({COLOUR_CODE.pattern})(#+ )")
_UNUSUAL = re.compile(r"[^\n -~]")
_PLAIN = dict(zip("‘’‚‛ʼ“”„‟\u2010\u2011\r", "'''''\"\"\"\"--\n", strict=True))
_CONTROLS = bytes({*range(32), 127} - {*b"\t\n\r"})
_CONTROLS_AS_QUERIES = bytes.maketrans(_CONTROLS, b"?" * len(_CONTROLS))
_QUERY = re.compile(r"\?")
_INVISIBLE_AT_EDGE = re.compile(r"\x00(?:(?<!\S\x00)\x00*|(?<!\x00\x00)\x00*+(?!\S))")
_PRICE = re.compile(r"\$(?<!\$\$)(?=\d)")
_PRODUCT = re.compile(r"\*(?<=\d\*)(?=\d)")
_TEMPLATE_CODE = re.compile(
    r"\{[{%][<%-]? *(highlight|code|mermaid|comment)\b(?:(?!\{[{%][<%-]? *(?:/|end)?\1\b).)*+"
    r"\{[{%][<%-]? *(?:/|end)\1 *[>%-]?[%}]\}",
    re.DOTALL,
)
_PLAIN_TEXT_SYMBOL = re.compile(r"[_\\&$]|~(?<!~~)(?!~~)|<(?!!--)|\*(?<!\*\*)(?![* \t])|\*(?<=[^\s*]\*)(?!\*)")


@by_word(4096)
def _tidy_character(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if character.isspace():
        return " "
    category = unicodedata.category(character)
    return INVISIBLE if category in ("Cc", "Cf") else "\ufffd" if category == "Cs" else character


def tidy(source: str) -> str:
    """Straight quotes, one kind of space, one kind of line end and one kind of invisible character."""
    source = COLOUR_CODE.sub(lambda found: INVISIBLE * len(found[0]), source)
    return _UNUSUAL.sub(lambda found: _tidy_character(found[0]), source.replace("\r\n", " \n"))


@by_word(4096)
def _stand_in(character: str) -> str:
    if character == "?":
        return character
    tidied = _tidy_character(character)
    if tidied == INVISIBLE:
        return "\x00"
    return " " if tidied == " " else "," if unicodedata.category(tidied)[0] in "PS" else chr(97 + ord(tidied) % 26)


def shadow(text: str, syntax: Syntax) -> str:
    """ASCII with the text's structure, so that the Markdown parser's byte ranges are offsets into the text.

    Symbols that only look like markup become commas.
    """
    if "\x1b" in text:
        # As spaces, colour codes would indent their line into code.
        text = _COLOURED_HEADING.sub(lambda found: found[2].ljust(len(found[0])), text)
        text = COLOUR_CODE.sub(lambda found: "," * len(found[0]), text)
    # The codec finds what is not ASCII several times faster than a pattern does.
    queried = text.encode("ascii", "replace").translate(_CONTROLS_AS_QUERIES).decode()
    result = _QUERY.sub(lambda found: _stand_in(text[found.start()]), queried)
    if "\x00" in result:
        result = _INVISIBLE_AT_EDGE.sub(lambda found: " " * len(found[0]), result).replace("\x00", "a")
    if "\r" in result:
        result = re.sub(r"\r(?!\n)", "\n", result)
    if syntax == "plaintext":
        return _PLAIN_TEXT_SYMBOL.sub(",", result)
    if "{" in result:
        result = _TEMPLATE_CODE.sub(lambda found: "<?".ljust(len(found[0]) - 2, "a") + "?>", result)
    if "$" in result:
        result = _PRICE.sub(",", result)
    return _PRODUCT.sub(",", result) if "*" in result else result
