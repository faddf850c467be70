"""What a game sees: the clock, events, poses, writing state, swapping and saving."""

import os
import pickle
import random
import subprocess
import sys

import pygame
import pytest
from scene import PLAIN, open_floor

from hangtime import Actor, Button, HangtimeError, Kind, Prop, World, load_level, load_profile

RIGHT, JUMP = Button.RIGHT, Button.JUMP


def actor_in(rows, profile=PLAIN, **options):
    return Actor(profile, World.from_rows(rows.split(), **options))


def until(actor, kind, buttons=0):
    return next(event for _ in range(600) for event in actor.step(buttons) if event.kind == kind)


@pytest.mark.parametrize("draws_a_second", [7, 24, 30, 59.94, 60, 75, 144, 1000])
def test_the_clock_keeps_time(draws_a_second):
    actor = Actor("nes")
    draws = round(20 * draws_a_second)
    for _ in range(draws):
        actor.update(20 / draws, right=True)
    assert actor.frame == 1200


def test_the_clock_follows_the_profiles_fps():
    actor = Actor(load_profile("nes", {"fps": 50}))
    for _ in range(60):
        actor.update(1 / 60)
    assert actor.frame == 50


@pytest.mark.parametrize("stall_s", [3, 3600, float("inf")])
def test_a_stall_costs_a_quarter_of_a_second_at_most(stall_s):
    actor = Actor()
    actor.update(stall_s)
    assert actor.frame == 15
    actor.update(1 / 60)
    assert actor.frame == 16


@pytest.mark.parametrize("dt", [-1, float("nan")])
def test_a_bad_dt_is_refused(dt):
    with pytest.raises(HangtimeError, match="dt must be 0 or more"):
        Actor().update(dt)


def test_a_release_between_two_frames_is_not_lost():
    actor = Actor("smilebasic")
    events = [
        *actor.update(1 / 60, jump=True),
        *actor.update(0.001),
        *actor.update(0.05, jump=True),
    ]
    assert [event.kind for event in events] == ["jumped", "air_jumped"]


def test_the_drawn_position_moves_evenly():
    actor, rng = Actor("canvas"), random.Random(1)
    start, seconds = actor.x, 1 / 60
    actor.update(seconds, right=True)
    for _ in range(200):
        dt = rng.uniform(0, 0.04)
        seconds += dt
        actor.update(dt, right=True)
        assert actor.draw_rect.x == pytest.approx(start + 4 * (60 * seconds - 1), abs=1e-4)
    actor.x = 500
    assert actor.draw_rect == actor.rect
    actor.step(RIGHT)
    assert actor.draw_rect == actor.rect


def test_events_name_the_tile_and_the_speed():
    actor = actor_in("###.. ..... .@..# #####")
    bump = until(actor, "bumped", JUMP)
    assert (bump.tile, bump.solid, bump.speed, bump.frame) == ((1, 0), None, 3.75, 5)
    assert until(actor, "landed").tile == (1, 3)
    assert until(actor, "hit_wall", RIGHT)[2:] == (1.5, (4, 2), None, 1)
    assert all(actor.step(RIGHT) == () for _ in range(9))
    assert until(actor, "hit_wall", Button.LEFT).tile is None


def test_events_name_the_solid_or_the_sloped_tile():
    actor = actor_in("@... .... /...")
    assert until(actor, "landed")[3:5] == ((0, 2), None)
    door = actor.world.add_solid(40, 0, 4, 48, "goal", name="door")
    assert until(actor, "finished", RIGHT).solid is door
    assert actor.finished


def test_poses_and_contacts():
    actor = actor_in("..... ..... .@... #####", "modern")
    poses = []
    for buttons in [0] + [RIGHT] * 6 + [Button.LEFT] * 2 + [JUMP] + [0] * 14:
        actor.step(buttons)
        if actor.pose not in poses:
            poses.append(actor.pose)
    assert poses == ["standing", "running", "skidding", "rising", "falling"]
    boxed = actor_in("### #@# ###", "smilebasic")
    assert boxed.contacts == (True, True, True, True)
    assert actor_in(".@# ###", "smilebasic").contacts._asdict() == {
        "left": False,
        "right": True,
        "top": False,
        "bottom": True,
    }


def test_knock_back_is_not_cut_like_a_jump():
    actor = Actor("modern")
    actor.step(JUMP)
    actor.velocity = -3, -6
    actor.step()
    assert (actor.vx, actor.vy, actor.on_ground) == (-2.8125, -5.75, False)
    assert actor.step(JUMP) == ()


def test_a_teleport_updates_the_footing():
    actor = Actor("modern")
    actor.step()
    floor = actor.y
    actor.y -= 50
    assert (actor.on_ground, actor.step(JUMP)) == (False, ())
    actor.respawn()
    assert (actor.y, actor.vy, actor.on_ground, actor.frame) == (floor, 0, True, 2)


@pytest.mark.parametrize("order", [("y", "vy"), ("vy", "y")])
def test_place_and_speed_can_be_written_in_either_order(order):
    actor = Actor("nes")
    floor = actor.y
    for values, on_ground in (({"y": 0, "vy": 7}, False), ({"y": floor, "vy": 0}, True)):
        for name in order:
            setattr(actor, name, values[name])
        assert (actor.y, actor.vy, actor.on_ground) == (*values.values(), on_ground)


@pytest.mark.parametrize("name", ["x", "y", "vx", "vy"])
@pytest.mark.parametrize("value", [float("nan"), float("inf"), 1e30])
def test_wild_numbers_are_refused(name, value):
    actor = Actor()
    before = actor.snapshot()
    with pytest.raises(HangtimeError, match=f"{name} must be from"):
        setattr(actor, name, value)
    assert actor.snapshot() == before


def test_a_power_up_keeps_the_feet_and_clears_the_wall():
    actor = actor_in("... ... @.. ###", "nes")
    actor.profile = "canvas"
    assert actor.rect == (0, 24, 24, 24) or (0 < actor.x <= 1 and actor.y == 24)
    assert actor.step() == ()


def test_a_move_that_is_swapped_out_ends():
    actor = Actor("modern")
    actor.step(Button.DASH)
    actor.profile = "nes"
    actor.step()
    actor.profile = "modern"
    assert (actor.pose, actor.vx) == ("standing", 0)


def test_a_door_to_another_world():
    actor = Actor("nes", "nes")
    actor.world = World.from_rows(["."] * 20 + ["@" + "." * 20, "#" * 21])
    assert (actor.x, actor.y, actor.on_ground) == (124, 206, False)
    actor.respawn()
    assert actor.position == (4, 328)


@pytest.mark.parametrize("warm_up_frames", [0, 5000], ids=["plain", "specialised"])
def test_tiles_and_solids_change_during_play(warm_up_frames):
    actor = actor_in("@.. ### ... ###")
    for _ in range(warm_up_frames):
        actor.step()
    world = actor.world
    world[0, 0] = "hazard"
    assert [event.kind for event in actor.step()] == ["hurt"]
    world[0, 0] = world[0, 1] = "empty"
    shelf = world.add_solid(0, 30, 16, 2)
    assert until(actor, "landed").solid is shelf
    world.remove_solid(shelf)
    assert until(actor, "landed").tile == (0, 3)
    world[0, 2] = "#"
    assert [(event.kind, event.tile) for event in actor.step()] == [("crushed", (0, 2))]


def test_y_up_is_the_same_motion_upside_down():
    rows = "...... ...=.. @...^. ###/##"
    down, up = actor_in(rows, "modern"), actor_in(rows, "modern", y_up=True)
    down.world.add_solid(20, 30, 16, 4, path=[(30, 10)])
    lift = up.world.add_solid(20, 30, 16, 4, path=[(30, 50)])
    assert (up.y, lift.rect, up.world.start) == (16, (20, 30, 16, 4), (8, 16))
    assert (up.world.cell_at(50, 33), up.world.cell_rect(3, 1)) == ((3, 1), (48, 32, 16, 16))
    for frame in range(90):
        buttons = RIGHT | (JUMP if frame % 30 < 12 else 0)
        assert [event[:4] for event in up.step(buttons)] == [e[:4] for e in down.step(buttons)]
        assert (up.x, up.y, up.vy) == (down.x, 64 - 14 - down.y, -down.vy)


def test_actors_that_start_on_different_frames_agree_on_platforms():
    world = load_level("playground")
    early = Actor("modern", world)
    for _ in range(77):
        early.step()
    lift = next(solid for solid in world.solids if solid.name == "lift").rect_at(77)
    feet = lift.x + 20, lift.y
    late = Actor("modern", world, start=feet, frame=77)
    early.respawn(feet)
    for _ in range(200):
        assert early.step() == late.step() == ()
    assert (early.position, early.on_ground) == (late.position, True)


def test_a_pickled_actor_keeps_riding_a_solid_that_the_game_moves():
    actor = Actor(PLAIN, World.from_rows(open_floor()), start=(20, 100))
    actor.world.add_solid(0, 100, 40, 8).move_by(3, 0)
    actor.respawn((20, 100))
    clone = pickle.loads(pickle.dumps(actor))
    clone.world.solids[0].move_by(5, -2)
    clone.step()
    assert (clone.position, actor.position) == ((19, 84), (14, 86))


def test_a_prop_keeps_its_speed_until_a_wall_or_friction_takes_it():
    world = World.from_rows(["......", "@../##", "######"])
    walker, crate = Prop(world, (8, 8)), Prop(world, (8, 8), friction=0.5)
    walker.vx = crate.vx = 2
    assert until(walker, "hit_wall").speed == 2
    assert walker.position == (88, 8)
    for _ in range(9):
        crate.step()
    assert (crate.x, crate.vx) == (7, 0)


def test_a_watched_profile_reloads_and_survives_a_broken_save(tmp_path, capsys):
    path = tmp_path / "jump.toml"

    def save(text):
        path.write_text(text)
        os.utime(path, (0, len(text)))
        actor.update(1 / 60)

    path.write_text('base = "nes"')
    actor = Actor(path, watch=True)
    save('base = "nes"\njump.speed = 14')
    assert actor.profile["jump.speed"] == 14
    save('base = "nes"\njump.speed =')
    actor.update(1 / 60)
    assert actor.profile["jump.speed"] == 14
    assert capsys.readouterr().err.count("jump.toml") == 1
    save('base = "nes"\njump.speed = 7')
    assert actor.profile["jump.speed"] == 7


def test_a_game_loads_only_the_standard_library():
    program = (
        "import sys; before = set(sys.modules); import hangtime; hangtime.Actor().step(); "
        "print(*{name.partition('.')[0] for name in sys.modules.keys() - before})"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert set(loaded.stdout.split()) - sys.stdlib_module_names == {"hangtime"}


def test_worlds_from_a_games_own_data():
    from_rects = World.from_rects([(0, 32, 48, 16), (32, 16, 16, 16)], start=(8, 32), sides="wall")
    from_array = World.from_array([[0, -1, 0], [0, 0, 7], [1, 2, 3]])
    from_rows = World.from_rows("---\nP-X\nXXX\n", {"-": "empty", "X": Kind.SOLID, "P": "start"})
    for world in (from_rects, from_array, from_rows):
        actor = Actor(PLAIN, world, start=(8, 32))
        until(actor, "hit_wall", RIGHT)
        assert actor.position == (20, 18)


@pytest.mark.parametrize("rows", ["@.\r\n##\r\n", ["@.\n", "##\n"], ["@.\r\n", "##"]])
def test_rows_can_keep_their_line_ends(rows):
    world = World.from_rows(rows)
    assert (world.columns, world.rows, world.start) == (2, 2, (8, 16))


def test_a_start_can_be_a_games_own_vector():
    place = pygame.Vector2(0, 0)  # which is false
    world = World.from_rows(["@", "#"], start=place, sides="open")
    assert world.start == (0, 0)
    place.x = 8
    actor = Actor(PLAIN, world, start=place)
    place.x = 0
    actor.respawn(place)
    assert actor.feet == (0, 0)
    actor.respawn()
    assert actor.feet == (8, 0)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: World.from_rows(["@?"]), r"line 1, column 2: '\?' is not in the legend"),
        (lambda: World.from_rows(["@", "@"]), "line 2, column 1: a second start"),
        (lambda: World.from_rows([]), "is empty"),
        (lambda: World.from_rows(["X"], {"X": "wall"}), "The kinds are empty, solid, one-way"),
        (lambda: World.from_rects([pygame.sprite.Sprite()]), "for a sprite, give its rect"),
        (lambda: Actor(start=pygame.Rect(40, 40, 8, 8)), "give its midbottom"),
        (lambda: World(2_000_000, 2_000_000), "over the limit"),
        (lambda: World(2, 2, sides="walls"), "sides must be wall or open or endless"),
        (lambda: World(2, 2)[2, 0], r"no cell \(2, 0\)"),
        (lambda: World(2, 2).add_solid(0, 0, 4, 4, "sold"), r"did you mean solid\?"),
        (lambda: World(2, 2).add_solid(0, 0, 0, 4), "a width and a height above 0"),
        (lambda: World(2, 2).add_solid(0, 0, 4, 9, rise=5), "45 degrees"),
        (lambda: World(2, 2).add_solid(0, 0, 4, 4, path=[(9, 9)], speed=0), "a speed above 0"),
        (lambda: Actor("nes", World(2, 2)), "has no start"),
        (lambda: Actor("canvas", World.from_rows(["#@#"])), "line 1, column 2: a body of 24 x 24"),
        (lambda: Actor().step(0, 2), "stick must be from -1 to 1"),
    ],
)
def test_mistakes_are_named(make, message):
    with pytest.raises(HangtimeError, match=message):
        make()
