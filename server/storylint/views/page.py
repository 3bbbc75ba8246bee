"""One self-contained page, for a reviewer who has no editor."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from storylint.checker import Report
from storylint.story.sections import title_of
from storylint.views.templating import environment
from storylint.views.verdict import verdict_on
from storylint.views.wording import excerpt

_LONGEST_TITLE = 160


class Failure(NamedTuple):
    """A file that could not be checked."""

    path: str
    message: str


class Article(NamedTuple):
    name: str
    title: str
    # In a few words, for the list of files.
    outcome: str
    report: Report | None
    # Those that the page has not given yet or, with no report, what went wrong.
    notices: list[str]


def _shareable(path: str) -> str:
    """The page is for sharing, so it does not give away where the writer keeps things."""
    return Path(path).name if ":" in path or Path(path).anchor else path


def _without_folders(message: str) -> str:
    """A message opens with the file at fault."""
    path, colon, rest = message.partition(": ")
    return _shareable(path) + colon + rest if colon else message


def _title(report: Report) -> str:
    document = report.plan.document
    given = document.front_matter.values.get("title") if document.front_matter else None
    heading = title_of(document)
    return excerpt(str(given) if isinstance(given, str | int) else heading.text if heading else "", _LONGEST_TITLE)


def _articles(reports: Iterable[Report | Failure]) -> Iterator[Article]:
    given: set[str] = set()
    for report in reports:
        if isinstance(report, Failure):
            name = _shareable(report.path)
            yield Article(name, name, "Could not be checked", None, [_without_folders(report.message)])
            continue
        context, verdict = report.plan.context, verdict_on(report)
        name = (
            context.file.name if context.file and _shareable(context.name) != context.name else _shareable(context.name)
        )
        outcome = f"{verdict.title}. {verdict.why}" if verdict else "No score" if report.analysis else "Skipped"
        notices = [notice.replace(context.name, name) for notice in report.notices if notice not in given]
        given.update(report.notices)
        # What is off may be private, even in its title.
        yield Article(name, (report.analysis and _title(report)) or name, outcome, report, notices)


def stream_page(reports: Iterable[Report | Failure]) -> Iterator[str]:
    """Holds no more than the first two reports and the current one."""
    css = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("story.css", "page.css"))
    digest = b64encode(sha256(css.encode()).digest()).decode()
    articles = _articles(reports)
    first = list(islice(articles, 2))
    title = f"{first[0].title} · Storylint report" if len(first) == 1 else "Storylint report"
    template = environment().get_template("page.html")
    return template.generate(articles=chain(first, articles), title=title, css=css, digest=digest, is_live=False)


def render_page(reports: Iterable[Report | Failure]) -> str:
    return "".join(stream_page(reports))
