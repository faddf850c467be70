"""Choosing a subcommand, and turning bad input into one message and exit status 2."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from hangtime import __version__
from hangtime.errors import HangtimeError, did_you_mean

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141

# Each is a module here with `add_arguments(parser)` and `run(args)`, imported only when chosen.
COMMANDS = {
    "play": "open the studio: run, jump and tune",
    "profile": "list the presets, or print a profile",
    "arc": "measure a jump",
    "design": "solve for a jump of a given height and time",
    "retime": "carry a profile over to another frame rate",
    "fit": "recover a profile from a recorded jump",
    "compare": "set profiles' jumps side by side",
    "chart": "list the widest gap that can be crossed at each height",
    "level": "show what was read from a level",
    "simulate": "replay an input file and print every frame",
    "render": "draw a replay as a GIF or a strobe picture",
    "check": "find out whether levels can be finished",
    "export": "write the movement as JavaScript, C, 6502 or Z80 source",
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A redirected profile must read back, though Windows would write its legacy code page.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        status = _dispatch(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except HangtimeError as error:
        print(f"hangtime: {error}", file=sys.stderr)
        return EXIT_BAD_INPUT
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_BROKEN_PIPE
    return status


def _dispatch(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="hangtime",
        description="Platformer movement, exact to the frame. With no command, opens the studio.",
    )
    parser.add_argument("--version", action="version", version=f"hangtime {__version__}")
    is_bare = not words or (
        words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")
    )
    if is_bare:
        words.insert(0, "play")
    elif not words[0].startswith("-") and words[0] not in COMMANDS:
        raise HangtimeError(f"there is no command {words[0]}; {did_you_mean(words[0], COMMANDS)}")

    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:
            module = import_module(f"hangtime.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run, is_bare=is_bare)
    args = parser.parse_args(words)
    status: int = args.run(args)
    return status
