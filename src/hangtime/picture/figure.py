"""What a body looks like: its own box, with eyes that say which way it faces."""

from functools import lru_cache

from PIL import Image, ImageDraw

from hangtime.picture import palette
from hangtime.picture.blocks import samples_for
from hangtime.picture.palette import Colour

MAX_FIGURE_PX = 2048  # a side; no picture shows more of one


@lru_cache(32)
def figure(width: int, height: int, colour: Colour, facing: int = 1, gaze: int = 0) -> Image.Image:
    """`facing` and `gaze` (up or down) are each -1, 0 or 1. A clear colour gets a firm outline."""
    width, height = min(width, MAX_FIGURE_PX), min(height, MAX_FIGURE_PX)
    samples = samples_for(width, height)
    image = Image.new("RGBA", (width * samples, height * samples))
    draw, unit = ImageDraw.Draw(image), min(image.size) / 12
    opacity = colour[3] / 255 if len(colour) > 3 else 1
    outline = palette.faded(colour, min(2.5 * opacity, 1))
    box = 0, 0, image.width - 1, image.height - 1
    draw.rounded_rectangle(box, round(2 * unit), colour, outline, samples)
    y = (4.5 + gaze) * unit
    for side in (-1, 1):
        x = image.width / 2 + (1.8 * side + 1.7 * facing) * unit
        eye = x - 0.8 * unit, y - 1.5 * unit, x + 0.8 * unit, y + 1.5 * unit
        draw.ellipse(eye, palette.SKY if opacity > 0.5 else outline)
    return image.reduce(samples)
