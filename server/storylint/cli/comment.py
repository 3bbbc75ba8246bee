"""`storylint comment`: a copy of a Word file, with each finding as a comment."""

import argparse
from pathlib import Path

from storylint.cli.drafts import add_setting_arguments, read_flags
from storylint.cli.output import printable, warn
from storylint.settings.resolve import Context
from storylint.views.word_copy import outcome_of, write_commented_copy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("draft", metavar="FILE.docx", help="the draft, which is not changed")
    parser.add_argument("-o", "--output", required=True, metavar="COPY.docx", help="where to write the copy")
    add_setting_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    context = Context(arguments.draft, flags=read_flags(arguments.profile, arguments.model))
    report = write_commented_copy(Path(arguments.draft), Path(arguments.output), context)
    for notice in report.notices:
        warn(notice)
    print(printable(outcome_of(report, arguments.output)))
    return 0
