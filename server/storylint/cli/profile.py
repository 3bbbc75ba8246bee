"""`storylint profile`: learn a standard from finished stories, edit one, or show one."""

import argparse
from contextlib import nullcontext, suppress
from dataclasses import asdict, replace
from pathlib import Path

import tomlkit

from storylint.cli import INTERRUPTED, profile_edit
from storylint.cli.drafts import add_model_argument, drafts_in, read_flags
from storylint.cli.genre import categories_json, genre_notes, print_categories, print_clusters, require_profile_name
from storylint.cli.output import print_json, print_table, printable, warn
from storylint.cli.progress import print_json_progress, staged_bar
from storylint.errors import StorylintError
from storylint.library.learn import Learned, learn_profile
from storylint.profile.genre import NEW
from storylint.profile.guide import GENRES
from storylint.profile.storage import BUNDLED_NAMES, is_file_name, load_profile
from storylint.profile.types import Profile
from storylint.settings.config import config_layer
from storylint.story.settings import Settings
from storylint.views.wording import counted

_SHOWN = ("name", "genre", "model", "documents", "required", "metrics", "positions", "fres", "origins", "credit")


def _genre(typed: str) -> str:
    if typed not in (*GENRES, NEW) and not is_file_name(typed):
        raise argparse.ArgumentTypeError(
            f"invalid choice: '{typed}' (choose from {', '.join((*GENRES, NEW))} or a file)"
        )
    return typed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    learn = actions.add_parser("learn", help="learn a profile from a folder of finished stories")
    learn.add_argument("folder", type=Path, metavar="DIR", help="or, with --genre new, one template file")
    learn.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="such as team.json")
    learn.add_argument("--name", help="default: the file's name")
    genres = f"{', '.join(GENRES)}, {NEW} for one of your own, or a profile file whose categories are to be kept"
    learn.add_argument("--genre", type=_genre, help=f"{genres}; default: told from the stories")
    learn.add_argument("--untrusted", action="store_true", help="ignore a `model` setting in the folder's project")
    learn.add_argument("--credit", default="", metavar="TEXT", help="where the stories came from")
    add_model_argument(learn)
    show = actions.add_parser("show", help="print a profile's statistics")
    show.add_argument("profile", metavar="NAME|FILE", help=f"{', '.join(BUNDLED_NAMES)} or a profile file")
    edit = actions.add_parser("edit", help="rename, merge, drop, add or require a profile's categories")
    profile_edit.add_arguments(edit)
    for action, function in ((learn, _learn), (show, _show), (edit, profile_edit.run)):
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


def _source(profile: Profile) -> str:
    if not profile.is_new_genre:
        return counted(profile.documents, "story", "stories")
    return counted(profile.documents, "document") if profile.documents else "a template"


def _print_learned(learned: Learned, output: Path, settings: Settings) -> None:
    source, file = _source(learned.profile), printable(str(output))
    print(f"Learned {file} from {source} (genre: {learned.profile.genre}). Use it with --profile.")
    if learned.profile.own:
        print()
        print_categories(learned.profile)
    if learned.clusters:
        print_clusters(learned.clusters, file)
    if notes := [*genre_notes(learned.profile), *learned.notes]:
        print("", *map(printable, notes), sep="\n")
    if learned.warning:
        warn(learned.warning)
    if learned.skipped:
        print(f"\nSkipped {counted(len(learned.skipped), 'file')}:", *map(printable, learned.skipped), sep="\n  ")
    if learned.proposals:
        _print_proposals(learned, settings)


def _learn(arguments: argparse.Namespace) -> int:
    folder, output, is_json = arguments.folder, arguments.output, arguments.format == "json"
    require_profile_name(output)
    is_template = arguments.genre == NEW and folder.is_file()
    if folder.is_file() and not is_template:
        raise StorylintError(f"{folder}: is not a folder. Give a folder, or add `--genre new` if it is a template.")
    config = config_layer(folder.resolve().parent if is_template else folder.resolve(), None)
    config = replace(config, model=None) if arguments.untrusted else config
    settings = read_flags(None, arguments.model).over(config.over(Settings()))
    drafts = [folder] if is_template else drafts_in(folder)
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
                "genre": learned.profile.genre,
                "categories": categories_json(learned.profile, learned.clusters),
                "notes": [*genre_notes(learned.profile, is_brief=True), *learned.notes],
                "accuracy": learned.profile.head and learned.profile.head.accuracy,
            }
        )
    else:
        _print_learned(learned, output, settings)
    return 0


def _print_profile(profile: Profile) -> None:
    print(printable(f"{profile.name}: {_source(profile)}, genre {profile.genre}, model {profile.model}"), end="\n\n")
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
    if notes := genre_notes(profile):
        print("", *map(printable, notes), sep="\n")
    if profile.origins:
        print("\nOrigins:", *(printable(f"{key}: {origin}") for key, origin in profile.origins.items()), sep="\n  ")
    if profile.credit:
        print(f"\nCredit: {printable(profile.credit)}")


def _show(arguments: argparse.Namespace) -> int:
    profile = load_profile(arguments.profile)
    if arguments.format == "json":
        shown = {key: value for key, value in asdict(profile).items() if key in _SHOWN}
        print_json({"version": 1, **shown, "categories": categories_json(profile), "notes": genre_notes(profile)})
    else:
        _print_profile(profile)
    return 0
