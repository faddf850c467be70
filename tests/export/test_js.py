"""The JavaScript library as a game meets it."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from export.probes import need, run

from hangtime import Actor, HangtimeError, Kind, Tile, World
from hangtime.export import export
from hangtime.export.braces.program import MAX_RISE_PX

TSC = Path(__file__).parents[2] / "node_modules" / "typescript" / "bin" / "tsc"
TYPED_GAME = """
import { Actor, Button, EventKind, FPS, Kind, level, useTiles, type Body } from "./hangtime.mjs";
useTiles((column, row) => (row > column ? Kind.SOLID | Kind.ICE : 0), 480);
const player = new Actor({ x: 8, y: level.start.y });
const saved: Body = { ...player.body };
if (player.update(1 / FPS, Button.JUMP, 0.5) & EventKind.DIED) player.body = { ...saved };
export const lefts: number[] = level.shapesAt(player.drawFrame).map((shape) => shape.x);
// @ts-expect-error
player.x = 3;
// @ts-expect-error
player.step(Button.FIRE);
"""


def result_of(script, folder):
    """What a script passes to `give`."""
    start = 'import * as hangtime from "./hangtime.mjs";\n'
    start += "const { Actor, Button, EventKind, Kind, level, useTiles } = hangtime;\n"
    start += "const give = (value) => console.log(JSON.stringify(value));\n"
    return json.loads(run([need("node"), "--input-type=module"], folder, start + script).stdout)


def test_update_keeps_time_and_draws_as_actor_does(tmp_path):
    rng = Random(0)
    lengths = [0, 1 / 144, 1 / 144, 1 / 60, 1 / 30, 0.4]
    draws = [(rng.choice(lengths), rng.randrange(128)) for _ in range(500)]
    actor, expected = Actor("modern", "flat"), []
    for seconds, buttons in draws:
        actor.update(seconds, buttons)
        expected += actor.frame, actor.x, actor.y, *actor.draw_rect[:2], actor.draw_frame
    export("modern", "flat", "js", tmp_path)
    script = f"""
        const a = new Actor();
        give({json.dumps(draws)}.flatMap(([seconds, buttons]) => {{
          a.update(seconds, buttons);
          return [a.frame, a.x, a.y, a.drawX, a.drawY, a.drawFrame];
        }}));
    """
    assert result_of(script, tmp_path) == pytest.approx(expected, abs=1e-9)


def test_the_level_can_be_drawn(tmp_path):
    world = World.from_rows(["@H\\", "#~#"], tile=20, origin=(5, 0))
    world.add_solid(40, -8, 16, 4, "one-way", path=[(80, -8)], speed=2)
    export("modern", world, "js", tmp_path)
    script = "give([level.shapesAt(10.5), [0, 1].map((row) => level.tileAt(1, row)), level.left])"
    (ramp, lift), cells, left = result_of(script, tmp_path)
    assert (ramp["x"], ramp["width"], ramp["rise"]) == (45, 20, -20)
    assert (lift["x"], lift["y"], lift["height"]) == (61, -8, 4)
    assert (cells, left) == ([Kind.LADDER | Kind.ONE_WAY, Kind.SOLID | Kind.ICE], 5)


def test_every_mix_of_kinds_has_its_own_letter(tmp_path):
    mixes = [flags for flags in range(512) if not flags & Kind.LADDER]
    world = World.from_array(
        [[0] * len(mixes), mixes], {flags: Tile(Kind(flags)) for flags in mixes}
    )
    world.start = 8, 0
    export("modern", world, "js", tmp_path)
    script = "give(Array.from({ length: level.columns }, (_, column) => level.tileAt(column, 1)))"
    assert result_of(script, tmp_path) == mixes


def test_own_tiles_may_be_of_any_size_and_may_change(tmp_path):
    export("nes", "flat", "js", tmp_path, own_tiles=True)
    script = """
        let door = 0;
        useTiles((column, row) => (row >= 5000 ? Kind.SOLID : door));
        const a = new Actor({ x: -1e8, y: 0 });
        for (let frame = 0; frame < 1000; frame++) a.step();
        const feet = a.y + a.height;
        door = Kind.HAZARD;
        const hurt = a.step() === EventKind.HURT;
        useTiles(() => 0, a.y + 100);
        while (!(a.step() & EventKind.FELL));
        give([feet, hurt, a.y < feet + 150]);
    """
    assert result_of(script, tmp_path) == [5000 * 16, True, True]


def test_numbers_that_would_hang_a_frame_are_refused(tmp_path):
    export("modern", "flat", "js", tmp_path)
    script = """
        const a = new Actor();
        const calls = [
          () => a.place(1, NaN), () => a.setVelocity(1, 5000), () => a.respawn({ x: 1 }),
          () => a.update(undefined), () => new Actor({ frame: 0.5 }),
        ];
        const before = JSON.stringify(a.body);
        const errors = calls.map((call) => { try { call(); } catch ({ name }) { return name; } });
        give([errors, JSON.stringify(a.body) === before]);
    """
    assert result_of(script, tmp_path) == [["RangeError"] * 5, True]


def test_a_ramp_too_high_for_53_bits_is_refused(tmp_path):
    world = World.from_rows(["@", "#"])
    world.add_solid(100, 0, 2 * MAX_RISE_PX, 2 * MAX_RISE_PX, rise=MAX_RISE_PX + 1)
    with pytest.raises(HangtimeError, match="limit of 1,048,576"):
        export("modern", world, "js", tmp_path)


def test_the_types_check_a_game(tmp_path):
    if not TSC.exists():
        pytest.skip("TypeScript is not installed; run npm ci")
    export("modern", "playground", "js", tmp_path, own_tiles=True)
    (tmp_path / "game.mts").write_text(TYPED_GAME)
    options = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es5"]
    assert run([need("node"), TSC, *options, "game.mts"], tmp_path).stdout == ""


def test_the_types_declare_what_the_module_has(tmp_path):
    export("modern", "playground", "js", tmp_path)
    script = """
        const names = [hangtime, level, new Actor().body, Actor.prototype];
        give(names.flatMap(Object.getOwnPropertyNames));
    """
    declared = re.findall(
        r"(?m)^(?:export (?:const|class|function) |  (?:readonly )?)(\w+)[:( ]",
        (tmp_path / "hangtime.d.mts").read_text(),
    )
    assert {*result_of(script, tmp_path), "body", "flags", "rise"} == set(declared)
