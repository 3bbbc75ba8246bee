"""Every link between the pages leads somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pyromark
import pytest

ROOT = Path(__file__).parent.parent
PATTERNS = (
    "*.md",
    "docs/**/*.md",
    "client-vscode/README.md",
    "client-vscode/media/**/*.md",
    "model-export/**/README.md",
)
PAGES = sorted(page.relative_to(ROOT).as_posix() for pattern in PATTERNS for page in ROOT.glob(pattern))


def as_html(page):
    return pyromark.html(page.read_text("utf-8"), options=pyromark.Options.ENABLE_TABLES)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"<h\d>(.*)</h\d>", as_html(page))
    return {re.sub(r"<[^>]*>|&\w+;|[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r'<(?:a href|img src)="([^"]*)', as_html(page)):
        address = urlsplit(link)
        target = page.parent / unquote(address.path) if address.path else page
        if not address.scheme and (
            not target.exists() or (address.fragment and address.fragment not in anchors(target))
        ):
            yield link


@pytest.mark.parametrize("page", PAGES)
def test_every_link_and_anchor_resolves(page):
    assert list(broken_links(ROOT / page)) == []


def test_a_missing_page_picture_or_heading_is_found(tmp_path):
    (tmp_path / "b.md").write_text("## A team's `time/zone`\n\n```sh\n# gone\n```\n", "utf-8")
    links = "[1](b.md#a-teams-timezone) [2](b.md#gone) [3](c.md) ![4](d.png) [5](#top) [6](#end) `[7](e.md)`"
    (page := tmp_path / "a.md").write_text(f"# Top\n\n{links} [8](https://example.com/f.md)\n", "utf-8")
    assert list(broken_links(page)) == ["b.md#gone", "c.md", "d.png", "#end"]
