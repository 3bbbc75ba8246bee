"""`storylint profile`: learn a standard from finished stories, or show one."""

import argparse
from contextlib import nullcontext, suppress
from dataclasses import asdict
from pathlib import Path

import tomlkit

from storylint.cli import INTERRUPTED
from storylint.cli.drafts import add_model_argument, drafts_in, read_flags
from storylint.cli.output import print_json, print_table, printable, warn
from storylint.cli.progress import print_json_progress, staged_bar
from storylint.document import SUFFIXES
from storylint.errors import StorylintError
from storylint.library.learn import Learned, learn_profile
from storylint.profile.guide import GENRES
from storylint.profile.storage import BUNDLED_NAMES, load_profile
from storylint.profile.types import Profile
from storylint.settings.config import config_layer
from storylint.story.settings import Settings
from storylint.views.wording import counted

_SHOWN = ("name", "genre", "model", "documents", "required", "metrics", "positions", "fres", "origins", "credit")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    learn = actions.add_parser("learn", help="learn a profile from a folder of finished stories")
    learn.add_argument("folder", type=Path, metavar="DIR")
    learn.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="such as team.json")
    learn.add_argument("--name", help="default: the file's name")
    learn.add_argument("--genre", choices=GENRES, help="default: told from the stories")
    learn.add_argument("--credit", default="", metavar="TEXT", help="where the stories came from")
    add_model_argument(learn)
    show = actions.add_parser("show", help="print a profile's statistics")
    show.add_argument("profile", metavar="NAME|FILE", help=f"{', '.join(BUNDLED_NAMES)} or a profile file")
    for action, function in ((learn, _learn), (show, _show)):
        action.add_argument("--format", choices=("text", "json"), default="text")
        action.set_defaults(action=function)


def run(arguments: argparse.Namespace) -> int:
    return int(arguments.action(arguments))


def _print_proposals(learned: Learned, settings: Settings) -> None:
    """The team's own names are listed too, so that the lines can replace those in the file."""
    print("\nStorylint does not list these names yet. To accept them, paste the right ones into storylint.toml:\n")
    for kind, key, own in (("Skill", "skills", settings.skills), ("Role", "roles", settings.roles)):
        if new := {p.name: f"  # in {p.documents} stories" for p in learned.proposals if p.kind == kind}:
            print(f"{key} = [")
            for name in (*sorted(own), *new):
                print(f"    {tomlkit.string(printable(name)).as_string()},{new.get(name, '')}")
            print("]")


def _print_learned(learned: Learned, output: Path, settings: Settings) -> None:
    stories, file = counted(learned.profile.documents, "story", "stories"), printable(str(output))
    print(f"Learned {file} from {stories} (genre: {learned.profile.genre}). Use it with --profile.")
    if learned.warning:
        warn(learned.warning)
    if learned.skipped:
        print(f"\nSkipped {counted(len(learned.skipped), 'file')}:", *map(printable, learned.skipped), sep="\n  ")
    if learned.proposals:
        _print_proposals(learned, settings)


def _learn(arguments: argparse.Namespace) -> int:
    folder, output, is_json = arguments.folder, arguments.output, arguments.format == "json"
    if output.is_dir() or output.suffix.lower() in SUFFIXES:
        raise StorylintError(f"{output}: is a folder or a draft's name. Give the profile a name such as team.json.")
    settings = read_flags(None, arguments.model).over(config_layer(folder.resolve(), None).over(Settings()))
    drafts = drafts_in(folder)
    # If this fails, learning says so when it first writes there.
    with suppress(OSError):
        output.parent.mkdir(parents=True, exist_ok=True)
    try:
        with nullcontext(print_json_progress) if is_json else staged_bar() as progress:
            learned = learn_profile(
                drafts,
                output,
                name=arguments.name,
                genre=arguments.genre,
                credit=arguments.credit,
                settings=settings,
                progress=progress,
            )
    except KeyboardInterrupt:
        warn("Interrupted. Run the same command again to go on from here.")
        return INTERRUPTED
    if is_json:
        print_json(
            {
                "version": 1,
                "profile": str(output),
                "documents": learned.profile.documents,
                "skipped": learned.skipped,
                "proposals": [asdict(proposal) for proposal in learned.proposals],
                "warning": learned.warning,
            }
        )
    else:
        _print_learned(learned, output, settings)
    return 0


def _print_profile(profile: Profile) -> None:
    stories = counted(profile.documents, "story", "stories")
    print(printable(f"{profile.name}: {stories}, genre {profile.genre}, model {profile.model}"), end="\n\n")
    print_table(
        ["Metric", "p10", "q1", "q2", "q3", "mean", "deviation"],
        (
            [name, *(f"{figure:.3f}" for figure in (d.p10, d.q1, d.q2, d.q3, d.mean, d.deviation))]
            for name, d in profile.metrics.items()
        ),
    )
    print()
    bands = {category: profile.positions[category] for category in profile.categories}
    print_table(
        ["Position", "mean", "deviation", "required"],
        (
            [name, band.mean, band.deviation, "yes" if name in profile.required else "no"]
            for name, band in bands.items()
        ),
    )
    print(f"\nFRES: {profile.fres.mean:.1f} ± {profile.fres.deviation:.1f}")
    if profile.origins:
        print("\nOrigins:", *(printable(f"{key}: {origin}") for key, origin in profile.origins.items()), sep="\n  ")
    if profile.credit:
        print(f"\nCredit: {printable(profile.credit)}")


def _show(arguments: argparse.Namespace) -> int:
    profile = load_profile(arguments.profile)
    if arguments.format == "json":
        print_json({"version": 1} | {key: value for key, value in asdict(profile).items() if key in _SHOWN})
    else:
        _print_profile(profile)
    return 0
