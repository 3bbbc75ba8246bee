"""One self-contained page, for a reviewer who has no editor."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from storylint.checker import Report
from storylint.views.templating import environment


def _name(report: Report) -> str:
    """The page is for sharing, so it does not give away where the writer keeps things."""
    context = report.plan.context
    return (
        context.file.name
        if context.file and (":" in context.name or Path(context.name).is_absolute())
        else context.name
    )


def _articles(reports: Iterable[Report]) -> Iterator[tuple[str, Report, list[str]]]:
    """Each with its name, and the notices that the page has not given yet."""
    given: set[str] = set()
    for report in reports:
        yield _name(report), report, [notice for notice in report.notices if notice not in given]
        given.update(report.notices)


def stream_page(reports: Iterable[Report]) -> Iterator[str]:
    """Holds one report at a time."""
    css = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("story.css", "page.css"))
    digest = b64encode(sha256(css.encode()).digest()).decode()
    template = environment().get_template("page.html")
    return template.generate(reports=_articles(reports), css=css, digest=digest, is_live=False)


def render_page(reports: Iterable[Report]) -> str:
    return "".join(stream_page(reports))
