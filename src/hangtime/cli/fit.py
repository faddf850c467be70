"""`hangtime fit`"""

from argparse import ArgumentParser, Namespace

from hangtime.cli.jump_output import add_output_options, check_output, deliver
from hangtime.cli.options import add_set_option
from hangtime.design import fit
from hangtime.profile.load import parse_assignments


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "A setting given with --set is taken as known, and is not fitted."
    parser.add_argument(
        "recording",
        metavar="F.csv",
        help="a row a frame, with a y column and any of buttons, x and vy; - for standard input",
    )
    parser.add_argument(
        "--profile", metavar="P", help="supplies what a jump cannot show (default: plain settings)"
    )
    add_set_option(parser)
    way = parser.add_mutually_exclusive_group()
    for name, y_up in ("up", True), ("down", False):
        way.add_argument(
            f"--y-{name}",
            dest="y_up",
            action="store_const",
            const=y_up,
            help=f"y grows {name}ward (default: seen from the motion)",
        )
    add_output_options(parser)


def run(args: Namespace) -> int:
    check_output(args)
    found = fit(args.recording, args.profile, known=parse_assignments(args.set), y_up=args.y_up)
    jumps = f"{found.jumps} jump{'' if found.jumps == 1 else 's'}"
    if found.max_error:
        error = f"{found.max_error:.2g} px at most, {found.rms_error:.2g} px RMS, over {jumps}"
    else:
        error = f"0 px, an exact fit to {jumps}"
    remarks = [f"remaining error: {error}", *(f"note: {note}" for note in found.notes), ""]
    return deliver(found.profile, args, remarks)
