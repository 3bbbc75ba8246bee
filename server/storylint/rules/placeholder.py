"""`placeholder`: a prompt or a piece of a template is still in the text."""

from collections.abc import Iterator

from storylint.rules.finding import Finding
from storylint.rules.rule import Rule
from storylint.story.analysis import Analysis
from storylint.story.stage import next_prompt


def check(analysis: Analysis) -> Iterator[Finding]:
    seen = set()
    upcoming = next_prompt(analysis.document) if analysis.waiting else None
    if upcoming:
        message = "This comes next. Replace the prompt with your own words."
        yield Finding("placeholder", "info", upcoming.start, upcoming.end, message, upcoming.text)
    for found in analysis.document.placeholders:
        if found.kind == "prompt":
            if not upcoming:
                message = "Replace this prompt with your own words. Until then it counts as nothing."
                yield Finding("placeholder", "warning", found.start, found.end, message, found.text)
        elif analysis.is_story:
            message = f"'{found.text}' looks like a leftover from a template. Fill it in or remove it."
            # One warning is enough to send the writer looking for a template's every `TBD`.
            is_news = analysis.is_scored and found.text not in seen
            seen.add(found.text)
            yield Finding("placeholder", "warning" if is_news else "info", found.start, found.end, message, found.text)


RULE = Rule(
    name="placeholder",
    severity="warning",
    line="A prompt or a piece of a template is still in the text.",
    about="""\
This marks a prompt, such as `[TODO Benefit: …]`, and a leftover from a template, such as `TBD`, `HH:mm` or `??`. A
prompt does not count as content. [Input](input.md#placeholders) lists them all.

A leftover is only an info if it repeats an earlier one, or if the draft is only begun. While you are still filling in
a template, only the next prompt is marked, as an info.
""",
    failing="[TODO Benefit: what got better, and by how much?]",
    passing="Late orders fell from 10% to 1% within a term.",
    check=check,
    suits="prose",
    reach="local",
    priority=40,
)
