"""Turning settings in pixels into the kernel's integers."""

import math
from collections.abc import Callable
from typing import Any

from hangtime.errors import HangtimeError
from hangtime.kernel.constants import (
    GOAL,
    HAZARD,
    JUMP_ROWS,
    MAX_SPEED,
    ONE,
    ONE_WAY,
    SOLID,
    UNLIMITED,
)
from hangtime.kernel.rules import Rules
from hangtime.profile.setting import JumpRow
from hangtime.profile.settings import MAX_SPEED_PX

DERIVED_GRAIN = ONE // 256  # values that no setting gives exactly stay cheap on 8-bit machines
RUN_RATES = ("acceleration", "braking", "turning", "overspeed_braking")


def resolve(setting: Callable[[str], Any]) -> Rules:
    """The rules for the values that `setting` gives by key."""
    scale: float = setting("scale")

    def scaled(pixels: float, key: str) -> int:
        if pixels == math.inf:
            return MAX_SPEED
        if pixels * scale > MAX_SPEED_PX:
            raise HangtimeError(
                f"{key} = {pixels:g} at scale = {scale:g} is over the limit of {MAX_SPEED_PX}; "
                "lower one of them"
            )
        # Rounding before scaling makes a whole-number scale multiply every motion exactly.
        return max(round(round(pixels * ONE) * scale), pixels > 0)

    def fixed(key: str) -> int:
        return scaled(setting(key), key)

    def count(key: str) -> int:
        return UNLIMITED if setting(key) == math.inf else int(setting(key))

    def derived(key: str, factor: float) -> int:
        grains = round(setting(key) * factor * ONE / DERIVED_GRAIN)
        return scaled(grains * DERIVED_GRAIN / ONE, key)

    standing = JumpRow(0, setting("jump.speed"), setting("jump.gravity"), setting("fall.gravity"))
    rows = [standing._replace(fall_gravity=setting("fall.first_gravity")), standing]
    rows += setting("jump.rows")

    def table(value: Callable[[JumpRow], float], key: str) -> tuple[int, ...]:
        values = [scaled(value(row), key) for row in rows]
        return (*values, *values[-1:] * (JUMP_ROWS - len(rows)))

    geared = setting("run.model") == "gears"
    if geared and setting("run.acceleration") == math.inf:
        raise HangtimeError(
            'run.model = "gears" needs a finite run.acceleration; set one, like 0.04'
        )
    rates = {name: fixed(f"run.{name}") for rate in RUN_RATES for name in (rate, f"air_{rate}")}
    fall_speed = fixed("fall.max_speed")
    rules = Rules(
        width=fixed("body.width"),
        height=fixed("body.height"),
        step_height=fixed("body.step_height"),
        reach=0,
        run_speed=fixed("run.speed"),
        sprint_speed=fixed("run.sprint_speed") or (fixed("run.speed") if geared else 0),
        inertia=any(rate < MAX_SPEED for rate in rates.values()),
        **rates,
        geared=geared,
        speed_step=fixed("gears.speed_step") if geared else 0,
        sprint_acceleration=fixed("gears.sprint_acceleration"),
        fast_acceleration=fixed("gears.fast_acceleration"),
        skid_factor=count("gears.skid_factor"),
        air_sprint_speed=fixed("gears.air_sprint_speed"),
        remembered_speed=fixed("gears.remembered_speed"),
        fast_speed=fixed("gears.fast_speed"),
        skid_stop_speed=fixed("gears.skid_stop_speed"),
        sprint_frames=count("gears.sprint_frames"),
        gravity_first=setting("jump.order") == "gravity-first",
        jump_while_held=setting("jump.trigger") == "held",
        last_row=len(rows) - 1,
        row_from_speed=table(lambda row: row.from_speed, "jump.rows"),
        jump_speed=table(lambda row: row.speed, "jump.speed"),
        rise_gravity=table(lambda row: row.gravity, "jump.gravity"),
        apex_gravity=table(lambda row: row.gravity * setting("jump.apex_gravity"), "jump.gravity"),
        fall_gravity=table(lambda row: row.fall_gravity, "fall.gravity"),
        jump_boost=fixed("jump.boost"),
        variable_jump=setting("jump.release_speed") < math.inf
        or any(map(setting, ("jump.release_falls", "jump.hold_frames", "jump.apex_speed"))),
        release_speed=fixed("jump.release_speed"),
        release_falls=setting("jump.release_falls"),
        hold_frames=count("jump.hold_frames"),
        apex_speed=fixed("jump.apex_speed"),
        coyote_frames=count("jump.coyote_frames"),
        buffer_frames=count("jump.buffer_frames"),
        air_jumps=count("jump.air_jumps"),
        corner_correction=fixed("jump.corner_correction"),
        fall_start_speed=min(fixed("fall.start_speed"), fall_speed),
        fall_speed=fall_speed,
        fall_limit_slack=fixed("fall.limit_slack") if fall_speed < MAX_SPEED else 0,
        pixel=scaled(1, "scale"),
        fast_fall_speed=fixed("fall.fast_speed") and max(fixed("fall.fast_speed"), fall_speed),
        fast_fall_gravity=fixed("fall.fast_gravity"),
        wall_slides=setting("wall.slide_speed") < math.inf,
        slide_speed=fixed("wall.slide_speed"),
        slide_acceleration=fixed("wall.slide_acceleration"),
        wall_jump_speed=fixed("wall.jump_speed"),
        wall_jump_push=fixed("wall.jump_push"),
        wall_reach=fixed("wall.reach"),
        wall_jumps=count("wall.jumps"),
        lock_frames=count("wall.lock_frames"),
        dash_speed=fixed("dash.speed") if setting("dash.charges") else 0,
        dash_diagonal_speed=derived("dash.speed", math.sqrt(0.5)),
        dash_end_speed=fixed("dash.end_speed"),
        dash_end_rise_speed=fixed("dash.end_rise_speed"),
        dash_frames=count("dash.frames"),
        cooldown_frames=count("dash.cooldown_frames"),
        dashes=count("dash.charges"),
        climb_speed=fixed("level.climb_speed"),
        grip_inset=scaled(setting("body.width") // 4, "body.width"),
        floors=SOLID | (ONE_WAY if setting("level.one_ways") else 0),
        senses=(HAZARD if setting("level.hazards") else 0)
        | (GOAL if setting("level.goals") else 0),
        drop_through=setting("level.drop_through"),
        slopes=setting("level.slopes"),
        moving_platforms=setting("level.moving_platforms"),
        lend_speed=fixed("level.lend_speed"),
        ice_acceleration=fixed("level.ice_acceleration"),
        conveyor_speed=fixed("level.conveyor_speed"),
        spring_speed=fixed("level.spring_speed"),
    )
    return rules._replace(reach=_reach(rules))


def _reach(rules: Rules) -> int:
    """A bound on how far one frame can take or probe a body that began it at rest."""
    running = max(rules.run_speed, rules.sprint_speed) + rules.jump_boost + rules.speed_step
    if rules.geared:
        running += rules.skid_factor * max(
            rules.acceleration, rules.sprint_acceleration, rules.fast_acceleration
        )
    across = max(running, rules.wall_jump_push, rules.dash_speed, rules.climb_speed)
    gravity = max(*rules.rise_gravity, *rules.fall_gravity) + rules.fast_fall_gravity
    leap = max(*rules.jump_speed, rules.wall_jump_speed, rules.dash_speed, rules.fall_start_speed)
    vertical = max(leap, 2 * rules.climb_speed) + gravity
    probes = max(rules.corner_correction, rules.wall_reach) + rules.step_height + rules.pixel
    return across + vertical + probes + rules.conveyor_speed
