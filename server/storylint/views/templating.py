"""The templates, which escape everything that they are given."""

from functools import cache
from typing import TYPE_CHECKING

from storylint.profile.types import MARKER_KINDS, spoken
from storylint.summary import checklist
from storylint.views import contents, figures, wording
from storylint.views.changes import changes
from storylint.views.decisions import decisions_in
from storylint.views.draft.annotated import Annotated
from storylint.views.story_map import hue, story_map
from storylint.views.threads import strands
from storylint.views.time_scale import scales
from storylint.views.timeline import incident
from storylint.views.verdict import FEW, verdict_on

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("storylint.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["percent"] = lambda value: f"{value:.4g}%"
    templates.globals.update(
        FEW=FEW,
        MARKER_KINDS=MARKER_KINDS,
        Annotated=Annotated,
        changes=changes,
        checklist=checklist,
        contents=contents,
        decisions_in=decisions_in,
        figures=figures,
        hue=hue,
        incident=incident,
        scales=scales,
        spoken=spoken,
        story_map=story_map,
        strands=strands,
        verdict_on=verdict_on,
        wording=wording,
    )
    return templates
