"""Spelling, in British and American English alike."""

from storylint.spelling.scan import Misspelling, misspellings, plain_mends
from storylint.spelling.suggest import suggestions

__all__ = ["Misspelling", "misspellings", "plain_mends", "suggestions"]
