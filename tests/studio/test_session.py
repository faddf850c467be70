import random
import tracemalloc

import pytest

from hangtime import Actor, Button, HangtimeError, World, load_level, load_profile, preset_names
from hangtime.design import measure
from hangtime.kernel.constants import ONE
from hangtime.picture.rivals import race
from hangtime.replay import Input
from hangtime.spawn import feet_of
from hangtime.studio import take
from hangtime.studio.forecast import Forecaster
from hangtime.studio.session import Mode, Session

RIGHT, JUMP = Button.RIGHT.value, Button.JUMP.value


def start(level="flat", profile="modern"):
    return Session(load_profile(profile), level if isinstance(level, World) else load_level(level))


def hold(session, buttons, frames):
    for _ in range(frames):
        session.update(1 / 60, Input(buttons))


def jump_and_rest(session):
    hold(session, RIGHT, 10)
    hold(session, RIGHT | JUMP, 30)
    hold(session, 0, 100)


def height_of(moments):
    return (moments[0].body.y - min(moment.body.y for moment in moments)) / ONE


@pytest.mark.parametrize("seed", range(12))
def test_however_time_is_handled_the_take_is_a_true_replay(seed):
    chance = random.Random(seed)
    session = start("playground", chance.choice(preset_names()))
    session.toggle_race()
    actions = [
        *[lambda: hold(session, chance.randrange(128) | RIGHT, chance.randrange(40))] * 5,
        lambda: hold(session, 0, chance.randrange(90)),
        lambda: session.seek(session.frame + chance.randrange(-80, 80)),
        lambda: session.advance(Input(chance.choice([0, JUMP]))),
        lambda: session.rewind(0.2),
        session.step_back,
        session.toggle_pause,
        session.replay,
        session.restart,
    ]
    hold(session, RIGHT, 5)
    for _ in range(60):
        try:
            chance.choice(actions)()
        except HangtimeError:
            continue
        actor = Actor(session.actor.profile, session.actor.world)
        for held in session.take.inputs[: session.frame]:
            actor.step(*held)
        assert (actor.position, actor.velocity) == (session.actor.position, session.actor.velocity)

        first = session.take.burst_until(session.frame).start
        inputs = session.take.inputs[first : session.frame]
        afresh = race(actor.profile, actor.world, session.take[first], inputs)
        places = [
            [run.moments[-1].feet(actor.world) for run in runs] for runs in (afresh, session.racers)
        ]
        assert places[0] == places[1]


def test_rewinding_waits_and_a_press_drops_what_came_next():
    session = start()
    hold(session, RIGHT, 50)
    session.seek(20)
    hold(session, 0, 10)
    assert (session.mode, session.frame, len(session.take.inputs)) == (Mode.WAITING, 20, 50)
    hold(session, JUMP, 3)
    assert (session.mode, session.frame, len(session.take.inputs)) == (Mode.RUNNING, 23, 23)


def test_slow_motion_plays_the_same_frames_later():
    session = start()
    session.slow_down()
    session.slow_down()
    hold(session, RIGHT, 40)
    assert session.frame == 10


def test_a_replay_runs_the_latest_moves_under_the_new_profile_beside_the_old_run():
    session = start()
    jump_and_rest(session)
    hold(session, 0, 500)
    rested = session.frame
    jump_and_rest(session)
    before = session.actor.profile
    session.use(higher := before.replace({"jump.speed": 7}))
    session.replay()
    assert session.frame == rested
    hold(session, 0, 400)
    assert session.mode is Mode.WAITING
    assert height_of(session.ghost.moments) == measure(before, 30).height
    assert height_of(session.take.between(rested, session.frame)) == measure(higher, 30).height

    session.use(lower := before.replace({"jump.speed": 3}))
    assert height_of(session.take.between(rested, session.frame)) == measure(lower, 30).height


def test_a_key_still_down_does_not_cancel_a_replay():
    session = start()
    hold(session, RIGHT, 30)
    session.replay()
    hold(session, RIGHT, 10)
    assert session.ghost
    hold(session, RIGHT | JUMP, 1)
    assert not session.ghost


def test_a_replay_asked_for_in_mid_air_has_a_ghost_that_lands():
    session = start()
    hold(session, JUMP, 5)
    session.replay()
    assert height_of(session.ghost.moments) == measure("modern", 5).height


def test_tuning_along_the_way_spoils_a_recording():
    session = start()
    hold(session, RIGHT, 30)
    assert session.is_repeatable()
    session.use(session.actor.profile.replace({"run.speed": 4}))
    hold(session, RIGHT, 30)
    assert not session.is_repeatable()


def test_death_stops_play_and_jump_goes_back_to_safe_ground():
    session = start(World.from_rows(["@" + "." * 20, "#" * 12]))
    hold(session, RIGHT, 300)
    assert session.actor.dead
    assert session.frame < 300
    hold(session, JUMP, 5)
    assert session.actor.on_ground
    assert session.mode is Mode.WAITING
    assert 16 < session.actor.x < 11 * 16


def test_finishing_stops_play_and_jump_starts_again():
    session = start(World.from_rows(["@..G", "####"]))
    hold(session, RIGHT, 100)
    assert session.actor.finished
    hold(session, JUMP, 1)
    assert session.frame == 0


def test_a_body_too_big_for_its_place_goes_back_to_the_start():
    session = start(World.from_rows(["......", "......", "...######", ".@.......", "#########"]))
    hold(session, RIGHT, 50)
    session.use(load_profile("canvas"))
    assert session.frame == 0
    assert session.actor.position == Actor("canvas", session.actor.world).position


def test_old_history_is_forgotten_but_the_whole_run_is_kept(monkeypatch):
    monkeypatch.setattr(take, "MAX_HISTORY_FRAMES", 100)
    monkeypatch.setattr(take, "FORGOTTEN_AT_ONCE", 10)
    session = start()
    session.toggle_race()
    hold(session, RIGHT, 500)
    end = session.actor.position
    session.seek(0)
    assert 390 <= session.frame <= 400
    session.restart()
    session.seek(500)
    assert session.actor.position == end


def test_a_frame_of_history_is_small():
    session, frames = start(), 1500
    tracemalloc.start()
    hold(session, RIGHT | JUMP, frames)
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert used / frames * 10 * 60 * 60 < 50e6


@pytest.mark.parametrize("facing", [1, -1])
@pytest.mark.parametrize("preset", preset_names())
def test_predicted_arcs_are_the_measured_ones(preset, facing):
    session = start("flat", preset)
    profile, (x, y) = session.actor.profile, feet_of(*session.now)
    flights = Forecaster(profile).flights(session.actor.world, (x, y), facing, 0)
    jumps = {"hold_frames": 1}, {}, {"running": True}
    for flight, jump in zip(flights, jumps, strict=True):
        arc = measure(profile, steer=True, **jump)
        assert [(each[1] - y) / ONE for each in flight.path] == [each.y for each in arc.points]
        assert facing * (flight.path[-1][0] - x) / ONE == pytest.approx(arc.distance, abs=3)


def test_predicted_arcs_meet_the_level():
    session = start(World.from_rows(["######", "......", "@^^^^^", "######"]))
    feet = feet_of(*session.now)
    held = Forecaster(session.actor.profile).flights(session.actor.world, feet, 1, 0)[1]
    assert held.is_fatal
    assert min(y for _, y in held.path) >= (16 + 14) * ONE
