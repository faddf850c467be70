"""A quick slice of `python -m benchmarks checker --soundness N`."""

from collections import Counter

from check.puzzles import compare_with_brute_force, escapes_from_estimate

from hangtime.kernel.rules import Rules

# A rule that lets a body go further must be bounded in check/proof, and a rule that gives a button
# a new use must be added to `actions_for`. Only then does it belong here.
REVIEWED_RULES = """
width height step_height reach run_speed sprint_speed inertia acceleration braking turning
overspeed_braking air_acceleration air_braking air_turning air_overspeed_braking geared speed_step
sprint_acceleration fast_acceleration skid_factor air_sprint_speed remembered_speed fast_speed
skid_stop_speed sprint_frames gravity_first jump_while_held last_row row_from_speed jump_speed
rise_gravity apex_gravity fall_gravity jump_boost variable_jump release_speed release_falls
hold_frames apex_speed coyote_frames buffer_frames air_jumps corner_correction fall_start_speed
fall_speed fall_limit_slack pixel fast_fall_speed fast_fall_gravity wall_slides slide_speed
slide_acceleration wall_jump_speed wall_jump_push wall_reach wall_jumps lock_frames dash_speed
dash_diagonal_speed dash_end_speed dash_end_rise_speed dash_frames cooldown_frames dashes
climb_speed grip_inset floors senses drop_through slopes moving_platforms lend_speed
ice_acceleration conveyor_speed spring_speed
"""


def test_verdicts_agree_with_brute_force():
    answers = Counter(compare_with_brute_force(seed, 8000) for seed in range(50))
    assert answers[True, False] > 5
    assert answers[False, True] > 5


def test_no_real_body_leaves_the_over_estimate():
    narrowed = 0
    for seed in range(60):
        escapes, _, is_narrow = escapes_from_estimate(seed, room=5000)
        assert not escapes, seed
        narrowed += is_narrow
    assert narrowed > 30


def test_the_proofs_know_of_every_rule():
    assert set(Rules._fields) == set(REVIEWED_RULES.split())
