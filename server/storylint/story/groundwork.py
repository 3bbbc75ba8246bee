"""What a draft's text gives without the model, so that it can be worked out while the model reads."""

from functools import cached_property

from storylint.document import Document
from storylint.facts.ledger import Ledger
from storylint.facts.statement import Statement
from storylint.facts.timeline import Timeline, timelines_of
from storylint.reckoning.conflicts import Conflict, conflicts
from storylint.reckoning.sums import wrong_sums
from storylint.reckoning.wrong import WrongFigure
from storylint.spelling import Misspelling, misspellings
from storylint.story.quotations import Quotation, quotations_of
from storylint.story.sections import Role, sentence_roles
from storylint.timing.calendar import WrongDate
from storylint.timing.course import Course
from storylint.timing.durations import WrongLength, wrong_lengths
from storylint.timing.wrong_dates import wrong_dates


class Groundwork:
    """Each part is worked out when first asked for."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def lay(self) -> None:
        """Asks for every part."""
        for name, part in vars(Groundwork).items():
            if isinstance(part, cached_property):
                getattr(self, name)

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.document)

    @cached_property
    def statements(self) -> list[Statement]:
        return [line.statement for line in self.ledger.sentences]

    @cached_property
    def quotations(self) -> list[Quotation]:
        return list(quotations_of(self.document, self.statements))

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        return sentence_roles(self.document)

    @cached_property
    def timelines(self) -> list[Timeline]:
        return list(timelines_of(self.ledger))

    @cached_property
    def course(self) -> Course:
        return Course(self.ledger, self.timelines)

    @cached_property
    def misspellings(self) -> list[Misspelling]:
        """The writer's own words among them."""
        return list(misspellings((*self.document.headings, *self.document.sentences)))

    @cached_property
    def wrong_dates(self) -> list[WrongDate]:
        return list(wrong_dates(self.course))

    @cached_property
    def wrong_lengths(self) -> list[WrongLength]:
        """If no sentence tells of an incident's impact."""
        return list(wrong_lengths(self.course))

    @cached_property
    def wrong_sums(self) -> list[WrongFigure]:
        return wrong_sums(self.ledger)

    @cached_property
    def conflicts(self) -> list[Conflict]:
        """Outside timelines, whose figures change from one entry to the next."""
        events = (event for timeline in self.timelines for event in timeline.events)
        entries = {block for event in events for block in range(event.first_block, event.last_block + 1)}
        return list(conflicts(self.ledger, entries))
