"""Every fix passes here, whoever asked for it, and is offered only if it breaks nothing else in the draft."""

from storylint.document.grid_edits import fitted_to_grids, may_have_grid
from storylint.document.links import breaks_link, may_have_links
from storylint.document.native.guard import fitted_to_markup
from storylint.document.simple_tables import fitted_to_columns, may_have_columns
from storylint.document.types import Document, Fix


def is_guarded(document: Document) -> bool:
    """Whether `safe_fix` can change or refuse a fix to it."""
    return (
        document.twin is not None or may_have_grid(document) or may_have_columns(document) or may_have_links(document)
    )


def safe_fix(document: Document, fix: Fix) -> Fix | None:
    """With whatever else its format needs changed. None if it would harm the markup, a table or a link."""
    if may_have_links(document) and any(breaks_link(document, edit) for edit in fix.edits):
        return None
    if document.twin is not None:
        fitted = fitted_to_markup(document, fix)
    else:
        fitted = fitted_to_grids(document, fix) if may_have_grid(document) else fix
    return fitted_to_columns(document, fitted) if fitted and may_have_columns(document) else fitted
