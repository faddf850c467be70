"""A profile as the kernel reads it: integers, a frame at a time."""

from typing import NamedTuple

from hangtime.kernel.constants import Count, Fixed, Flags


class Rules(NamedTuple):
    """Made by `hangtime.profile.resolve`, where each field can be traced to its settings."""

    width: Fixed
    height: Fixed
    step_height: Fixed
    reach: Fixed  # the furthest that a frame's own doing moves or probes, beyond its speed

    run_speed: Fixed
    sprint_speed: Fixed
    inertia: bool  # false when every rate below is "at once"
    acceleration: Fixed
    braking: Fixed
    turning: Fixed
    overspeed_braking: Fixed
    air_acceleration: Fixed
    air_braking: Fixed
    air_turning: Fixed
    air_overspeed_braking: Fixed

    geared: bool
    speed_step: Fixed
    sprint_acceleration: Fixed
    fast_acceleration: Fixed
    skid_factor: Count
    air_sprint_speed: Fixed
    remembered_speed: Fixed
    fast_speed: Fixed
    skid_stop_speed: Fixed
    sprint_frames: Count

    gravity_first: bool
    jump_while_held: bool
    last_row: Count
    row_from_speed: tuple[Fixed, ...]
    jump_speed: tuple[Fixed, ...]
    rise_gravity: tuple[Fixed, ...]
    apex_gravity: tuple[Fixed, ...]
    fall_gravity: tuple[Fixed, ...]
    jump_boost: Fixed
    variable_jump: bool  # whether letting go of the button changes anything
    release_speed: Fixed
    release_falls: bool
    hold_frames: Count
    apex_speed: Fixed
    coyote_frames: Count
    buffer_frames: Count
    air_jumps: Count
    corner_correction: Fixed

    fall_start_speed: Fixed
    fall_speed: Fixed
    fall_limit_slack: Fixed
    pixel: Fixed  # one pixel, after scaling
    fast_fall_speed: Fixed
    fast_fall_gravity: Fixed

    wall_slides: bool
    slide_speed: Fixed
    slide_acceleration: Fixed
    wall_jump_speed: Fixed
    wall_jump_push: Fixed
    wall_reach: Fixed
    wall_jumps: Count
    lock_frames: Count

    dash_speed: Fixed
    dash_diagonal_speed: Fixed
    dash_end_speed: Fixed
    dash_end_rise_speed: Fixed
    dash_frames: Count
    cooldown_frames: Count
    dashes: Count

    climb_speed: Fixed
    grip_inset: Fixed  # from each side of the body to the part that can hold a ladder

    floors: Flags  # SOLID, with ONE_WAY unless that is off
    senses: Flags  # HAZARD and GOAL, unless they are off
    drop_through: bool
    slopes: bool
    moving_platforms: bool
    lend_speed: Fixed
    ice_acceleration: Fixed
    conveyor_speed: Fixed
    spring_speed: Fixed
