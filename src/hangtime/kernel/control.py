"""What a game does to a body between frames: moving it, and reading or writing its speed."""

from hangtime.kernel.constants import Fixed, Position
from hangtime.kernel.move import end_jump
from hangtime.kernel.rules import Rules
from hangtime.kernel.state import Body
from hangtime.kernel.step import settle
from hangtime.kernel.terrain import Terrain


def is_elsewhere(body: Body, rules: Rules, x: Position, y: Position) -> bool:
    """Whether going there is a teleport, as against a nudge."""
    return abs(x - body.x) >= rules.width or abs(y - body.y) >= rules.height


def put_at(body: Body, rules: Rules, world: Terrain, x: Position, y: Position) -> None:
    if is_elsewhere(body, rules, x, y):
        body.wall = 0
        body.coyote_frames = 0
        body.climbing = False
    body.x = x
    body.y = y
    settle_unless_falling(body, rules, world)


def speed_across(body: Body) -> Fixed:
    """In the air it includes any speed that a moving floor has lent."""
    return body.vx if body.ground else body.vx + body.carry_x


def set_vx(body: Body, vx: Fixed) -> None:
    """Writing the speed that it has already changes nothing, so a game can clamp it freely."""
    if vx == speed_across(body):
        return
    body.vx = vx
    body.carry_x = 0
    interrupt(body)


def set_vy(body: Body, rules: Rules, world: Terrain, vy: Fixed) -> None:
    if vy == body.vy:
        return
    body.vy = vy
    end_jump(body, rules)
    interrupt(body)
    if vy < 0:
        body.coyote_frames = 0
    if vy or not body.ground:
        settle_unless_falling(body, rules, world)


def interrupt(body: Body) -> None:
    """A dash or a ladder would overrule a speed that the game has written."""
    body.dash_frames = 0
    body.climbing = False


def settle_unless_falling(body: Body, rules: Rules, world: Terrain) -> None:
    """Values are written one at a time, so a floor met on the way must not stop a fall."""
    vy = body.vy
    settle(body, rules, world)
    if vy > 0:
        body.vy = vy
        body.ground = 0
