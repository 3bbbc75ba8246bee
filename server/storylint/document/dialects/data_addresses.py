"""A `data:` address that stands among words, as a picture does when its markup is broken or lost in a paste."""

import re

from storylint.document.dialects.page import Page

_ADDRESS = re.compile(r"data:(?<![(<\"'=]data:)[\w/+.;=-]{0,100}?;base64,[A-Za-z0-9+/=%]*+")


def read(page: Page) -> None:
    for found in page.find(_ADDRESS, ";base64,"):
        page.hide(*found.span())
