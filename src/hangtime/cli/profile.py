"""`hangtime profile`"""

from argparse import ArgumentParser, Namespace

from hangtime.cli.options import add_force_option, add_set_option
from hangtime.profile.load import load_profile, parse_assignments, preset_names
from hangtime.profile.reference import annotated_toml, reference_tables


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="P", help="a preset or a TOML file to print")
    parser.add_argument("--profile", metavar="P", help="the same as P")
    add_set_option(parser)
    parser.add_argument("-o", "--output", metavar="F.toml", help="save it as a file to edit")
    add_force_option(parser)
    parser.add_argument("--reference", action="store_true", help="list every setting, in Markdown")


def run(args: Namespace) -> int:
    if args.reference:
        print(reference_tables(), end="")
        return 0
    name = args.name or args.profile
    if not (name or args.set or args.output):
        for preset in preset_names():
            print(f"{preset:12}{load_profile(preset).description}")
        return 0
    profile = load_profile(name or "modern", parse_assignments(args.set))
    if args.output:
        profile.save(args.output, force=args.force)
    else:
        print(annotated_toml(profile), end="")
    return 0
