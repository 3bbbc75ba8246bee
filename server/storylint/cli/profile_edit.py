"""`storylint profile edit`: rename, merge, drop, add or require a profile's categories."""

import argparse
from dataclasses import replace
from pathlib import Path

from storylint.cli.drafts import add_model_argument, read_flags
from storylint.cli.genre import categories_json, print_categories, require_profile_name
from storylint.cli.output import print_json, printable
from storylint.errors import StorylintError
from storylint.library.genre import edits
from storylint.model.encoder import load_model
from storylint.profile.storage import BUNDLED_NAMES, load_profile, save_profile
from storylint.profile.types import Profile
from storylint.settings.config import config_layer
from storylint.story.settings import Settings

# In the order in which they are made.
_CHANGES = {
    "rename": (("OLD", "NEW"), "give a category another name"),
    "merge": (("ONE", "INTO"), "make two categories one"),
    "drop": (("NAME",), "take a category out"),
    "require": (("NAME",), "make its lack a warning"),
    "optional": (("NAME",), "let a draft do without it"),
    "thread": (("PROBLEM", "ANSWER"), "ask that one category answers another"),
    "rule-on": (("RULE",), "apply a rule under this profile"),
    "rule-off": (("RULE",), "do not apply it"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("profile", metavar="NAME|FILE", help="a profile file or, with -o, a bundled profile")
    add("-o", "--output", type=Path, metavar="FILE", help="default: the same file")
    for flag, (names, words) in _CHANGES.items():
        add(f"--{flag}", nargs=len(names), metavar=names, action="append", default=[], help=f"{words}; may be repeated")
    add("--add", action="append", default=[], metavar="NAME", help="add a category, known by its name as a heading")
    add("--heading", action="append", default=[], metavar="TEXT", help="another heading for it; may be repeated")
    add("--example", action="append", default=[], metavar="SENTENCE", help="a sentence of it; give a few")
    add("--after", metavar="NAME", help="the category that it follows; default: the last")
    add_model_argument(parser)


def _with_added(profile: Profile, arguments: argparse.Namespace) -> Profile:
    if len(arguments.add) != 1 and (arguments.heading or arguments.example or arguments.after):
        raise StorylintError("--heading, --example and --after describe one new category. Give --add NAME once.")
    for name in arguments.add:
        settings = read_flags(None, arguments.model).over(config_layer(Path.cwd(), None).over(Settings()))
        examples = [example for example in arguments.example if example.strip()]
        profile = edits.add(profile, name, arguments.heading, examples, arguments.after, load_model(settings.model))
    return profile


def _edited(profile: Profile, arguments: argparse.Namespace) -> Profile:
    for one, other in ((arguments.require, arguments.optional), (arguments.rule_on, arguments.rule_off)):
        if both := [name for [name] in one if [name] in other]:
            raise StorylintError(f"'{both[0]}' is given to two options that undo each other. Keep one of them.")
    for change, given in ((edits.rename, arguments.rename), (edits.merge, arguments.merge)):
        for one, other in given:
            profile = change(profile, one, other)
    for [name] in arguments.drop:
        profile = edits.drop(profile, name)
    profile = _with_added(profile, arguments)
    for [name] in (*arguments.require, *arguments.optional):
        profile = edits.set_required(profile, name, [name] in arguments.require)
    for trouble, answer in arguments.thread:
        profile = edits.add_thread(profile, trouble, answer)
    for [name] in (*arguments.rule_on, *arguments.rule_off):
        profile = edits.set_rule(profile, name, [name] in arguments.rule_on)
    return profile


def run(arguments: argparse.Namespace) -> int:
    if arguments.profile in BUNDLED_NAMES and not arguments.output:
        raise StorylintError(f"{arguments.profile} is bundled, and stays as it is. Name your copy with -o team.json.")
    output = arguments.output or Path(arguments.profile)
    require_profile_name(output)
    earlier = load_profile(arguments.profile)
    if (profile := _edited(earlier, arguments)) is earlier and not arguments.output:
        raise StorylintError("There is nothing to change. `storylint profile edit --help` lists the changes.")
    profile = replace(profile, name=output.stem) if arguments.output else profile
    save_profile(profile, output)
    if arguments.format == "json":
        print_json({"version": 1, "profile": str(output), "categories": categories_json(profile)})
    else:
        print(f"Wrote {printable(str(output))}.\n")
        print_categories(profile)
    return 0
