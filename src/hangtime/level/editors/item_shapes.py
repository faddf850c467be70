"""The tile or the pieces that an item with roles comes to, and a record of what is not exact."""

from collections import defaultdict

from hangtime.level.editors import vocabulary
from hangtime.level.editors.drawing import Brush, Drawing, Outline, Thing, bounds_of, corners_of
from hangtime.level.editors.polygons import LINE_PX, SLIP_PX, Piece, cut
from hangtime.level.roles import kind_for, tile_for
from hangtime.level.tile import Kind, Part, Tile
from hangtime.level.world import Point

SNAP_CELLS = 0.02  # a corner drawn freehand this near a tile's edge was meant to be on it
MAX_PLAIN_TILES = 3  # a collision tileset with more has meanings that only its game knows
MAX_NAMED = 8


class Shaper:
    def __init__(self, tile: float) -> None:
        self._tile = tile
        self._flawed: dict[str, dict[str, None]] = defaultdict(dict)

    def note_flaws(self, item: Brush | Thing, *flaws: str) -> None:
        for flaw in filter(None, flaws):
            self._flawed[flaw][item.title] = None

    def approximations(self) -> list[str]:
        """A line for each kind of flaw, which names what has it."""
        lines = []
        for flaw, titles in self._flawed.items():
            more = f" and {len(titles) - MAX_NAMED:,} more" if len(titles) > MAX_NAMED else ""
            lines.append(f"{flaw}: {'; '.join([*titles][:MAX_NAMED])}{more}")
        return lines

    def tile_of(self, brush: Brush, cell: Point) -> Tile:
        roles = set(brush.roles)
        if "moving" in roles:
            self.note_flaws(brush, "a moving platform with no path, left where it is")
            roles = roles if kind_for(roles) else {"solid"}
        plain, kind = tile_for(roles), kind_for(roles)
        if (
            kind
            and not (brush.outlines or plain.parts)
            and any(map(vocabulary.is_slope, brush.labels))
        ):
            self.note_flaws(brush, "a slope with no shape, taken as a block (see --slope-up)")
        if not (kind and brush.outlines):
            return plain
        pieces = self._cut(brush, [_snapped(each, cell) for each in brush.outlines], kind)
        in_px = (zip(piece, (*cell, *cell, cell[1]), strict=True) for piece in pieces)
        parts = tuple(Part(kind, *(px / size for px, size in each)) for each in in_px)
        is_full = parts == (Part(kind, 0, 0, 1, 1),)
        if Kind.LADDER in kind and not is_full:
            self.note_flaws(brush, "a ladder tile with a shape, taken as all of its cell")
        return Tile(kind) if is_full or Kind.LADDER in kind else Tile(parts=parts)

    def pieces_of(self, thing: Thing, kind: Kind) -> list[Piece]:
        if not thing.outlines:
            if kind != Kind.GOAL:
                self.note_flaws(thing, "a point with no size, taken as a tile round it")
            half = self._tile / 2
            return [Piece(thing.rect.x - half, thing.rect.y - half, self._tile, self._tile)]
        if not thing.is_line_work and (slope := tile_for(thing.roles).parts):
            x, y, width, height = thing.rect
            peak = x + width * (slope[0].rise > 0), y
            triangle = Outline(((x, y + height), peak, (x + width, y + height)))
            return self._cut(thing, [triangle], kind)
        if Kind.LADDER in kind or "moving" in thing.roles:
            pieces, _ = cut(thing.outlines, self._tile, tops_only=False)
            if len(pieces) > 1 or any(piece.rise for piece in pieces):
                self.note_flaws(thing, "a ladder or a moving shape that is no box, taken as one")
                x, y, width, height = bounds_of(corners_of(thing.outlines))
                return [Piece(x, y, max(width, LINE_PX), max(height, LINE_PX))]
        return self._cut(thing, list(thing.outlines), kind)

    def note_plain_collision_tilesets(self, drawing: Drawing) -> None:
        """Such a tileset's pictures may show slopes and ledges, of which its file says nothing."""
        plain: dict[str, set[str]] = defaultdict(set)
        for item in drawing.items:
            if isinstance(item, Brush) and [*item.roles] == ["solid"] and not item.outlines:
                for label in item.labels:
                    if label.kind == "tileset" and "collision" in vocabulary.words_of(label.name):
                        plain[label.name].add(item.title)
        for name, titles in plain.items():
            if len(titles) > MAX_PLAIN_TILES:
                flaw = f"tiles with no shapes, taken as blocks (--one-way {name}:4-7 names some)"
                self._flawed[flaw][f"{len(titles)} of tileset {name}"] = None

    def _cut(self, item: Brush | Thing, outlines: list[Outline], kind: Kind) -> list[Piece]:
        tops_only = Kind.ONE_WAY in kind and Kind.HAZARD not in kind
        pieces, flaw = cut(outlines, self._tile, tops_only=tops_only)
        self.note_flaws(item, flaw if pieces else "a shape with no area, left out")
        return pieces


def _snapped(outline: Outline, cell: Point) -> Outline:
    def snap(value: float, size: float) -> float:
        edge = round(value / size) * size
        return edge if round(value, 6) % 1 and abs(value - edge) <= SNAP_CELLS * size else value

    moved = outline.mapped(lambda x, y: (snap(x, cell[0]), snap(y, cell[1])))
    pairs = zip(outline.points, moved.points, strict=True)
    if any(max(abs(x - to_x), abs(y - to_y)) > SLIP_PX for (x, y), (to_x, to_y) in pairs):
        return moved._replace(flaw=moved.flaw or "corners drawn just off a tile's edge, put on it")
    return moved
