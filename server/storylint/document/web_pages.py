"""Most HTML files are parts of a site or an application, and no drafts."""

import re

_DRAFT = re.compile(
    r"""name=["']?storylint\b|^storylint\s*[:=]|<ac:|lst-kix_|docs-internal-guid|\bdoc-content\b|\bwiki-content\b"""
    r"""|breadcrumb-section|class=["']?confluence|content=["']?(?:pandoc|microsoft word|libreoffice|asciidoctor)""",
    re.IGNORECASE | re.MULTILINE,
)
_PROGRAM = re.compile(
    r"<script\b[^<>]*\b(?:src|type=.?module)|<(?:form|button|template|select|canvas)\b|<[a-z]++-[a-z-]++[\s>]|\{[{%]|<%"
    r"""|<\?php|\s(?:ng-|v-|hx-|th:|\*ng|@)[\w-]++=|Content-Security-Policy""",
    re.IGNORECASE,
)
_STYLE_SHEET = re.compile(r"""rel=["']?stylesheet""", re.IGNORECASE)
_SENTENCE_END = re.compile(r"\w\w[.!?](?=[\s<&])")
_FEWEST_SENTENCES = 3

NO_DRAFT = (
    "This looks like a page of a site or an application. "
    'To have it checked, pick a profile for it, or add <meta name="storylint" content="auto">.'
)


def is_web_page(html: str) -> bool:
    """An export is a draft, and so is a page that names a profile, or one of plain prose."""
    if _DRAFT.search(html):
        return False
    is_of_site = "<nav" in html and _STYLE_SHEET.search(html)
    return bool(is_of_site or _PROGRAM.search(html)) or len(_SENTENCE_END.findall(html)) < _FEWEST_SENTENCES
