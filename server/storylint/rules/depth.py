"""`depth/<Category or Marker>`: the story has too little of something."""

from collections.abc import Iterator
from functools import partial
from textwrap import shorten

from storylint.document import Span
from storylint.profile.types import MARKER_KINDS, metric_name, spoken
from storylint.rules.finding import Finding
from storylint.rules.lack import is_introduced, is_lacking
from storylint.rules.prompts import add_detail, insertion, sections_for, sentence_to_follow, waiting_prompt
from storylint.rules.rule import Rule, profile_subjects
from storylint.story.analysis import Analysis, Metric
from storylint.story.sections import title_of
from storylint.story.settings import Severity
from storylint.story.stage import BRIEF_LENGTH, next_prompt, required_in_order

# What is not required is scarce below this share of the tenth percentile; short sentences alone can take it just under.
SCARCE = 0.6
# In a text of this many sentences the model's slips alone can pass for a part, so only its share shows a lack.
VERY_LONG = 200
_LONGEST = 300


def _last_word(analysis: Analysis, index: int) -> Span:
    sentence = analysis.document.sentences[index]
    return sentence.source_span(sentence.text.rfind(" ") + 1, len(sentence.text))


def _spot(analysis: Analysis, subject: str) -> Span:
    """The prompt to fill in, its heading, the title, or else the end of the sentence that the addition would follow."""
    section = next(sections_for(analysis, subject), None) if subject in analysis.profile.required else None
    # Where sections have the top level, the first of them is no title.
    title = None if analysis.outline and analysis.outline[0].heading == 0 else title_of(analysis.document)
    if marked := waiting_prompt(analysis, subject) or section or title:
        return Span(marked.start, marked.end)
    if analysis.profile.is_new_genre or subject in analysis.profile.own:
        at = insertion(analysis, subject, "").start
        headings = [analysis.document.headings[own.heading] for own in analysis.outline] or analysis.document.headings
        beside = min(headings, key=lambda heading: abs(heading.start - at), default=None)
        return Span(beside.start, beside.end) if beside else _last_word(analysis, -1)
    return _last_word(analysis, max(sentence_to_follow(analysis, subject), 0))


def _has_section(analysis: Analysis, subject: str) -> bool:
    """The model is weakest on the rarer categories, so there the writer's own heading is believed."""
    return any(not heading.is_empty for heading in sections_for(analysis, subject))


def _severity(analysis: Analysis, metric: Metric) -> Severity | None:
    profile, subject = analysis.profile, metric.subject
    is_wanted = profile.marks_thin or f"depth/{subject}" in analysis.settings.severity
    if subject in profile.required:
        is_wanted |= len(analysis.labels) >= VERY_LONG and subject not in profile.own
        return "warning" if is_lacking(analysis, subject) else "info" if is_wanted and metric.grade == "Bad" else None
    usual = profile.metrics[metric_name(subject)]
    is_asked_for = subject in profile.guide.thin and is_lacking(analysis, subject)
    is_asked_for = is_asked_for and not is_introduced(analysis, subject)
    is_scarce = metric.count < SCARCE * usual.p10 * len(analysis.labels) or (metric.count == 0 and usual.q2 > 0)
    if not (is_asked_for or (is_wanted and is_scarce)) or _has_section(analysis, subject):
        return None
    return "info" if is_asked_for else "hint"


def _comparison(analysis: Analysis, metric: Metric) -> str:
    """Only where the count is below the usual range."""
    if found_in := analysis.profile.found_in.get(metric.subject):
        return f"{found_in} of the {analysis.profile.documents} finished documents have one."
    if metric.subject in analysis.profile.own:
        return ""
    sentences, usual = len(analysis.labels), analysis.profile.metrics[metric_name(metric.subject)]
    low, high = round(usual.q1 * sentences), round(usual.q3 * sentences)
    if metric.count >= low:
        return "Some sentences touch on it, but none plainly says it." if metric.count else ""
    unit = "mentions" if metric.subject in MARKER_KINDS else "sentences"
    called = analysis.profile.guide.called
    usually = f"A finished {called} of this length usually has {low if low == high else f'{low} to {high}'}."
    return f"{spoken(metric.subject)} {unit}: {metric.count} in {sentences} sentences. {usually}"


def _finding(analysis: Analysis, metric: Metric, severity: Severity, spot: Span, lack: str) -> Finding:
    subject, advice = metric.subject, analysis.profile.advice[metric.subject]
    example = advice.example and f"For example: {advice.example}"
    return Finding(
        rule=f"depth/{subject}",
        severity=severity,
        start=spot.start,
        end=spot.end,
        message=" ".join(filter(None, (lack, shorten(advice.advice, _LONGEST, placeholder="…"), example))),
        detail=_comparison(analysis, metric),
        fixes=partial(add_detail, analysis, subject),
    )


def _lack(analysis: Analysis, metric: Metric) -> str:
    noun = analysis.profile.advice[metric.subject].noun
    called = analysis.profile.guide.called
    if metric.subject in analysis.profile.own:
        is_headed = any(metric.subject in section.categories for section in analysis.outline)
        return f"The {noun} is still to be written." if is_headed else f"The {called} has no {noun}."
    if metric.subject in MARKER_KINDS:
        return f"The {called} {'seldom' if metric.count else 'never'} names a {noun}."
    return f"The {called} says {'little' if metric.count else 'nothing'} about the {noun}."


def _is_prompted(analysis: Analysis, category: str) -> bool:
    """Then `placeholder` says what comes next."""
    return bool(waiting_prompt(analysis, category) or (analysis.waiting and next_prompt(analysis.document)))


def _what_comes_next(analysis: Analysis, category: str) -> Finding:
    """A draft that lacks only its ending may be one that the writer thinks is finished."""
    noun, metric = analysis.profile.advice[category].noun, analysis.metrics[metric_name(category)]
    is_ending = category == required_in_order(analysis.profile)[-1] and len(analysis.labels) >= BRIEF_LENGTH
    if is_ending and not analysis.waiting:
        lack = f"The {analysis.profile.guide.called} stops before its {noun}."
        return _finding(analysis, metric, "info", _last_word(analysis, -1), lack)
    return _finding(analysis, metric, "hint", _last_word(analysis, -1), f"The {noun} usually comes next.")


def check(analysis: Analysis) -> Iterator[Finding]:
    if analysis.is_scored:
        for metric in analysis.metrics.values():
            if severity := _severity(analysis, metric):
                yield _finding(analysis, metric, severity, _spot(analysis, metric.subject), _lack(analysis, metric))
    elif (upcoming := analysis.upcoming) and analysis.labels and not _is_prompted(analysis, upcoming):
        yield _what_comes_next(analysis, upcoming)


RULE = Rule(
    name="depth",
    severity="warning",
    line="The story says too little about something that a reader looks for.",
    about="""\
A case study needs a Problem, a Solution and a Benefit. An incident report needs an Impact, a Cause, a Resolution and a
Follow Up. The finding is named after what is lacking, as in `depth/Problem` or `depth/Follow_Up`. It marks the prompt
that is waiting for you, or else a heading, the title or the place to add to. **Add … detail** inserts a prompt where
that part belongs.

- It is a **warning** when a required part is missing, or is far shorter than in finished stories. A sentence that
  holds a leftover such as `TBD` does not count. In [a genre of your own](genres.md), a part is missing when no filled
  section has it.
- It is an **info** when a case study never introduces its client, or a report never says how the incident was noticed.
  In a text of 200 sentences or more, a required part that is [graded Bad](profiles.md#grades) is an info too.

Other things that are thin, such as named skills or roles, appear only in the panel. To make one a finding, name it in
your [settings](settings.md), as in `"depth/Skill" = "hint"`; the `contextual-master` profile does so for all of them.
A required part that is graded Bad is then an info, and anything else that is far rarer than usual is a hint. An
optional part that has a filled section of its own is never called missing.

A draft that is only begun gets no score and no advice on depth, order or detail. It gets one hint about what usually
comes next, which becomes an info once it has 5 sentences and lacks only its ending. A draft counts as only begun while
a template's required sections are waiting after its last sentence, or while it has fewer than 10 sentences and has not
reached its last required part. A complete brief of 5 sentences or more is judged like any story.
""",
    failing="""\
Harbour Foods is a wholesaler that supplies 300 schools from two depots.
We analysed a year of delivery logs with the transport planners.
Our engineers built a route planner in Python and PostgreSQL.
Late orders fell from 10% to 1% within a term.
The new routes save the company £90,000 a year in fuel.
""",
    passing="""\
Harbour Foods is a wholesaler that supplies 300 schools from two depots.
One order in ten arrived late, and the old routing spreadsheet was slow and full of errors.
Drivers struggled with routes that ignored school opening times.
We analysed a year of delivery logs with the transport planners.
Our engineers built a route planner in Python and PostgreSQL.
Late orders fell from 10% to 1% within a term.
The new routes save the company £90,000 a year in fuel.
""",
    check=check,
    subjects=profile_subjects,
    suits="profile",
    reach="story",
    priority=20,
    # A part that is missing must cost more than the slips that went with it.
    weight=2,
)
