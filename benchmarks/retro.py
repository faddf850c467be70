"""The 8-bit exports: the worst step beside the C export's, code size, and with --soak exactness."""

import argparse
import re
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from randomness import PLAIN_TILES, SQUARE_TILES, random_inputs, random_rows
from retro.machines import MACHINES, Z80, Mos6502, load, play, play_random_case, restarted, run

from benchmarks.harness import print_table, process_cost
from hangtime import Actor, World, load_level, load_profile
from hangtime.export import export

FRAMES = 4000
LIFE_FRAMES = 250  # then the body starts again, so that it cannot stay stuck
SQUARE = {"level.slopes": False, "level.moving_platforms": False}
GAME = """
#include "hangtime.h"
ht_body body;
unsigned char pad;
void begin(void) { ht_spawn(&body, HT_START_X, HT_START_Y, 0); }
void tick(void) { ht_step(&body, pad, 0); }
"""


def scattered(tiles, tile=16):
    """64 x 15 tiles, strewn over a floor with holes."""
    return World.from_rows(random_rows(Random(1), tiles, 64, 15), tile=tile)


CASES = (
    ("nes", "its stage", partial(load_level, "nes")),
    ("nes", "solid tiles", partial(scattered, PLAIN_TILES)),
    ("nes", "every kind of tile", partial(scattered, SQUARE_TILES)),
    ("z80", "its stage", partial(load_level, "z80")),
    ("canvas", "its stage", partial(load_level, "canvas")),
    ("smilebasic", "its stage", partial(load_level, "smilebasic")),
    ("smb", "its stage", partial(load_level, "smb")),
    ("smb", "solid tiles", partial(scattered, PLAIN_TILES)),
    ("smb", "every kind of tile", partial(scattered, SQUARE_TILES)),
    ("modern", "flat", partial(load_level, "flat")),
    ("modern", "solid tiles", partial(scattered, PLAIN_TILES)),
    ("modern", "every kind of tile", partial(scattered, SQUARE_TILES)),
    ("modern", "every kind, 24 px", partial(scattered, SQUARE_TILES, 24)),
)


class Cc65(Mos6502):
    LAYOUT = """
        MEMORY { ZP: start = 0, size = $100; RAM: start = $400, size = $400;
                 ROM: start = $8000, size = $8000; }
        SEGMENTS { ZEROPAGE: load = ZP, type = zp; BSS: load = RAM, type = bss;
                   CODE: load = ROM; RODATA: load = ROM; DATA: load = ROM; }
    """

    def __init__(self, folder):
        (folder / "game.cfg").write_text(self.LAYOUT)
        options = "-t", "none", "-Oirs", "-Cl", "-C", "game.cfg", "-Ln", "game.labels"
        for name in ("game", "hangtime"):
            run(folder, "cl65", *options[:4], "-c", f"{name}.c")
        run(folder, "ld65", *options[4:], "-o", "game.bin", "game.o", "hangtime.o", "none.lib")
        labels = re.findall(r"al (\w+) \.(\w+)", (folder / "game.labels").read_text())
        self.symbols = {name: int(value, 16) for value, name in labels}
        self.boot((folder / "game.bin").read_bytes())
        self.memory[self.symbols["sp"] : self.symbols["sp"] + 2] = 0x00, 0x70


class Sdcc(Z80):
    def __init__(self, folder):
        options = "-mz80", "--opt-code-speed", "-DHT_POSITION_BITS=32"
        for name in ("game", "hangtime"):
            run(folder, "sdcc", *options, "--disable-warning", "110", "-c", f"{name}.c")
        places = "--code-loc", "0x8000", "--data-loc", "0xF000"  # both within the image
        run(folder, "sdcc", "-mz80", "--no-std-crt0", *places, "game.rel", "hangtime.rel")
        run(folder, "makebin", "-s", "65536", "game.ihx", "game.bin")
        labels = re.findall(r"DEF (\w+) 0x(\w+)", (folder / "game.noi").read_text())
        self.symbols = {name: int(value, 16) for name, value in labels}
        self.boot((folder / "game.bin").read_bytes()[self.ORIGIN :])


def lives():
    inputs = [each.buttons for each in random_inputs(Random(2), FRAMES)]
    return [inputs[first : first + LIFE_FRAMES] for first in range(0, FRAMES, LIFE_FRAMES)]


def worst_in_c(compiler, profile, world, inputs, folder):
    export(profile, world, "c", folder, force=True)
    (folder / "game.c").write_text(GAME)
    machine, actor, worst = compiler(folder), Actor(profile, world), 0
    machine.run_from(machine.symbols["_begin"])
    for buttons in inputs:
        if restarted(actor):
            machine.run_from(machine.symbols["_begin"])
        machine.memory[machine.symbols["_pad"]] = buttons
        worst = max(worst, machine.run_from(machine.symbols["_tick"]))
        actor.step(buttons)
    x = bytes(machine.memory[machine.symbols["_body"] :][:4])
    assert int.from_bytes(x, "little", signed=True) == actor.body.x
    return worst


def costs(name, level, make_world, folder, with_c):
    """C is slow to simulate, so it plays only the life that had the assembly's worst step."""
    profile, world = load_profile(name), make_world()
    row = [f"`{name}`", level]
    for kind, compiler in zip(MACHINES, (Cc65, Sdcc), strict=True):
        machine = load(kind, profile, world, folder)
        played = [(play(machine, Actor(profile, world), inputs), inputs) for inputs in lives()]
        worst, hardest = max((max(steps), inputs) for steps, inputs in played)
        mean = sum(sum(steps) for steps, _ in played) // FRAMES
        row += [f"{worst:,}", f"{mean:,}", f"{machine.code_bytes:,}"]
        if with_c:
            in_c = worst_in_c(compiler, profile, world, hardest, folder)
            row.append(f"{in_c:,} ({in_c / worst:.1f}x)")
    return row


def export_times(folder):
    settings = [word for key in SQUARE for word in ("--set", f"{key}=false")]
    for profile, level in (("nes", "nes"), ("smb", "smb"), ("modern", "playground")):
        command = ["hangtime", "export", "--profile", profile, "--level", level, *settings]
        command += ["--force", "-o", folder, "--target"]
        seconds = [process_cost([*command, kind.TARGET], rounds=3)[0] for kind in MACHINES]
        yield [f"`{profile}` on `{level}`", *(f"{each:.2f} s" for each in seconds)]


def soak(cases, folder):
    frames = sum(play_random_case(kind, seed, 2000, folder) for seed in cases for kind in MACHINES)
    print(f"{frames:,} frames of {len(cases)} random cases matched Actor, on both processors")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, metavar="CASES", help="check this many random cases")
    parser.add_argument("--without-c", action="store_true", help="skip the slow C compilers")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if args.soak:
            soak(range(1000, 1000 + args.soak), folder)
            return
        header = ["Profile", "Level"]
        for unit, compiler in (("6502 cycles", "cc65"), ("Z80 T-states", "SDCC")):
            header += [f"{unit}, worst", "mean", "code, bytes"]
            header += [] if args.without_c else [f"{compiler}, worst"]
        print_table(header, [costs(*case, folder, not args.without_c) for case in CASES])
        print_table(["Export, with the demo built", "`nes`", "`z80`"], export_times(folder))
