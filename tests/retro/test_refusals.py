"""What an 8-bit machine cannot hold is refused by name, and nothing is written."""

import math
import re
from random import Random

import pytest
from retro.machines import require

from hangtime import HangtimeError, World, load_profile
from hangtime.export import export


@pytest.fixture
def refusal(machine, tmp_path):
    def refuse(profile, world="flat", **options):
        with pytest.raises(HangtimeError) as caught:
            export(profile, world, machine.TARGET, tmp_path / "out", **options)
        assert not (tmp_path / "out").exists()
        return str(caught.value)

    return refuse


@pytest.mark.parametrize(
    ("base", "setting", "value", "limit"),
    [
        ("nes", "run.speed", 128, 127),
        ("nes", "jump.speed", 128, 127),
        ("nes", "jump.gravity", 200, 63),
        ("nes", "fall.max_speed", 127, 126),
        ("nes", "dash.speed", 128, 126),
        ("nes", "wall.jump_speed", 300, 127),
        ("smb", "fall.max_speed", 64, 63.2188),
        ("smb", "gears.sprint_acceleration", math.inf, 31.5),
    ],
)
def test_a_speed_over_a_signed_byte(refusal, base, setting, value, limit):
    message = refusal(load_profile(base, {setting: value}))
    assert message.startswith(f"{setting} = {value} is over the 8-bit limit of {limit},")


def test_the_limit_allows_for_the_scale(refusal):
    message = refusal(load_profile("nes", {"scale": 2, "run.speed": 64}))
    assert message.startswith("run.speed = 64 is over the 8-bit limit of 63.5,")


def test_a_speed_that_only_the_retimed_demo_would_overflow(tmp_path):
    with pytest.raises(HangtimeError, match=r"retimed for the demo's 50 Hz, run\.speed.*fps=50"):
        export(load_profile("nes", {"run.speed": 120}), "flat", "z80", tmp_path)


def test_an_unlimited_fall_through_a_deep_level(refusal):
    message = refusal("nes", World.from_rows(["@", *["."] * 250, "#"], tile=64))
    assert "fall.max_speed = inf" in message
    assert "limit of 126 px a frame" in message


def test_following_each_mend_leads_to_an_export(machine, tmp_path):
    world = World.from_rows(["....", "@./.", "####"])
    world.add_solid(0, 0, 5, 5, path=[(20, 0)])
    world.add_solid(20, 1, 3, 3, "hazard")
    world.add_solid(30, 1, 3, 3, "goal")
    world.add_solid(48, 2, 16, 14)
    changes = {}
    for _ in range(5):
        with pytest.raises(HangtimeError, match=r"line \d+, column \d+") as caught:
            export(load_profile("modern", changes), world, machine.TARGET, tmp_path)
        key, value = re.search(r"--set (\S+)=(\S+)", str(caught.value)).groups()
        changes[key] = {"false": False, "0": 0}[value]
    assert {"level.slopes", "level.moving_platforms"} < changes.keys()
    assert export(load_profile("modern", changes), world, machine.TARGET, tmp_path).files


def test_a_box_off_the_grid(refusal):
    world = World.from_rows(["...", "@..", "###"])
    world.add_solid(33, 16, 5, 5)
    assert "line 2, column 3: the 8-bit targets have no boxes off the grid" in refusal("nes", world)


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (["@", *["#"] * 254], {}, "limit of 254 rows"),
        (["@", "#" * 2100], {}, "lies from 0 to 33,600 px, past the 8-bit limit"),
        (["@", "#"], {"origin": (-40_000, 0)}, "past the 8-bit limit"),
    ],
)
def test_a_level_that_is_too_large(refusal, rows, options, message):
    assert message in refusal("modern", World.from_rows(rows, **options))


def test_the_largest_level_that_is_allowed_still_builds(machine, tmp_path):
    require(*machine.PROGRAMS)
    rng = Random(1)
    rows = ["@", *("".join(rng.choices("#.>", k=600)) for _ in range(60))]
    profile = load_profile("nes", {"fps": 60 if machine.TARGET == "nes" else 50})

    def try_export(columns):
        world = World.from_rows([row[:columns] for row in rows])
        return export(profile, world, machine.TARGET, tmp_path, force=True, own_tiles=["solid"])

    with pytest.raises(HangtimeError, match="over the limit of 32,768") as caught:
        try_export(600)
    size = int(re.search(r"come to ([\d,]+) bytes", str(caught.value))[1].replace(",", ""))
    bytes_a_column = 61 + 4  # the distinct rows, and two words of the demo's
    assert try_export(600 - math.ceil((size - 32_768) / bytes_a_column)).built


def test_a_pad_of_more_than_a_byte(refusal):
    message = refusal("nes", pad={"left": 1, "right": 2, "jump": 0x100})
    assert "jump = 0x100 is over the 8-bit limit of 0xff" in message
