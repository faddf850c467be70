"""Options that several commands share."""

from argparse import ArgumentParser, Namespace

from hangtime.profile.load import load_profile, parse_assignments
from hangtime.profile.profile import Profile


def add_profile_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--profile", default="modern", metavar="P", help="a preset or a TOML file (default: modern)"
    )
    add_set_option(parser)


def add_set_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change a setting, like jump.speed=6; can be repeated",
    )


def add_force_option(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="allow replacing existing files")


def profile_from(args: Namespace) -> Profile:
    return load_profile(args.profile, parse_assignments(args.set))
