"""The demos, run whole: the cartridge in jsnes, and the tape on a simulated Spectrum."""

import json
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest
from PIL import Image
from retro.machines import require, run

from hangtime import Button

HERE = Path(__file__).parent
BOOT_FRAMES = 20
CONTROLLER = "JUMP RUN DASH NONE UP DOWN LEFT RIGHT"  # A, B, Select, Start and the four ways


class Shown(NamedTuple):
    """Sprite 0, and the same place in the level."""

    sprite: tuple[int, int]
    place: tuple[int, int]


def play_cartridge(folder, inputs):
    """What is shown after the first step and each later one, and the last picture."""
    require("node")
    if not (HERE.parents[1] / "node_modules" / "jsnes").is_dir():
        pytest.skip("jsnes is not installed; run npm ci")
    run(folder, "ca65", "-g", "demo.s")
    run(folder, "ld65", "-C", "demo.cfg", "-Ln", "demo.labels", "-o", "again.nes", "demo.o")
    assert (folder / "again.nes").read_bytes() == (folder / "demo.nes").read_bytes()
    view = int(re.search(r"al (\w+) \.view\n", (folder / "demo.labels").read_text())[1], 16)
    left, top = map(int, re.findall(r"Picture\w+ = (\S+)", (folder / "demo.s").read_text()))

    order = [Button[name] for name in CONTROLLER.split()]
    pads = [sum(1 << bit for bit, b in enumerate(order) if b & buttons) for buttons in inputs]
    done = subprocess.run(
        ["node", HERE / "console.mjs", folder / "demo.nes", folder / "screen.rgbx"],
        input=json.dumps({"pads": [0] * BOOT_FRAMES + pads + [0], "view": view}),
        capture_output=True,
        text=True,
        check=True,
    )
    shown = [
        Shown((x, y), (x + view_x + left, y + view_y + top + 1))
        for x, y, view_x, view_y in json.loads(done.stdout)
    ]
    pixels = (folder / "screen.rgbx").read_bytes()
    return shown, Image.frombytes("RGB", (256, 240), pixels, "raw", "RGBX")


class Spectrum:
    """Loads the tape through the ROM, as LOAD "" does."""

    FRAME = 69_888  # T-states
    # The port's high byte and the bit for O, P, Q, A, Space, M and N.
    KEYS = ((0xDF, 2), (0xDF, 1), (0xFB, 1), (0xFD, 1), (0x7F, 1), (0x7F, 4), (0x7F, 8))

    def __init__(self, folder):
        from skoolkit import tap2sna
        from skoolkit.csimulator import CSimulator
        from skoolkit.simutils import from_snapshot
        from skoolkit.snapshot import Snapshot

        run(folder, "pasmo", "--bin", "demo.asm", "demo.bin", "demo.sym")
        symbols = re.findall(r"(\w+)\s+EQU (\w+)H", (folder / "demo.sym").read_text())
        self.symbols = {name: int(value, 16) for name, value in symbols}
        snapshot = str(folder / "demo.z80")
        tap2sna.main(["--start", str(self.symbols["begin"]), str(folder / "demo.tap"), snapshot])
        self.cpu = from_snapshot(CSimulator, Snapshot.get(snapshot))
        self.cpu.set_tracer(self)
        self.memory = self.cpu.memory
        self.held = 0
        self.cpu.run(self.symbols["begin"], self.symbols["frame"], True)

    def read_port(self, registers, port):
        pressed = [key for bit, key in enumerate(self.KEYS) if self.held >> bit & 1]
        return 0xFF - sum(bit for row, bit in pressed if row == port >> 8)

    def step(self, buttons):
        """Go once round the demo's loop. Gives the video frames that it took."""
        from skoolkit.simutils import T

        self.held = buttons
        before = self.cpu.registers[T] // self.FRAME
        self.cpu.run(self.symbols["frame"], self.symbols["frame"], True)
        return self.cpu.registers[T] // self.FRAME - before

    def word(self, address):
        return int.from_bytes(bytes(self.memory[address : address + 2]), "little", signed=True)

    @property
    def place(self):
        return tuple(self.word(self.symbols["player"] + self.symbols[f"ht_{a}"]) for a in "xy")

    @property
    def on_screen(self):
        return self.word(self.symbols["shownAt"]), self.word(self.symbols["shownAt"] + 2)

    def picture(self):
        image = Image.new("RGB", (256, 192))
        for y in range(192):
            line = 0x4000 | (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2
            for x in range(256):
                if self.memory[line + x // 8] & 0x80 >> x % 8:
                    ink = self.memory[0x5800 + y // 8 * 32 + x // 8]
                    image.putpixel((x, y), tuple(255 * (ink >> bit & 1) for bit in (1, 2, 0)))
        return image
