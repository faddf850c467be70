"""Hangtime in an Arcade game whose sprites are the level. Arrows run, Space jumps.

Arcade's y points up, which the world is told once. The game moves the lift itself.
"""

import math

import arcade

import hangtime

LEDGES = [(0, 0, 800, 32), (160, 32, 96, 64), (608, 288, 192, 32)]  # left, bottom, width, height
LIFT = 416, 96, 128, 16
LIFT_TRAVEL = 160  # px


def sprite_for(rect, colour):
    left, bottom, width, height = rect
    centre = left + width / 2, bottom + height / 2
    return arcade.SpriteSolidColor(int(width), int(height), *centre, colour)


class Game(arcade.Window):
    def __init__(self):
        super().__init__(800, 480, "Hangtime in Arcade")
        self.background_color = arcade.color.ALICE_BLUE
        world = hangtime.World.from_rects(LEDGES, start=(64, 32), tile=32, sides="wall", y_up=True)
        self.lift = world.add_solid(*LIFT, "one-way")
        self.player = hangtime.Actor(hangtime.load_profile("modern").scaled(2), world)
        self.player_sprite = sprite_for(self.player.rect, arcade.color.TEAL)
        self.lift_sprite = sprite_for(LIFT, arcade.color.BRONZE)
        self.sprites = arcade.SpriteList()
        self.sprites.extend([sprite_for(ledge, arcade.color.FERN_GREEN) for ledge in LEDGES])
        self.sprites.extend([self.lift_sprite, self.player_sprite])
        self.keys = set()

    def on_key_press(self, key, modifiers):
        self.keys.add(key)
        self.play(0)  # so that a tap between two updates counts

    def on_key_release(self, key, modifiers):
        self.keys.discard(key)

    def on_update(self, dt):
        rise = LIFT_TRAVEL * math.sin(self.player.frame / 90) ** 2
        self.lift.move_to(LIFT[0], LIFT[1] + rise)
        self.play(dt)
        self.lift_sprite.bottom = self.player.draw_rect_of(self.lift).y
        self.player_sprite.left, self.player_sprite.bottom = self.player.draw_rect[:2]

    def play(self, dt):
        self.player.update(
            dt,
            left=arcade.key.LEFT in self.keys,
            right=arcade.key.RIGHT in self.keys,
            down=arcade.key.DOWN in self.keys,
            jump=arcade.key.SPACE in self.keys,
        )

    def on_draw(self):
        self.clear()
        self.sprites.draw()


if __name__ == "__main__":
    Game().run()
