"""All that there is to say about a rule. Settings, the schema, reports and the rules page derive from it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from storylint.profile.genre import Guide
from storylint.profile.guide import GENRES, load_guide
from storylint.rules.finding import Finding
from storylint.story.analysis import Analysis
from storylint.story.settings import Severity


@dataclass(frozen=True, kw_only=True)
class Rule:
    # `spelling` or `time/order`; or a family, `depth`, whose findings add one of `subjects`.
    name: str
    subjects: Callable[[], Collection[str]] = tuple
    # Of its gravest findings, unless the settings say otherwise.
    severity: Severity
    # What it marks, in one line, and then in full, as Markdown.
    line: str
    about: str
    # Drafts that it marks and leaves alone, under the first profile that it suits. The tests run both.
    failing: str
    passing: str
    check: Callable[[Analysis], Iterable[Finding]]
    # The part of its check that needs no label, noted with the analysis. It is done while the model reads.
    ahead: Callable[[Analysis], object] | None = None
    # Any `prose`, story or not; every `profile`; or, unless a profile lists its rules: any `telling`, one with a
    # `plot`, or only one whose plot is a `success` or a `repair`.
    suits: Literal["prose", "profile", "telling", "plot", "success", "repair"] = "telling"
    # What a finding rests on. A `local` one holds whatever follows it; one on the whole `story` has no real place.
    reach: Literal["local", "document", "story"] = "document"
    # At one severity, the lowest is put to the writer first.
    priority: int = 50
    # Rules that make the same point better. Its finding is dropped where it marks, or links, what one of theirs marks.
    yields_to: tuple[str, ...] = ()
    # Whether its fixes are tried before they are offered, against every such rule and those that it yields to.
    proves_fixes: bool = False
    # Whether `storylint fix --rule` makes a fix that has no rival. The writer then vouches for what it rests on.
    fixes_when_named: bool = False
    # Whether it reads the heads that a model folder of format 1 lacks.
    needs_heads: bool = False
    # How many points of its severity each finding counts for in the score.
    weight: float = 1.0

    def __call__(self, analysis: Analysis) -> Iterable[Finding]:
        can_run = self.applies_to(analysis) and (analysis.has_heads or not self.needs_heads)
        return self.check(analysis) if can_run else ()

    def applies_to(self, analysis: Analysis) -> bool:
        return self.suits == "prose" or (analysis.is_story and self.is_for(analysis.profile.guide))

    @property
    def is_optional(self) -> bool:
        """Whether it is for a profile to say that it suits."""
        return self.suits not in ("prose", "profile")

    def is_for(self, guide: Guide) -> bool:
        if self.is_optional and guide.rules is not None:
            return self.name in guide.rules
        plots = ("plot", "repair" if guide.plot.is_repair else "success") if guide.plot.outcome else ()
        return self.suits in ("prose", "profile", "telling", *plots)

    @property
    def family(self) -> str:
        return self.name.partition("/")[0]

    @property
    def names(self) -> set[str]:
        """All that a setting or a comment may call it."""
        return {self.family, self.name, *(f"{self.name}/{subject}" for subject in self.subjects())}

    @property
    def anchor(self) -> str:
        """Of its heading on the rules page."""
        return self.name.replace("/", "")


def profile_subjects() -> set[str]:
    """Every genre's categories and marker kinds."""
    return {subject for genre in GENRES for subject in load_guide(genre).advice}
