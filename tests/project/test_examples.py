"""The example games, played without a display."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from headless import script_pygame

EXAMPLES = Path(__file__).parents[2] / "examples"

PLAY_ARCADE = """
import runpy, sys
import arcade

game = runpy.run_path(sys.argv[1])["Game"]()

def hold(keys, done):
    for key in keys:
        game.on_key_press(key, 0)
    for _ in range(2000):
        game.on_update(1 / 60)
        if done():
            break
    for key in keys:
        game.on_key_release(key, 0)

player, RIGHT, SPACE = game.player, arcade.key.RIGHT, arcade.key.SPACE
hold([RIGHT], lambda: player.contacts.right)
hold([RIGHT, SPACE], lambda: player.on_ground and player.x > 440)
hold([], lambda: game.lift.rect.y < 97)
hold([SPACE], lambda: player.on_ground and player.y > 32)
hold([], lambda: player.y > 270)
hold([RIGHT], lambda: player.x > 520)
hold([RIGHT, SPACE], lambda: player.contacts.right and player.x > 700 and player.on_ground)
game.on_draw()
print(*player.position, *arcade.get_pixel(788, 330), *arcade.color.TEAL.rgb)
"""


def test_the_pygame_game_can_be_won(monkeypatch, capsys):
    game = {"__file__": str(EXAMPLES / "pygame_game.py")}

    def hold(letters, done):
        for _ in range(1000):
            yield letters
            if done():
                return
        raise AssertionError(f"stuck at {game['player']}")

    def play():
        player, [slime] = game["player"], game["slimes"]
        ferry = next(solid for solid in game["world"].solids if solid.name == "Ferry")

        def hop(to_x):
            yield from hold("RJ", lambda: player.x > to_x)
            yield from hold("J", lambda: player.on_ground)
            yield "-"

        yield from hop(60)
        yield from hold("-", lambda: slime.vx < 0 and slime.x < 112)
        yield from hop(84)
        assert game["slimes"] == []
        yield from hold("R", lambda: player.x > 186)
        yield from hop(204)
        yield from hold("-", lambda: ferry.rect_at(player.frame).x == 248)
        yield from hop(250)
        yield from hold("-", lambda: ferry.rect_at(player.frame).x == 360)
        assert player.x >= 360
        for to_x in (420, 468):
            yield from hop(to_x)
        yield from hold("R", lambda: player.x > 500)
        yield from hop(562)
        yield from hold("R", lambda: False)

    script_pygame(monkeypatch, play())
    exec(compile(Path(game["__file__"]).read_text(), game["__file__"], "exec"), game)
    assert "Finished in" in capsys.readouterr().out


@pytest.mark.skipif(not find_spec("arcade"), reason="Arcade is not installed")
def test_the_arcade_game_rides_its_lift_to_the_top():
    result = subprocess.run(
        [sys.executable, "-c", PLAY_ARCADE, EXAMPLES / "arcade_game.py"],
        env=os.environ | {"ARCADE_HEADLESS": "True"},
        capture_output=True,
        text=True,
    )
    if "EGL" in result.stderr:
        pytest.skip("there is no EGL for Arcade to draw with")
    assert result.returncode == 0, result.stderr
    x, y, *colours = map(float, result.stdout.split())
    assert (x, y) == (776, 320)
    assert colours[:3] == colours[3:]
