"""What Confluence, Google Docs, Word and site generators put around a story, and what they name its parts."""

import re

from storylint.document.readers.html.elements import Element

_FURNITURE = frozenset(
    "head title script style template noscript nav form button select textarea dialog caption figcaption summary "
    # Confluence
    "#breadcrumb-section #breadcrumbs #footer .page-metadata .pageSection .toc-macro .expand-control .codeHeader "
    ".aui-icon .emoticon .plugin_attachments_container #likes-and-labels-container #comments-section "
    ".text-placeholder ac:parameter ac:placeholder ac:task-id ac:task-uuid ac:task-status ac:emoticon "
    # Word
    ".MsoCaption .MsoHeader .MsoFooter .MsoTocHeading .MsoTof .msoDel .MsoCommentReference .msocomanchor .msocomoff "
    ".msocomtxt .MsoCommentText .MsoFootnoteText .MsoEndnoteText "
    ".MsoToc1 .MsoToc2 .MsoToc3 .MsoToc4 .MsoToc5 .MsoToc6 .MsoToc7 .MsoToc8 .MsoToc9 "
    # Sphinx, MkDocs, Asciidoctor and Pandoc
    ".code-block-caption .linenos "
    ".headerlink .admonition-title .sphinxsidebar .breadcrumb .breadcrumbs .footer .toc #toc #TOC .footnotes "
    "#footnotes .footnote .footnote-ref .footnote-reference .sr-only .visually-hidden .skip-link .author .icon".split()
)
_FURNITURE_ROLES = ("navigation", "contentinfo", "search", "doc-endnotes", "doc-toc")
_CONTAINERS = frozenset(
    "aside details .confluence-information-macro .aui-message .panel .expand-container .admonition .admonitionblock "
    ".sidebarblock .exampleblock .callout .tab-pane ac:structured-macro".split()
)
_WORD_APPARATUS = re.compile(r"mso-element:\s*(?:footnote|endnote|comment|header|footer)")
_MAIN = frozenset(("main", "#main-content"))
# Google Docs ends with each comment and footnote in a `<div>`, which links back to its place.
_BACK_LINKS = ("#cmnt_ref", "#ftnt_ref", "#_ftnref", "#_msoanchor", "#sdfootnote")
_LIST_LEVEL = re.compile(r"\blst-kix_\w+-([0-8])\b")


def _opening_link(element: Element) -> str:
    """The address of a link that comes before any of its words."""
    while element.children and element.tag != "a":
        element = element.children[0]
    return element.attributes.get("href", "")


def is_furniture(element: Element, parent: Element) -> bool:
    """Whether it is no part of the story."""
    if element.names & _FURNITURE or element.attributes.get("role") in _FURNITURE_ROLES:
        return True
    if _WORD_APPARATUS.search(element.attributes.get("style", "")):
        return True
    # Google Docs has a `<div>` only for a page's header and footer, and for notes. Of a Jira issue, the key is enough.
    if (element.tag == "div" and {"body", ".doc-content"} <= parent.names) or (
        element.tag != "a" and {"span", ".jira-issue"} <= parent.names
    ):
        return True
    if element.tag == "footer":
        return parent.tag != "blockquote"
    if ".title" in element.names and element.tag in ("p", "div"):
        return element.tag == "div" or is_container(parent)
    link = _opening_link(element) if element.tag in ("div", "p") else ""
    # A line of Google Docs' table of contents opens and ends with a link to its heading.
    is_contents = link.startswith("#h.") and _opening_link(element.children[-1]) == link
    return is_contents or (element.tag == "div" and link.startswith(_BACK_LINKS))


def is_container(element: Element) -> bool:
    return bool(element.names & _CONTAINERS) and ".code" not in element.names


def is_quotation(paragraph: Element) -> bool:
    return bool(paragraph.names & {".MsoQuote", ".MsoIntenseQuote"})


def is_main(element: Element) -> bool:
    return bool(element.names & _MAIN) or element.attributes.get("role") == "main"


def is_title(element: Element) -> bool:
    """Of the whole page, whose sections may then be `<h1>` too."""
    return element.tag in ("p", "h1") and bool(element.names & {".title", "#title-heading", ".MsoTitle", ".page-title"})


def space_name_end(element: Element, title: str) -> int:
    """Confluence puts the name of its space before a page's title."""
    return title.find(" : ") + 3 if "#title-heading" in element.names and " : " in title else 0


def list_level(element: Element) -> int:
    """Google Docs does not nest its lists, but numbers their depth."""
    found = _LIST_LEVEL.search(element.attributes.get("class", ""))
    return int(found[1]) if found else 0


def tick_box(item: Element, parent: Element, text: str) -> str:
    """As Markdown writes it, if the item has one."""
    opening = text[item.inner : item.inner + 200].partition("<li")[0]
    if "ac:task" in item.names or ".inline-task-list" in parent.names or 'type="checkbox"' in opening:
        is_done = ".checked" in item.names or re.search(r">complete<|<input[^>]* checked", opening)
        return " [x]" if is_done else " [ ]"
    return ""
