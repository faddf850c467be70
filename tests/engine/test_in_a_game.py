"""What games do between frames: moving solids, nudging the player, saving, pushing crates."""

import os
import pickle

import pytest
from scene import PLAIN, open_floor

from hangtime import Actor, Button, Kind, Prop, World, load_profile


def rider(width=64):
    world = World.from_rows(open_floor(200))
    lift = world.add_solid(40, 100, width, 8)
    return Actor("modern", world, start=(60, 100)), lift


@pytest.mark.parametrize("draws_a_second", [20, 30, 60, 75, 144])
def test_a_jump_from_a_games_platform_is_the_same_at_any_frame_rate(draws_a_second):
    actor, lift = rider()
    dt, kinds = 1 / draws_a_second, []
    for draw in range(2 * draws_a_second):
        lift.move_to(40 + 120 * dt * (draw + 1), 100 - 30 * dt * (draw + 1))
        kinds += [event.kind for event in actor.update(dt, jump=actor.frame >= 30)]
        if actor.on_ground and draw > draws_a_second / 20 and kinds == []:
            drawn, floor = actor.draw_rect, actor.draw_rect_of(lift)
            assert (drawn.x - floor.x, drawn.y + 14) == pytest.approx((14, floor.y), abs=0.01)
    assert kinds == ["jumped", "landed"]
    assert actor.x - lift.rect.x == pytest.approx(14, abs=0.01)


def test_writing_back_what_is_there_changes_nothing():
    (plain, first), (clamped, second) = rider(), rider()
    for frame in range(90):
        buttons = Button.JUMP * (20 <= frame < 40) | Button.DASH * (frame == 30)
        for lift in (first, second):
            lift.move_by(1, -1)
        clamped.position, clamped.velocity = clamped.position, clamped.velocity
        assert [e[:3] for e in clamped.step(buttons)] == [e[:3] for e in plain.step(buttons)]
        assert clamped.position == plain.position


def test_a_nudge_keeps_the_hold_on_a_ladder():
    actor = Actor("modern", World.from_rows(["HH"] * 4 + ["H@", "##"]), start=(8, 80))
    for _ in range(9):
        actor.step(Button.UP)
    actor.x += 2
    actor.step()
    assert actor.pose == "climbing"


@pytest.mark.parametrize("puts_back", ["before", "after", "never"])
@pytest.mark.parametrize("through_pickle", [False, True])
def test_restoring_does_not_replay_a_platforms_old_moves(puts_back, through_pickle):
    actor, lift = rider()
    lift.move_by(1, 0)
    actor.step()
    saved, place = actor.snapshot(), lift.rect[:2]
    lift.move_by(20, 0)
    actor.step()
    if puts_back == "before":
        lift.move_to(*place)
    actor.restore(pickle.loads(pickle.dumps(saved)) if through_pickle else saved)
    if puts_back == "after":
        lift.move_to(*place)
    lift.move_by(1, 0)
    actor.step()
    assert actor.x == 56


def test_a_death_in_the_middle_of_an_update_is_not_missed():
    actor = Actor(PLAIN.replace({"run.speed": 9}), World.from_rows(["@^......", "########"]))
    actor.update(0.2, right=True)
    assert (actor.x > 32, actor.dead) == (True, True)


def test_held_buttons_win_over_a_drifting_stick():
    actor = Actor("nes")
    actor.update(1 / 60, right=True, stick=-0.02)
    assert actor.vx == 1


def test_respawn_remembers_the_start_until_a_door():
    actor = Actor("nes", World.from_rects([(0, 50, 99, 9)]), start=(30, 50))
    actor.step(Button.RIGHT)
    actor.respawn()
    assert actor.feet == (30, 50)
    actor.world = "nes"
    actor.respawn()
    assert actor.position == (124, 206)


def test_a_start_on_a_slope_stands_on_it():
    actor = Actor("modern", World.from_rows(["...", "./#", "###"]), start=(24, 24))
    assert (actor.feet, actor.on_ground) == ((24, 18), True)


@pytest.mark.parametrize("width", [800, 808, 811, 99.5])
def test_walls_stand_at_the_edge_of_the_rectangles(width):
    world = World.from_rects([(0, 50, width, 9)], start=(width - 30, 50), sides="wall")
    actor = Actor("nes", world)
    for _ in range(60):
        actor.step(Button.RIGHT)
    assert (actor.x + 8, actor.on_ground) == (pytest.approx(width, abs=0.001), True)


def test_a_games_own_tile_numbers_keep_their_meaning():
    world = World.from_array(
        [[0, 9], [1, 2]], {1: "solid", 2: Kind.ICE}, default="empty", start=(8, 16)
    )
    assert (world[1, 0].kind, world[1, 1].kind) == (Kind.EMPTY, Kind.SOLID | Kind.ICE)
    world[0, 1], world[1, 0] = 0, 1
    assert (world[0, 1].kind, world[1, 0].kind, world.start) == (Kind.EMPTY, Kind.SOLID, (8, 16))


def test_a_solid_crate_is_pushed_and_stood_on():
    world = World.from_rows(open_floor(12))
    player = Actor("modern", world)
    crate = Prop(world, (16, 16), start=(100, 150), friction=0.125, solid=True)

    def play(buttons, frames):
        for _ in range(frames):
            assert not any(event.is_death for event in crate.step())
            for event in player.step(buttons):
                assert not event.is_death
                if event.kind == "hit_wall" and event.solid is crate.solid:
                    crate.vx = event.side

    play(0, 40)
    play(Button.RIGHT, 200)
    assert (crate.position, crate.facing, player.x) == ((176, 208), 1, 164)
    play(Button.JUMP, 10)
    play(Button.RIGHT, 60)
    assert player.feet[1] == 208
    crate.respawn()
    assert crate.solid.rect == crate.rect == (92, 134, 16, 16)


def test_a_reload_keeps_what_the_code_changed(tmp_path):
    path = tmp_path / "jump.toml"
    path.write_text('base = "nes"')
    actor = Actor(load_profile(path).scaled(2), watch=True)
    for speed in (7, 14):
        path.write_text(f'base = "nes"\njump.speed = {speed}')
        os.utime(path, (0, speed))
        actor.update(0)
        assert (actor.profile["jump.speed"], actor.rect.width) == (speed, 16)
