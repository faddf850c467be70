"""A small game on a Tiled level: stomp the slime, ride the ferry, reach the flag.

Arrows run, Space jumps, X dashes.
"""

from pathlib import Path

import pygame

import hangtime
from hangtime import Kind

HERE = Path(__file__).parent
SLIME_SPEED = 0.5  # px a frame
STOMP_BOUNCE = 4  # px a frame
TILE_PICTURES = {Kind.SOLID: 0, Kind.ONE_WAY: 16, Kind.HAZARD: 32}  # x in meadow.png

world = hangtime.load_level(HERE / "meadow.tmx")
player = hangtime.Actor("modern", world)
slimes = []
for marker in world.markers:
    if marker.name == "Slime":
        x, y, width, height = marker.rect
        slimes.append(hangtime.Prop(world, (width, height), start=(x + width / 2, y + height)))
        slimes[-1].vx = SLIME_SPEED

pygame.init()
screen = pygame.display.set_mode((640, 288), pygame.SCALED | pygame.RESIZABLE)
tiles = pygame.image.load(HERE / "meadow.png")
clock = pygame.time.Clock()


def move_slime(slime, dt):
    for event in slime.update(dt):
        if event.kind == "hit_wall":
            slime.vx = -event.side * SLIME_SPEED
    if pygame.Rect(player.rect).colliderect(slime.rect):
        if player.vy > 0:
            slimes.remove(slime)
            player.vy = -STOMP_BOUNCE
        else:
            player.respawn()


def draw():
    screen.fill("#cfe8f3")
    for row in range(world.rows):
        for column in range(world.columns):
            if (x := TILE_PICTURES.get(world[column, row].kind)) is not None:
                screen.blit(tiles, world.cell_rect(column, row)[:2], (x, 0, 16, 16))
    for solid in world.solids:
        colour = "#edae49" if solid.kind == Kind.GOAL else "#7a5c3e"
        pygame.draw.rect(screen, colour, player.draw_rect_of(solid))
    for slime in slimes:
        pygame.draw.rect(screen, "#8e5ea2", slime.draw_rect, border_radius=4)
    pygame.draw.rect(screen, "#00798c", player.draw_rect, border_radius=2)
    pygame.display.flip()


while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    dt = clock.tick(120) / 1000
    keys = pygame.key.get_pressed()
    events = player.update(
        dt,
        left=keys[pygame.K_LEFT],
        right=keys[pygame.K_RIGHT],
        up=keys[pygame.K_UP],
        down=keys[pygame.K_DOWN],
        jump=keys[pygame.K_SPACE],
        dash=keys[pygame.K_x],
    )
    if any(event.kind == "finished" for event in events):
        print(f"Finished in {player.frame / 60:.2f} s")
        break
    if any(event.is_death for event in events):
        player.respawn()
    for slime in list(slimes):
        move_slime(slime, dt)
    draw()
