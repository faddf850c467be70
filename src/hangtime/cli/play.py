"""`hangtime play`"""

import os
import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from hangtime.cli.level_options import add_level_options, reading_from
from hangtime.cli.options import add_profile_options
from hangtime.errors import HangtimeError
from hangtime.extras import require
from hangtime.profile.load import parse_assignments
from hangtime.replay import read_inputs
from hangtime.studio import NoWindowError


def add_arguments(parser: ArgumentParser) -> None:
    level = parser.add_mutually_exclusive_group()
    level.add_argument(
        "name", nargs="?", metavar="LEVEL", help="a file or a bundled level (default: playground)"
    )
    level.add_argument("--level", metavar="L", help="the same as LEVEL")
    parser.add_argument("--inputs", "--replay", metavar="F.csv", help="a replay to play back")
    add_profile_options(parser)
    add_level_options(parser)


def run(args: Namespace) -> int:
    try:
        require("studio", "the studio", "pygame", "pygame_gui", "PIL")
    except HangtimeError as error:
        return _without_window(args, error)
    try:
        _open_studio(args)
    except NoWindowError as error:
        return _without_window(args, error)
    return 0


def _open_studio(args: Namespace) -> None:
    from hangtime.studio.documents import LevelDocument, ProfileDocument
    from hangtime.studio.workshop import Workshop

    profile = ProfileDocument(args.profile, parse_assignments(args.set))
    level = LevelDocument(partial(reading_from, args, args.name or args.level or "playground"))
    workshop = Workshop(level, profile)
    if args.inputs:
        workshop.session.play_back(read_inputs(args.inputs))

    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from hangtime.studio.display import open_display

    with open_display():
        from hangtime.studio.window.app import App

        App(workshop).run()


def _without_window(args: Namespace, cause: HangtimeError) -> int:
    """Bare `hangtime` shows something wherever it runs."""
    if not args.is_bare:
        raise cause
    from hangtime.design import plot_presets

    print(f"hangtime: {cause}. Meanwhile, here are the presets' jumps.\n", file=sys.stderr)
    print(plot_presets())
    return 0
