"""Running JavaScript and C exports for real, beside `Actor`."""

import shutil
import subprocess
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

import pytest
from randomness import ALL_TILES, LEGEND, random_actor, random_inputs, random_rows, random_solids

from hangtime import Actor, HangtimeError, World
from hangtime.actor import stick_to_fixed
from hangtime.export import export
from hangtime.kernel.constants import ONE
from hangtime.kernel.state import FIELDS

HERE = Path(__file__).parent
WARNINGS = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
SANITIZER = ["-fsanitize=undefined", "-fno-sanitize-recover=all"]
PROGRAMS = {"js": "node", "c": "gcc"}
TIMEOUT_S = 120

body_values = attrgetter(*FIELDS)


def need(program):
    """Its path. Without it the test is skipped."""
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def run(words, folder, stdin="", check=True):
    done = subprocess.run(
        words,
        cwd=folder,
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        timeout=TIMEOUT_S,
    )
    done.stdout, done.stderr = (
        stream.decode().replace("\r\n", "\n") for stream in (done.stdout, done.stderr)
    )
    assert not (check and done.returncode), f"{words[0]} failed:\n{done.stderr}{done.stdout[-999:]}"
    return done


def compiled(folder, sources, *flags):
    """The command for a program that must build with no warning."""
    run([need("gcc"), *WARNINGS, *SANITIZER, *flags, *sources, "-o", "program"], folder)
    return [folder / "program"]


def replayer(target, folder):
    """The command for the export's own demo."""
    if target == "js":
        return [need("node"), "replay.mjs"]
    return compiled(folder, sorted(folder.glob("*.c")))


def scattered_world(rng):
    """Every kind of tile and solid, at any tile size, perhaps far from the origin."""
    rows = random_rows(rng, ALL_TILES)
    tile = rng.choice([16, 16, 8, 12, 35, 10.5, 17.3])
    far = rng.choice([0, 0, 40_000, 10**9])
    x, y = (rng.randint(-far, far) + rng.choice([0, 0.375]) for _ in "xy")
    edges = {"sides": ["wall", "open", "endless"], "top": ["open", "wall"]}
    edges["bottom"] = ["pit", "pit", "wall"]
    chosen = {edge: rng.choice(choices) for edge, choices in edges.items()}
    world = World.from_rows(rows, LEGEND, tile=tile, origin=(x, y), **chosen)
    size = len(rows[0]) * tile, len(rows) * tile
    for solid in random_solids(rng, *size, top_speed=rng.choice([3, 6, 50])):
        path = [(x + to_x, y + to_y) for to_x, to_y in solid.get("path", ())]
        world.add_solid(**solid | {"x": x + solid["x"], "y": y + solid["y"], "path": path})
    return world


def scattered_actor(rng):
    return random_actor(rng, make_world=scattered_world)


def play(actor, rng, frames, top_speed=12):
    """Script lines for a probe, each with the body that `Actor` has after it.

    The game interferes now and then, which also takes the body all over the level.
    """
    left, top, width, height = actor.world.rect
    script = []

    def note(action, a, b):
        script.append((f"{action} {a} {b}", tuple(map(int, body_values(actor.body)))))

    def somewhere():
        x, y = left + rng.uniform(0, width), top + rng.uniform(0, height)
        return round(x * ONE), round(y * ONE)

    with suppress(HangtimeError):  # a platform is in the way on that frame
        first = rng.choice([0, 0, 777, 10**9])
        actor = Actor(actor.profile, actor.world, frame=first)
        note("f", first, 0)
    for buttons, stick in random_inputs(rng, frames, stick=rng.random() < 0.5):
        actor.step(buttons, stick)
        note("s", buttons, stick_to_fixed(stick))
        chance = rng.random()
        if actor.dead or chance < 0.005:
            x, y = somewhere()
            with suppress(HangtimeError):  # inside a wall
                actor.respawn((x / ONE, y / ONE))
                note("r", x, y)
        elif chance < 0.01:
            x, y = somewhere()
            actor.position = x / ONE, y / ONE
            note("p", x, y)
        elif chance < 0.02:
            vx, vy = (rng.randint(-top_speed * ONE, top_speed * ONE) for _ in "xy")
            actor.velocity = vx / ONE, vy / ONE
            note("v", vx, vy)
    return script


def lay_out(target, actor, folder, own_tiles=False):
    """The export, and beside it the probe's source."""
    export(actor.profile, actor.world, target, folder, own_tiles=own_tiles, force=True)
    shutil.copy(HERE / ("probe.mjs" if target == "js" else "probe.c"), folder)
    (folder / "fields.h").write_text("".join(f"PRINT({name})\n" for name in FIELDS))


def probe(target, actor, folder, *c_flags, own_tiles=False):
    """Export, and give the command for a program that follows a script from `play`."""
    lay_out(target, actor, folder, own_tiles)
    if target == "js":
        return [need("node"), "probe.mjs"]
    flags = list(c_flags)
    if own_tiles:
        flags += [f"-DPIT={actor.world.terrain.pit}", "replay_tiles.c"]
    return compiled(folder, ["probe.c", "hangtime.c"], *flags)


def assert_follows(command, folder, script, ignored=()):
    lines = run(command, folder, "".join(f"{line}\n" for line, _ in script)).stdout.splitlines()
    for number, (line, (action, expected)) in enumerate(zip(lines, script, strict=True), 1):
        if (actual := tuple(map(int, line.split()))) != expected:
            wrong = {
                name: (got, wanted)
                for name, got, wanted in zip(FIELDS, actual, expected, strict=True)
                if got != wanted and name not in ignored
            }
            assert not wrong, f"script line {number} ({action}): (export, Actor) differ: {wrong}"
