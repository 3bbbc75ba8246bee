"""The body of the editor's story panel."""

from storylint.checker import Report
from storylint.views.templating import environment


def render_panel(report: Report) -> str:
    """A fragment with no script and no inline style. What leads to the text has `data-start` and `data-end`."""
    return environment().get_template("panel.html").render(report=report, is_live=True, prefix="")
