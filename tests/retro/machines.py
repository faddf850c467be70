"""An exported library, assembled and run on a simulated processor, as a game would call it."""

import re
import shutil
import subprocess
from random import Random

import pytest
from randomness import SQUARE_TILES, random_actor, random_inputs, random_profile, random_world

from hangtime import Button, HangtimeError
from hangtime.export import export
from hangtime.kernel.constants import ONE

RETURN_ADDRESS = 0x0300
LONGEST_CALL = 2_000_000  # cycles
UNSET = 0xA5  # what memory holds at first, as nothing may count on zeros


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


def run(folder, *words):
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    return done.stdout


class Machine:
    """`game` is more source to assemble after the library."""

    def __init__(self, folder, prefix="ht", game=""):
        self.prefix = prefix
        self.library = "hangtime" if prefix == "ht" else f"{prefix}_movement"
        self.body = 0
        self.symbols = self.build(folder, game)
        masks = {int(b): self.symbols[f"{prefix.upper()}_{b.name}"] for b in Button if b}
        self.pad = [sum(m for b, m in masks.items() if b & buttons) for buttons in range(128)]

    @property
    def code_bytes(self):
        """All of the library but the level's own data."""
        return self.symbols[f"{self.prefix}_{self.LEVEL_DATA}"] - self.ORIGIN

    def start(self):
        return self.call("start")

    def step(self, buttons):
        """The cycles that it took, with the call."""
        return self.call("step", self.pad[buttons])

    def has(self, field):
        return f"{self.prefix}_{field}" in self.symbols

    def read(self, field, signed=False):
        data = bytes(self.memory[address] for address in self.addresses(field))
        return int.from_bytes(data, "little", signed=signed)

    def length(self, field):
        """In the kernel's fixed point."""
        fraction = self.read(f"{field}_sub") * 256 + self.read(f"{field}_subsub")
        return self.read(field, signed=True) * ONE + fraction

    def write_length(self, field, value):
        parts = {field: value >> 16, f"{field}_sub": value >> 8, f"{field}_subsub": value}
        for name, part in parts.items():
            for index, address in enumerate(self.addresses(name)):
                self.memory[address] = part >> 8 * index & 0xFF

    def state(self):
        state = {name: self.length(name) for name in ("x", "y", "vx", "vy")}
        state |= {name: self.read(name) for name in ("ground", "events", "climbing", "sliding")}
        return state | {name: self.read(name, signed=True) for name in ("facing", "wall")}


class Mos6502(Machine):
    TARGET = "nes"
    PROGRAMS = ("ca65", "ld65")
    LEVEL_DATA = "rows_lo"
    ORIGIN = 0x8000
    LAYOUT = """
        MEMORY { ZP: start = 0, size = $100; RAM: start = $400, size = $400;
                 ROM: start = $8000, size = $8000; }
        SEGMENTS { ZEROPAGE: load = ZP, type = zp; BSS: load = RAM, type = bss; CODE: load = ROM; }
    """

    def build(self, folder, game):
        head = f'{self.prefix.upper()}_BODIES = 3\n.include "{self.library}.inc"\n'
        (folder / "game.s").write_text(head + game)
        (folder / "game.cfg").write_text(self.LAYOUT)
        run(folder, "ca65", "-g", "game.s")
        run(folder, "ld65", "-C", "game.cfg", "--dbgfile", "game.dbg", "-o", "game.bin", "game.o")
        self.boot((folder / "game.bin").read_bytes())
        symbols = re.findall(r'name="(\w+)".*val=0x(\w+)', (folder / "game.dbg").read_text())
        return {name: int(value, 16) for name, value in symbols}

    def addresses(self, field):
        names = [name for name in (field, f"{field}_hi") if self.has(name)]
        return [self.symbols[f"{self.prefix}_{name}"] + self.body for name in names]

    def boot(self, image):
        from py65.devices.mpu6502 import MPU

        self.image = image
        self.memory = [UNSET] * self.ORIGIN + list(image.ljust(0x10000 - self.ORIGIN))
        self.cpu = MPU(self.memory)

    def call(self, routine, accumulator=0):
        self.cpu.a, self.cpu.x = accumulator, self.body
        cycles = self.run_from(self.symbols[f"{self.prefix}_{routine}"])
        assert (self.cpu.x, self.cpu.sp) == (self.body, 0xFF)
        return cycles

    def run_from(self, address):
        cpu = self.cpu
        self.memory[RETURN_ADDRESS - 3 : RETURN_ADDRESS] = 0x20, address & 0xFF, address >> 8
        cpu.pc, cpu.processorCycles = RETURN_ADDRESS - 3, 0
        while cpu.step().pc != RETURN_ADDRESS:
            assert cpu.processorCycles < LONGEST_CALL
        return cpu.processorCycles


class Z80(Machine):
    TARGET = "z80"
    PROGRAMS = ("pasmo",)
    LEVEL_DATA = "level"
    ORIGIN = 0x8000
    BLOCKS, BLOCK_BYTES = 0x6000, 0x80
    STACK = 0x7000

    def build(self, folder, game):
        (folder / "game.asm").write_text(
            f' org {self.ORIGIN}\n include "{self.library}.asm"\n{game}'
        )
        run(folder, "pasmo", "--bin", "game.asm", "game.bin", "game.sym")
        self.boot((folder / "game.bin").read_bytes())
        self._words = re.findall(
            r"(\w+) equ \S+ +; two bytes", (folder / f"{self.library}.asm").read_text()
        )
        symbols = re.findall(r"(\w+)\s+EQU (\w+)H", (folder / "game.sym").read_text())
        return {name: int(value, 16) for name, value in symbols}

    @property
    def block(self):
        return self.BLOCKS + self.body * self.BLOCK_BYTES

    def addresses(self, field):
        name = f"{self.prefix}_{field}"
        if not self.has(field) or self.symbols[name] >= self.BLOCK_BYTES:
            return []
        return [self.block + self.symbols[name] + i for i in range(1 + (name in self._words))]

    def boot(self, image):
        from skoolkit.csimulator import CSimulator

        self.image = image
        self.cpu = CSimulator([UNSET] * self.ORIGIN + list(image.ljust(0x10000 - self.ORIGIN)))
        self.memory = self.cpu.memory

    def call(self, routine, accumulator=0):
        from skoolkit.simutils import A, IXh, IXl, IYh, IYl

        registers = self.cpu.registers
        kept = {IXh: self.block >> 8, IXl: self.block & 0xFF, IYh: 0x5C, IYl: 0x3A}
        for register, value in (kept | {A: accumulator}).items():
            registers[register] = value
        t_states = self.run_from(self.symbols[f"{self.prefix}_{routine}"])
        assert {register: registers[register] for register in kept} == kept
        return t_states

    def run_from(self, address):
        from skoolkit.simutils import SP, T

        for index, byte in enumerate((0xCD, address & 0xFF, address >> 8)):
            self.memory[RETURN_ADDRESS - 3 + index] = byte
        self.cpu.registers[SP], self.cpu.registers[T] = self.STACK, 0
        self.cpu.run(RETURN_ADDRESS - 3, RETURN_ADDRESS)
        assert self.cpu.registers[SP] == self.STACK
        return self.cpu.registers[T]


MACHINES = (Mos6502, Z80)


def load(machine, profile, world, folder, game="", **options):
    require(*machine.PROGRAMS)
    export(profile, world, machine.TARGET, folder, force=True, **options)
    return machine(folder, options.get("prefix", "ht"), game)


def state_of(actor):
    names = ("x", "y", "vx", "vy", "ground", "events", "climbing", "sliding", "facing", "wall")
    return {name: int(getattr(actor.body, name)) for name in names}


def restarted(actor):
    """Start afresh after a few frames in the pit, and say so."""
    if actor.body.y < actor.world.terrain.pit or actor.frame % 4:
        return False
    actor.respawn()
    actor.body.jump_down = actor.body.dash_down = False
    return True


def play(machine, actor, inputs):
    """Check every frame against the actor, starting afresh after a fall. Gives each step's cost."""
    costs = []
    machine.start()
    for frame, buttons in enumerate(inputs):
        assert machine.state() == state_of(actor), f"after {frame} frames"
        if restarted(actor):
            machine.start()
        costs.append(machine.step(buttons))
        actor.step(buttons)
    assert machine.state() == state_of(actor), "at the end"
    return costs


def play_random_case(machine, seed, frames, folder):
    """A random profile on random tiles. Gives the frames checked: none if it was too fast."""
    rng = Random(seed)

    def profile(rng):
        return random_profile(rng).scaled(rng.choice([1, 1, 1, 1, 0.5, 1.1, 2]))

    def world(rng):
        return random_world(rng, rng.choice([SQUARE_TILES, "###H=^G"]), solids=False)

    actor = random_actor(rng, profile, world)
    try:
        loaded = load(machine, actor.profile, actor.world, folder)
    except HangtimeError as error:
        if "8-bit limit" not in str(error):
            raise
        return 0
    return len(play(loaded, actor, [each.buttons for each in random_inputs(rng, frames)]))
