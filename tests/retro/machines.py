"""An exported library, assembled and run on a simulated processor, as a game would call it."""

import re
import shutil
import subprocess

import pytest

from hangtime import Button
from hangtime.kernel.constants import ONE

RETURN_ADDRESS = 0x0300
LONGEST_CALL = 1_000_000  # instructions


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
        self.body = 0
        self.symbols = self.build(folder, game)
        masks = {int(b): self.symbols[f"{prefix.upper()}_{b.name}"] for b in Button if b}
        self.pad = [sum(m for b, m in masks.items() if b & buttons) for buttons in range(128)]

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
    ORIGIN = 0x8000
    LAYOUT = """
        MEMORY { ZP: start = 0, size = $100; RAM: start = $400, size = $400;
                 ROM: start = $8000, size = $8000; }
        SEGMENTS { ZEROPAGE: load = ZP, type = zp; BSS: load = RAM, type = bss; CODE: load = ROM; }
    """

    def build(self, folder, game):
        from py65.devices.mpu6502 import MPU

        head = f'{self.prefix.upper()}_BODIES = 3\n.include "hangtime.inc"\n'
        (folder / "game.s").write_text(head + game)
        (folder / "game.cfg").write_text(self.LAYOUT)
        run(folder, "ca65", "-g", "game.s")
        run(folder, "ld65", "-C", "game.cfg", "--dbgfile", "game.dbg", "-o", "game.bin", "game.o")
        self.image = (folder / "game.bin").read_bytes()
        self.memory = [0xA5] * self.ORIGIN + list(self.image.ljust(0x8000))
        self.cpu = MPU(self.memory)
        symbols = re.findall(r'name="(\w+)".*val=0x(\w+)', (folder / "game.dbg").read_text())
        return {name: int(value, 16) for name, value in symbols}

    def addresses(self, field):
        names = [name for name in (field, f"{field}_hi") if self.has(name)]
        return [self.symbols[f"{self.prefix}_{name}"] + self.body for name in names]

    def call(self, routine, accumulator=0):
        cpu = self.cpu
        address = self.symbols[f"{self.prefix}_{routine}"]
        self.memory[RETURN_ADDRESS - 3 : RETURN_ADDRESS] = 0x20, address & 0xFF, address >> 8
        cpu.pc, cpu.a, cpu.x, cpu.processorCycles = RETURN_ADDRESS - 3, accumulator, self.body, 0
        for _ in range(LONGEST_CALL):
            if cpu.step().pc == RETURN_ADDRESS:
                break
        assert (cpu.pc, cpu.x, cpu.sp) == (RETURN_ADDRESS, self.body, 0xFF)
        return cpu.processorCycles


class Z80(Machine):
    TARGET = "z80"
    PROGRAMS = ("pasmo",)
    ORIGIN = 0x8000
    BLOCKS, BLOCK_BYTES = 0x6000, 0x80
    STACK, IY = 0x7000, 0x5C3A

    def build(self, folder, game):
        from skoolkit.csimulator import CSimulator

        (folder / "game.asm").write_text(f' org {self.ORIGIN}\n include "hangtime.asm"\n{game}')
        run(folder, "pasmo", "--bin", "game.asm", "game.bin", "game.sym")
        self.image = (folder / "game.bin").read_bytes()
        self.cpu = CSimulator([0xA5] * self.ORIGIN + list(self.image.ljust(0x8000)))
        self.memory = self.cpu.memory
        self._words = re.findall(
            r"(\w+) equ \S+ +; two bytes", (folder / "hangtime.asm").read_text()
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

    def call(self, routine, accumulator=0):
        from skoolkit.simutils import SP, A, IXh, IXl, IYh, IYl, T

        registers, address = self.cpu.registers, self.symbols[f"{self.prefix}_{routine}"]
        for index, byte in enumerate((0xCD, address & 0xFF, address >> 8)):
            self.memory[RETURN_ADDRESS - 3 + index] = byte
        kept = {
            IXh: self.block >> 8,
            IXl: self.block & 0xFF,
            IYh: self.IY >> 8,
            IYl: self.IY & 0xFF,
        }
        kept[SP] = self.STACK
        for register, value in (kept | {A: accumulator, T: 0}).items():
            registers[register] = value
        self.cpu.run(RETURN_ADDRESS - 3, RETURN_ADDRESS)
        assert {register: registers[register] for register in kept} == kept
        return registers[T]


MACHINES = (Mos6502, Z80)


def load(machine, profile, world, folder, game="", **options):
    from hangtime.export import export

    require(*machine.PROGRAMS)
    export(profile, world, machine.TARGET, folder, force=True, **options)
    return machine(folder, options.get("prefix", "ht"), game)


def state_of(actor):
    names = ("x", "y", "vx", "vy", "ground", "events", "climbing", "sliding", "facing", "wall")
    return {name: int(getattr(actor.body, name)) for name in names}


def play(machine, actor, inputs):
    """Check every frame against the actor, starting afresh after a fall. Gives each step's cost."""
    costs = []
    machine.start()
    for frame, buttons in enumerate(inputs):
        assert machine.state() == state_of(actor), f"after {frame} frames"
        if actor.body.y >= actor.world.terrain.pit and not actor.body.frame % 4:
            machine.start()
            actor.respawn()
            actor.body.jump_down = actor.body.dash_down = False
        costs.append(machine.step(buttons))
        actor.step(buttons)
    assert machine.state() == state_of(actor), "at the end"
    return costs
