import json
import random

import pytest
from randomness import random_profile

from hangtime import Actor, Button, HangtimeError, World, load_profile, preset_names
from hangtime.design import jump_chart

FORWARD = Button.RIGHT | Button.RUN
RUN_UP_FRAMES = 150
FAR_PX = 2000


def crosses(profile, height, gap, running, foothold, wait, hold=1000):
    """Play it between two real cliffs. The first one ends at x = 0."""
    cliffs = [(-FAR_PX, 0, FAR_PX, FAR_PX), (gap, -height, FAR_PX, FAR_PX)]
    actor = Actor(profile, World.from_rects(cliffs, start=(50 - FAR_PX, 0), tile=256))
    for _ in range(RUN_UP_FRAMES * running):
        actor.step(FORWARD)
    actor.x = -foothold
    for frame in range(1000):
        actor.step(FORWARD | (Button.JUMP if wait <= frame < wait + hold else 0))
        feet = actor.y + actor.rect.height
        if actor.on_ground and actor.x + actor.rect.width > gap and feet == -height:
            return True
        if frame > wait and (actor.on_ground or (actor.vy > 0 and feet > -height)):
            return False
    raise AssertionError("it never came down")


def assert_true_in_the_engine(profile, ledges):
    profile = profile.replace({"jump.air_jumps": 0, "wall.jump_speed": 0})
    for ledge in ledges:
        for running, crossing in enumerate((ledge.standing, ledge.running)):
            if crossing is None:
                assert not crosses(profile, ledge.height, profile["body.width"], running, 1, 0)
                continue
            gap, foothold, wait = crossing
            assert crosses(profile, ledge.height, gap, running, foothold, wait)
            for other_wait in range(profile["jump.coyote_frames"] + 2 if running else 1):
                assert not crosses(profile, ledge.height, gap + 1, running, foothold, other_wait)
            assert not crosses(profile, ledge.height, gap + 1, running, foothold, wait, hold=5)


@pytest.mark.parametrize("preset", preset_names())
def test_each_gap_is_crossed_and_a_wider_one_is_not(preset):
    assert_true_in_the_engine(load_profile(preset), jump_chart(preset))


@pytest.mark.parametrize("seed", range(25))
def test_the_chart_is_true_of_any_profile(seed):
    rng = random.Random(seed)
    profile = random_profile(rng, wild=False).replace({"jump.release_falls": False})
    ledges = jump_chart(profile, tile=rng.choice([8, 16, 21]))
    assert_true_in_the_engine(profile, rng.sample(ledges, 3))


def test_the_chart_holds_in_a_text_level_played_from_its_start():
    def can_cross(tiles):
        world = World.from_rows(["@", "#" * 40 + "." * tiles + "#" * 40], tile=1, sides="endless")
        for jump_frame in range(60):
            actor = Actor("nes", world, start=(0, 1))
            for frame in range(100):
                actor.step(Button.RIGHT | (Button.JUMP if frame == jump_frame else 0))
            if actor.on_ground:
                return True
        return False

    (level,) = [ledge for ledge in jump_chart("nes") if ledge.height == 0]
    assert can_cross(level.running.gap)
    assert not can_cross(level.running.gap + 1)


@pytest.mark.parametrize("start", range(4))
def test_a_long_stride_crosses_the_gap_however_it_falls_on_the_edge(start):
    profile = load_profile("smilebasic", {"jump.air_jumps": 0})
    gap, foothold, wait = jump_chart(profile, depth=0)[-1].running
    assert foothold == 4
    assert crosses(profile, 0, gap, True, foothold - start, wait)


def test_a_run_up_can_end_nearer_the_edge_than_a_stride_at_top_speed():
    # 57 frames of 2.5 px and a body of 10 px, less the 1/16 px by which Mario first moves.
    assert jump_chart("smb", depth=0)[-1].running == (152, 1 / 16, 0)


def test_coyote_time_widens_a_running_gap():
    plain, kind = (
        jump_chart(load_profile("canvas", {"jump.coyote_frames": frames}), depth=0)[-1]
        for frames in (0, 5)
    )
    assert kind.standing == plain.standing
    assert kind.running.wait_frames == 5
    assert kind.running.gap > plain.running.gap


def test_a_ledge_that_needs_a_run_has_no_standing_gap(cli):
    top = json.loads(cli("chart", "--profile", "smb", "--json").out)["ledges"][0]
    assert (top["height"], top["standing"]) == (80, None)
    assert f"({top['running']} px)" in cli("chart", "--profile", "smb").out


@pytest.mark.parametrize("options", [{"tile": 0}, {"depth": -1}, {"depth": 10**9}])
def test_a_senseless_chart_is_refused(options):
    with pytest.raises(HangtimeError, match="must be from"):
        jump_chart(**options)
