"""Every setting, declared once. The defaults are a plain jump with each extra move off."""

from collections.abc import Mapping
from math import inf
from types import MappingProxyType

from hangtime.profile.setting import Setting

MAX_SPEED_PX = 1024  # a frame; also the largest acceleration
MAX_FRAMES = 3600
SMALLEST_PX = 1 / 4096


def _length(key: str, default: float, help: str, *, low: float = 0, usual: float = 8) -> Setting:
    return Setting(key, default, help, "px", low, 1024, usual)


def _speed(
    key: str, default: float, help: str, *, low: float = 0, usual: float = 12, follows: str = ""
) -> Setting:
    return Setting(
        key, default, help, "px/frame", low, MAX_SPEED_PX, usual, default == inf, (), follows
    )


def _rate(key: str, default: float, help: str, *, usual: float = 1.5, follows: str = "") -> Setting:
    return Setting(
        key, default, help, "px/frame²", 0, MAX_SPEED_PX, usual, default == inf, (), follows
    )


def _frames(key: str, default: int, help: str, *, low: int = 0, usual: int = 20) -> Setting:
    return Setting(key, default, help, "frames", low, MAX_FRAMES, usual)


def _times(key: str, default: float, help: str) -> Setting:
    return Setting(key, default, help, "times", 0, 100, 5, infinite=True)


def _choice(key: str, help: str, *choices: str) -> Setting:
    return Setting(key, choices[0], help, choices=choices)


# fmt: off
_DECLARED = (
    Setting("fps", 60, "Frames a second. Changing it alone changes the pace of everything.", "Hz", 1, 1000, 144),
    Setting("scale", 1, "Multiplies every length, speed and acceleration: 2 suits tiles twice the size.", "ratio", 1 / 16, 64, 8),

    _length("body.width", 12, "Width of the box that collides.", low=1, usual=48),
    _length("body.height", 14, "Height of the box that collides.", low=1, usual=48),
    _length("body.step_height", 0, "Lips this low between solids off the grid are walked over."),

    _choice("run.model", "Move towards a target speed, or push in gears like Super Mario Bros.", "target", "gears"),
    _speed("run.speed", 2, "Top speed.", usual=8),
    _speed("run.sprint_speed", 0, "Top speed with the run button held. 0 turns it off.", usual=8),
    _rate("run.acceleration", inf, "Gain in speed on the ground. inf reaches top speed at once."),
    _rate("run.braking", inf, "Loss of speed with no direction held.", follows="run.acceleration"),
    _rate("run.turning", inf, "Loss of speed with the opposite direction held.", follows="run.acceleration"),
    _rate("run.overspeed_braking", inf, "Loss of speed above top speed, as after a dash.", follows="run.braking"),
    _rate("run.air_acceleration", inf, "Acceleration in the air.", follows="run.acceleration"),
    _rate("run.air_braking", inf, "Braking in the air. 0 keeps the speed.", follows="run.braking"),
    _rate("run.air_turning", inf, "Turning in the air.", follows="run.turning"),
    _rate("run.air_overspeed_braking", inf, "Overspeed braking in the air.", follows="run.air_braking"),

    _speed("gears.speed_step", 1 / 16, "The body moves by its speed rounded down to this.", low=SMALLEST_PX, usual=0.25),
    _rate("gears.sprint_acceleration", inf, "The push while sprinting.", usual=0.25, follows="run.acceleration"),
    _rate("gears.fast_acceleration", inf, "The push, or friction, when fast but not sprinting.", usual=0.25, follows="run.acceleration"),
    _speed("gears.fast_speed", 2, "From this speed the fast push is used.", usual=4),
    _speed("gears.remembered_speed", 1.75, "From this ground speed the fast push lasts until the next slow step.", usual=4),
    _speed("gears.air_sprint_speed", 1.5, "From this speed a body in the air counts as sprinting.", usual=4),
    _speed("gears.skid_stop_speed", 0, "Under this speed a skid stops dead.", usual=2),
    Setting("gears.skid_factor", 2, "Multiplies the push while facing away from the motion.", "times", 1, 4, 4),
    _frames("gears.sprint_frames", 0, "A sprint lasts this long after the run button was last down."),

    _speed("jump.speed", 5, "Upward speed at take-off.", usual=16),
    _rate("jump.gravity", 0.25, "Gravity on the way up.", usual=2),
    _choice("jump.order", "Whether a frame adds gravity before or after moving. After gives a higher jump.", "gravity-first", "move-first"),
    _choice("jump.trigger", "Whether a jump needs a fresh press, or starts whenever the button is held.", "press", "held"),
    _speed("jump.release_speed", inf, "Letting go cuts a faster rise to this. inf turns it off."),
    Setting("jump.release_falls", False, "Letting go switches to fall gravity for the rest of the rise."),
    _frames("jump.hold_frames", 0, "While the button is held, gravity waits this long."),
    _speed("jump.apex_speed", 0, "A held jump is at its apex while slower than this. 0 turns it off.", usual=3),
    Setting("jump.apex_gravity", 0.5, "Share of the jump's gravity that acts at its apex.", "ratio", 1 / 16, 1, 1),
    _frames("jump.coyote_frames", 0, "A jump still works this long after leaving a ledge. Usually 4 to 8."),
    _frames("jump.buffer_frames", 0, "A press this long before landing still jumps. Usually 4 to 8."),
    _times("jump.air_jumps", 0, "Further jumps before landing. 1 is a double jump."),
    _speed("jump.boost", 0, "Sideways speed added at take-off, in the direction held.", usual=3),
    _length("jump.corner_correction", 0, "A head that catches a corner by this much slips past it."),
    Setting("jump.rows", (), "Other jumps for faster take-offs."),

    _rate("fall.gravity", 0.25, "Gravity on the way down.", usual=2, follows="jump.gravity"),
    _rate("fall.first_gravity", 0.25, "Fall gravity until the first jump. Later drops keep the latest jump's.", usual=2, follows="fall.gravity"),
    _speed("fall.max_speed", inf, "The fastest fall. inf leaves it unlimited.", low=SMALLEST_PX, usual=16),
    _speed("fall.limit_slack", 0, "The limit waits for a speed with this fraction of a pixel, or twice the limit. 0 is firm.", usual=1),
    _speed("fall.start_speed", 0, "Speed at which a fall without a jump begins."),
    _speed("fall.fast_speed", 0, "The fastest fall with down held. 0 turns fast falling off.", usual=16),
    _rate("fall.fast_gravity", 0, "Gravity added while falling with down held."),

    _speed("wall.slide_speed", inf, "The fastest fall while pushing into a wall. inf turns sliding off.", usual=4),
    _rate("wall.slide_acceleration", 0, "That limit grows by this as the grip tires.", usual=0.1),
    _speed("wall.jump_speed", 0, "Upward speed of a wall jump. 0 turns it off.", usual=16),
    _speed("wall.jump_push", 2, "Speed away from the wall.", usual=8, follows="run.speed"),
    _length("wall.reach", 2, "A wall this near can be jumped off."),
    _frames("wall.lock_frames", 8, "A held direction is turned away from the wall this long."),
    _times("wall.jumps", inf, "Wall jumps before landing."),

    _speed("dash.speed", 0, "Speed of a dash. 0 turns it off.", usual=16),
    _frames("dash.frames", 9, "How long a dash lasts.", low=1),
    _times("dash.charges", 1, "Dashes before landing."),
    _frames("dash.cooldown_frames", 12, "The least time from one dash's start to the next.", usual=60),
    _speed("dash.end_speed", 2, "Sideways speed is cut to this when a dash ends.", usual=8, follows="run.speed"),
    _speed("dash.end_rise_speed", 2, "Upward speed is cut to this when a dash ends.", usual=8, follows="dash.end_speed"),

    _speed("level.climb_speed", 1, "Speed on a ladder. 0 turns climbing off.", usual=4),
    _speed("level.spring_speed", 8, "Upward speed off a spring. 0 makes springs plain floor.", usual=24),
    _speed("level.conveyor_speed", 1, "Speed of a conveyor. 0 makes conveyors plain floor.", usual=4),
    Setting("level.ice_acceleration", 1 / 32, "No run rate is above this on ice. inf makes ice plain floor.", "px/frame²", 0, MAX_SPEED_PX, 0.5, infinite=True),
    _speed("level.lend_speed", inf, "The most of a moving floor's speed that a body keeps on leaving it. 0 turns it off.", usual=8),
    Setting("level.one_ways", True, "One-way platforms hold the body. Off, it falls through them."),
    Setting("level.drop_through", False, "Down with jump drops through a one-way platform."),
    Setting("level.slopes", True, "Ramps slope. Off, each is a plain box."),
    Setting("level.moving_platforms", True, "Moving platforms are there. Off, the body ignores them."),
    Setting("level.hazards", True, "Hazards are reported."),
    Setting("level.goals", True, "Goals are reported."),
)
# fmt: on

SETTINGS: Mapping[str, Setting] = MappingProxyType({setting.key: setting for setting in _DECLARED})
