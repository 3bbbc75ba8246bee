"""Prompts, and the template that a new story starts from."""

from storylint.profile.guide import load_guide
from storylint.profile.types import Profile, metric_name, spoken


def prompt_label(subject: str) -> str:
    return f"[TODO {spoken(subject)}:"


def prompt(profile: Profile, subject: str) -> str:
    return f"{prompt_label(subject)} {profile.advice[subject].prompt}]"


def template(profile: Profile) -> str:
    """Markdown with a prompt for each category that the profile's stories usually have. No front matter."""
    guide = load_guide(profile.genre)
    blocks = [f"# [TODO Title: {guide.title_prompt}]"]
    for heading, categories in guide.sections.items():
        usual = [c for c in categories if c in profile.required or profile.metrics[metric_name(c)].q2 > 0]
        if usual:
            blocks += [f"## {heading}", *(prompt(profile, category) for category in usual)]
    return "\n\n".join(blocks) + "\n"
