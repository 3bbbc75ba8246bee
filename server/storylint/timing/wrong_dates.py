"""Every date that the calendar or the rest of the draft refuses."""

from collections.abc import Iterator

from storylint.facts.moments import Moment
from storylint.timing.calendar import WrongDate, calendar_slips
from storylint.timing.course import Course
from storylint.timing.incident_dates import incident_slips
from storylint.timing.key_times import key_time_slips
from storylint.timing.occasions import occasion_slips
from storylint.timing.retold import retold_times


def wrong_dates(course: Course) -> Iterator[WrongDate]:
    """Each once."""
    marked = set[Moment]()
    misdated = (found for found in course.breaks if isinstance(found, WrongDate))
    for wrong in (
        *calendar_slips(course.ledger.moments),
        *misdated,
        *key_time_slips(course),
        *retold_times(course),
        *incident_slips(course),
        *occasion_slips(course),
    ):
        if wrong.moment not in marked and not (wrong.is_either and wrong.rival in marked and not wrong.is_of_time):
            marked.add(wrong.moment)
            yield wrong
