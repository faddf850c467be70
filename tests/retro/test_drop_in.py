"""Fitting a library into a game that exists: names, bodies, pad, tiles and the sprite block."""

import re
from random import Random

import pytest
from randomness import random_inputs
from retro.machines import Z80, load, play, require, run, state_of

from hangtime import Actor, Button, HangtimeError, World, load_profile
from hangtime.export import export
from hangtime.kernel.constants import ONE

BUTTONS = [each.buttons for each in random_inputs(Random(1), 300)]
# A floor along row 5, and a wall in column -3, which is outside the exported level.
OWN_TILES = {
    "nes": """
        .segment "CODE"
        ht_tile_at:
            lda ht_row_hi
            bne @column
            lda ht_row
            cmp #5
            beq @solid
        @column:
            lda ht_column_hi
            bpl @empty
            lda ht_column
            cmp #<-3
            beq @solid
        @empty:
            lda #0
            rts
        @solid:
            lda #HT_SOLID
            rts
    """,
    "z80": """
        ht_tile_at:
            ld hl,-5
            add hl,bc
            ld a,h
            or l
            ld hl,3
            add hl,de
            ld bc,$DEAD
            ld de,$BEEF
            jr z,solid
            ld a,h
            or l
            ld a,0
            ret nz
        solid:
            ld a,HT_SOLID
            ret
    """,
}


def test_bodies_do_not_disturb_each_other(machine, tmp_path):
    loaded = load(machine, "modern", "flat", tmp_path)
    actors = [Actor("modern", "flat") for _ in range(3)]
    for loaded.body in range(3):
        loaded.start()
    for frame in range(100):
        for loaded.body, actor in enumerate(actors):
            loaded.step(BUTTONS[frame + 100 * loaded.body])
            actor.step(BUTTONS[frame + 100 * loaded.body])
            assert loaded.state() == state_of(actor)


def test_every_name_has_the_prefix(machine, tmp_path):
    loaded = load(machine, "smb", "smb", tmp_path, prefix="hero")
    assert [name for name in loaded.symbols if not name.lower().startswith("hero_")] == []
    play(loaded, Actor("smb", "smb"), BUTTONS)


def test_the_games_own_pad_bits(machine, tmp_path):
    pad = {"left": 0x80, "right": 0x40, "jump": 0x03}
    loaded = load(machine, "modern", "flat", tmp_path, pad=pad)
    assert loaded.pad[Button.LEFT | Button.JUMP | Button.DASH] == 0x83
    on_the_pad = Button.LEFT | Button.RIGHT | Button.JUMP
    play(loaded, Actor("modern", "flat"), [each & on_the_pad for each in BUTTONS])


def test_the_games_own_tiles(machine, tmp_path):
    exported = World.from_rows([".", "@", *"....", "#"])
    game = OWN_TILES[machine.TARGET]
    loaded = load(machine, "modern", exported, tmp_path, game, own_tiles=["solid"])
    rows = ["#" + "." * 60] * 5 + ["#" * 61] + ["#"]
    actor = Actor("modern", World.from_rows(rows, origin=(-48, 0)), start=exported.start)
    play(loaded, actor, [Button.LEFT] * 60 + BUTTONS[:200])


def test_a_game_can_place_and_push_a_body(machine, tmp_path):
    loaded = load(machine, "modern", "flat", tmp_path)
    actor = Actor("modern", "flat", start=(-300.5, 100))
    loaded.write_length("x", actor.body.x)
    loaded.write_length("y", actor.body.y)
    loaded.call("spawn")
    actor.velocity = 63, -63
    loaded.write_length("vx", 63 * ONE)
    loaded.write_length("vy", -63 * ONE)
    loaded.call("settle")
    for each in BUTTONS[:20]:
        loaded.step(each)
        actor.step(each)
        assert loaded.state() == state_of(actor)


@pytest.mark.parametrize("offsets", [{}, {"y": 2, "vy": 0x0A}])
def test_the_classic_sprite_block(offsets, tmp_path):
    loaded = load(Z80, "z80", "z80", tmp_path, offsets=offsets)
    actor, block = Actor("z80", "z80"), loaded.block
    before = bytes(loaded.memory[block + 4 : block + 0x0A])
    loaded.start()
    for each in [0] * 70 + [Button.JUMP] * 10:
        loaded.step(each)
        actor.step(each)
        assert loaded.memory[block + 2] + 256 * loaded.memory[block + 3] == actor.y
        assert loaded.memory[block + 0x0A] == actor.vy % 256
    assert bytes(loaded.memory[block + 4 : block + 0x0A]) == before


def test_fractions_and_the_other_fields_can_be_placed_too(tmp_path):
    offsets = {"y": 2, "y_sub": 1, "vy": 10, "y_subsub": 0, "rest": 0x40}
    loaded = load(Z80, "modern", "flat", tmp_path, offsets=offsets)
    assert [loaded.symbols[f"ht_{name}"] for name in ("y_sub", "y", "x")] == [1, 2, 0x40]
    play(loaded, Actor("modern", "flat"), BUTTONS)


@pytest.mark.parametrize(
    ("offsets", "message"),
    [
        ({"x": 1, "y": 2}, "x and y overlap at offset 2"),
        ({"yv": 2}, "no field 'yv'; did you mean"),
        ({"y": 128}, "y = 128 is out of IX's reach; use 0 to 127"),
        ({"y": 120}, "past IX's reach of 127; .* rest=N"),
    ],
)
def test_bad_offsets_are_refused(offsets, message, tmp_path):
    with pytest.raises(HangtimeError, match=message):
        export("z80", "z80", "z80", tmp_path, offsets=offsets)


def test_the_z80_library_leaves_iy_and_the_shadow_registers_alone(tmp_path):
    export("modern", "flat", "z80", tmp_path)
    code = re.sub(r";.*", "", (tmp_path / "hangtime.asm").read_text())
    assert re.findall(r"\b(?:iy|exx|af')\b", code) == []


def test_the_source_keeps_the_kernels_names_and_comments(machine, tmp_path):
    loaded = load(machine, "nes", "nes", tmp_path)
    [source] = [path.read_text() for path in tmp_path.glob("hangtime.*")]
    assert "; The player sets the velocity." in source
    assert "body.vy = -speed" in source
    assert "jump.speed = 10" in source
    assert loaded.symbols["HT_JUMP_SPEED"] == 10
    assert "dash_frames" not in source


def test_names_stay_text(machine, tmp_path):
    world = World.from_rows(["@", "#"], name='a"\n.error "no"\n error é {{code}}')
    loaded = load(machine, load_profile("nes"), world, tmp_path)
    assert play(loaded, Actor("nes", world), BUTTONS[:5])


def test_without_the_assembler_the_sources_and_the_command_are_written(
    machine, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        exported = export("nes", "nes", machine.TARGET, tmp_path)
    assert not exported.built
    assert "install" in exported.advice
    command = exported.advice.rpartition(": ")[2]
    assert any(command in path.read_text() for path in exported.files)
    require(*machine.PROGRAMS)
    for part in command.split(" && "):
        run(tmp_path, *part.split())
    assert len([*tmp_path.glob("demo.nes"), *tmp_path.glob("demo.tap")]) == 1
