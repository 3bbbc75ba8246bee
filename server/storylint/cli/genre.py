"""A profile's categories, and what was found of a new genre, as `storylint profile` prints them."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from storylint.cli.output import print_table, printable
from storylint.document import SUFFIXES
from storylint.errors import StorylintError
from storylint.files import require_file_name
from storylint.library.genre.clusters import Cluster
from storylint.profile.types import Profile, metric_name, spoken
from storylint.rules import DECLARED
from storylint.story.own.labels import has_reliable_head


def require_profile_name(output: Path) -> None:
    require_file_name(output)
    if output.is_dir() or output.suffix.lower() in SUFFIXES:
        raise StorylintError(f"{output}: is a folder or a draft's name. Give the profile a name such as team.json.")


def categories_json(profile: Profile, clusters: Mapping[str, Cluster] | None = None) -> list[dict[str, object]]:
    return [
        {
            "name": category,
            "required": category in profile.required,
            "documents": profile.found_in.get(category),
            "share": profile.metrics[metric_name(category)].mean,
            "headings": profile.advice[category].whole_headings,
            **(asdict(clusters[category]) if clusters and category in clusters else {"words": (), "examples": ()}),
        }
        for category in profile.guide.order
    ]


def print_categories(profile: Profile) -> None:
    print_table(
        ["Category", "required", "documents", "share", "headings"],
        (
            [
                category,
                "yes" if category in profile.required else "no",
                profile.found_in.get(category),
                f"{profile.metrics[metric_name(category)].mean:.0%}" if profile.documents else None,
                "; ".join(profile.advice[category].whole_headings) if category in profile.own else "",
            ]
            for category in profile.guide.order
        ),
    )


def print_clusters(clusters: Mapping[str, Cluster], file: str) -> None:
    print("\nThe documents share no headings, so these are groups of sentences that are alike:")
    for name, cluster in clusters.items():
        print()
        print(printable(f"{name}: {', '.join(cluster.words)}"), *map(printable, cluster.examples), sep="\n  ")
    print(f'\nName each with: storylint profile edit {file} --rename {next(iter(clusters))} "Its name"')


def _about_head(profile: Profile) -> str:
    if (head := profile.head) is None:
        return "With no documents to learn from, only headings label a draft's sentences."
    is_headed = any(profile.advice[category].whole_headings for category in profile.own)
    how = "With their headings hidden, it labels" if is_headed else "It finds the same group for"
    figures = (
        f"{how} {head.accuracy:.0%} of the sentences{' rightly' * is_headed} in documents that it has not seen "
        f"(always naming the commonest gives {head.baseline:.0%})."
    )
    return figures if has_reliable_head(profile) else f"{figures} That is too few, so advice rests on headings alone."


def genre_notes(profile: Profile, *, is_brief: bool = False) -> list[str]:
    """Of a new genre. An editor shows the brief ones in a notification."""
    if not profile.is_new_genre:
        return []
    threads = [f"{spoken(pair.answer)} should answer {spoken(pair.trouble)}." for pair in profile.guide.pairs]
    rules = [name for name, rule in DECLARED.items() if rule.is_optional and rule.is_for(profile.guide)]
    suited = f"Beside the rules that apply everywhere, it uses {', '.join(sorted(rules)) or 'none'}."
    return [_about_head(profile)] if is_brief else [_about_head(profile), *threads, suited]
