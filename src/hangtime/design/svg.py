"""Arcs as SVG."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hangtime.design.layout import DOT_PX, LINE_PX, TEXT_PX, Layout
from hangtime.level.world import Point
from hangtime.picture import palette

KEY_LINE_PX = 1.75 * TEXT_PX
LETTER_PX = 0.6 * TEXT_PX  # a generous guess; the viewer chooses the font


def svg_of(layout: Layout) -> str:
    region, zoom = layout.region, layout.zoom
    width, height = round(region.width * zoom), round(region.height * zoom)
    key = _key_places(layout, width, height)
    full_height = round(key[-1][1] + TEXT_PX)

    def on_image(place: Point) -> Point:
        return (place[0] - region.x) * zoom, (place[1] - region.y) * zoom

    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {full_height}")
    _set(svg, width=width, height=full_height, font_family="sans-serif", font_size=TEXT_PX)
    _add(svg, "rect", width=width, height=full_height, fill=palette.SKY)
    _, floor = on_image((0, 0))
    _add(svg, "rect", y=floor, width=width, height=height - floor, fill=palette.GROUND)
    grid = _add(svg, "g", stroke=palette.GROUND)
    for line in layout.grid:
        _add(grid, "polyline", points=_points([*map(on_image, line)]))
    labels = _add(svg, "g", fill=palette.MUTED, text_anchor="middle")
    for place, text in layout.labels:
        x, y = on_image(place)
        _add(labels, "text", x=x, y=y + TEXT_PX / 3).text = text
    for index, (name, path) in enumerate(layout.paths.items()):
        _add_arc(svg, name, [*map(on_image, path)], key[index], palette.series(index))
    indent(svg)
    return tostring(svg, "unicode") + "\n"


def _key_places(layout: Layout, width: float, top: float) -> list[Point]:
    column = (max(map(len, layout.paths)) + 3) * LETTER_PX
    cells = (divmod(index, max(int(width // column), 1)) for index in range(len(layout.paths)))
    return [(TEXT_PX + across * column, top + (down + 1) * KEY_LINE_PX) for down, across in cells]


def _add_arc(
    svg: Element, name: str, path: list[Point], key: Point, colour: palette.Colour
) -> None:
    group = _add(svg, "g", fill=colour)
    _add(group, "polyline", points=_points(path), fill="none", stroke=colour, stroke_width=LINE_PX)
    for x, y in path:
        _add(group, "circle", cx=x, cy=y, r=DOT_PX)
    # XML cannot hold control characters, even escaped.
    _add(group, "text", x=key[0], y=key[1]).text = "".join(filter(str.isprintable, name))


def _points(places: list[Point]) -> str:
    return " ".join(f"{x:.5g},{y:.5g}" for x, y in places)


def _add(parent: Element, tag: str, **values: float | str | palette.Colour) -> Element:
    _set(element := SubElement(parent, tag), **values)
    return element


def _set(element: Element, **values: float | str | palette.Colour) -> None:
    for name, value in values.items():
        text = palette.to_hex(value) if isinstance(value, tuple) else value
        element.set(name.replace("_", "-"), text if isinstance(text, str) else f"{text:.5g}")
