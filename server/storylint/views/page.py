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


def stream_page(reports: Iterable[Report]) -> Iterator[str]:
    """Holds one report at a time."""
    css = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("story.css", "page.css"))
    digest = b64encode(sha256(css.encode()).digest()).decode()
    named = ((_name(report), report) for report in reports)
    return environment().get_template("page.html").generate(reports=named, css=css, digest=digest, is_live=False)


def render_page(reports: Iterable[Report]) -> str:
    return "".join(stream_page(reports))
