"""Prompts, and the template that a new story starts from."""

import re

from storylint.profile.types import Profile, metric_name, spoken


def prompt_label(subject: str) -> str:
    return f"[TODO {spoken(subject)}:"


def prompt(profile: Profile, subject: str) -> str:
    return f"{prompt_label(subject)} {profile.advice[subject].prompt}]"


def as_markdown(words: str) -> str:
    """A team's own words stay words."""
    return re.sub(r"[\\`*_\[\]<>{}$|#]", r"\\\g<0>", " ".join(words.split()))


def _is_usual(profile: Profile, category: str) -> bool:
    return category in (*profile.required, *profile.own) or profile.metrics[metric_name(category)].q2 > 0


def template(profile: Profile) -> str:
    """Markdown with a prompt for each category that the profile's stories usually have. No front matter."""
    blocks = [f"# [TODO Title: {profile.guide.title_prompt}]"]
    for section in profile.guide.sections:
        if usual := [category for category in section.categories if _is_usual(profile, category)]:
            blocks += [f"## {as_markdown(section.heading)}"] if section.heading else []
            blocks += [prompt(profile, category) for category in usual]
    return "\n\n".join(blocks) + "\n"
