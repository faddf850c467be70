// ---- Drawing ----

const COLOURS = {{colours}};
const GRID = { columns: {{columns}}, rows: {{rows}}, goesOn: {{endless}} };
const VIEW_BODIES = 18; // the view's shorter side, in lengths of the body
const MIN_TILE_DOTS = 4; // smaller tiles would be too many to draw
const MIN_SQUARE_DOTS = 16; // of the backdrop
const TRAIL_DOTS = 3;
const CAMERA_LAG_S = 0.12;
const LIP = 1 / 10; // thicknesses, in tiles
const PLANK = 1 / 4;
const COATINGS = [
  [Kind.HAZARD, COLOURS.hazard],
  [Kind.SPRING, COLOURS.spring],
  [Kind.ICE, COLOURS.ice],
  [Kind.CONVEYOR_LEFT | Kind.CONVEYOR_RIGHT, COLOURS.conveyor],
];

/** Follows an actor. Its methods take the level's pixels, and draw in the screen's dots. */
class View {
  #canvas = document.querySelector("canvas");
  #pen = this.#canvas.getContext("2d");
  #centre = null;

  draw(actor, trail, seconds) {
    this.#aim(actor, seconds);
    this.#pen.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    this.#backdrop();
    this.#tiles();
    for (const shape of level.shapesAt(actor.drawFrame)) this.#block(bedded(shape));
    const side = (TRAIL_DOTS * devicePixelRatio) / this.zoom;
    trail.forEach(({ x, y }, index) => {
      this.#pen.globalAlpha = index / trail.length;
      this.#box(COLOURS.accent, x - side / 2, y - side / 2, side, side, side);
    });
    this.#pen.globalAlpha = 1;
    this.#figure(actor);
  }

  #aim(actor, seconds) {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;

    // A level that nearly fits is shown whole.
    const usual = VIEW_BODIES * Math.max(actor.width, actor.height, level.tile / 2);
    const tall = GRID.rows * level.tile;
    const shown = usual / 2 < tall && tall < 2 * usual ? tall : usual;
    this.zoom = Math.max(Math.min(width, height) / shown, MIN_TILE_DOTS / level.tile);
    this.width = width / this.zoom;
    this.height = height / this.zoom;

    const [bodyX, bodyY] = [actor.drawX + actor.width / 2, actor.drawY + actor.height / 2];
    const x = GRID.goesOn ? bodyX : framed(bodyX, level.left, GRID.columns, this.width);
    // Nothing below the level is shown, and the view follows a body that leaves by the top.
    const lowest = Math.min(level.top + tall - this.height / 2, bodyY + this.height * 0.4);
    const y = Math.min(framed(bodyY, level.top, GRID.rows, this.height), lowest);
    const centre = (this.#centre ??= { x, y });
    const kept = Math.exp(-seconds / CAMERA_LAG_S);
    centre.x = x + within((centre.x - x) * kept, this.width / 4);
    centre.y = y + within((centre.y - y) * kept, this.height / 12);
    this.left = centre.x - this.width / 2;
    this.top = centre.y - this.height / 2;
  }

  #forEachCell(side, visit) {
    const firstColumn = Math.floor((this.left - level.left) / side);
    const firstRow = Math.floor((this.top - level.top) / side);
    for (let row = firstRow; row <= firstRow + this.height / side + 1; row++) {
      for (let column = firstColumn; column <= firstColumn + this.width / side + 1; column++) {
        visit(column, row, level.left + column * side, level.top + row * side);
      }
    }
  }

  #backdrop() {
    const side = level.tile * Math.ceil(MIN_SQUARE_DOTS / (level.tile * this.zoom));
    this.#forEachCell(side, (column, row, x, y) => {
      if ((column + row) % 2) this.#box(`${COLOURS.grid}80`, x, y, side, side);
    });
  }

  #tiles() {
    const { tile } = level;
    this.#forEachCell(tile, (column, row, x, y) => {
      const flags = level.tileAt(column, row);
      if (!flags) return;
      const isCovered = level.tileAt(column, row - 1) & flags & (Kind.SOLID | Kind.LADDER);
      this.#block({ flags, x, y, width: tile, height: tile, rise: 0 }, isCovered);
    });
  }

  #block(shape, isCovered = false) {
    const { flags, x, y, width, height } = shape;
    if (x > this.left + this.width || x + width < this.left) return;
    if (y > this.top + this.height || y + height < this.top) return;
    const coating = COATINGS.find(([kind]) => flags & kind)?.[1];
    if (flags & Kind.SOLID) {
      this.#band(shape, flags & Kind.MOVING ? COLOURS.path : COLOURS.ground, Infinity);
      if (coating) this.#band(shape, coating, PLANK);
      else if (!isCovered) this.#band(shape, COLOURS.ground_lip, LIP);
    } else if (flags & Kind.LADDER) {
      this.#ladder(shape);
      if (!isCovered) this.#band(shape, COLOURS.one_way, LIP);
    } else if (flags & Kind.ONE_WAY) {
      this.#band(shape, coating ?? COLOURS.one_way, PLANK);
    } else if (flags & Kind.HAZARD) {
      this.#spikes(shape);
    }
    if (flags & Kind.CONVEYOR_LEFT) this.#arrows(shape, -1);
    if (flags & Kind.CONVEYOR_RIGHT) this.#arrows(shape, 1);
    if (flags & Kind.GOAL) this.#chequers(shape);
  }

  /** Fill from the top surface down to a depth in tiles. */
  #band({ x, y, width, height, rise }, colour, tiles) {
    const depth = tiles * level.tile;
    if (!rise) return this.#box(colour, x, y, width, Math.min(depth, height));
    const surface = [[x, y + Math.max(rise, 0)], [x + width, y + Math.max(-rise, 0)]];
    const below = surface.map(([across, top]) => [across, Math.min(top + depth, y + height)]);
    this.#polygon(colour, ...surface, ...below.reverse());
  }

  #ladder({ x, y, width, height }) {
    const [bar, inset] = [LIP * level.tile, Math.min(width, level.tile) / 6];
    this.#box(COLOURS.ladder, x + inset, y, bar, height);
    this.#box(COLOURS.ladder, x + width - inset - bar, y, bar, height);
    for (const [rung] of repeats(y, height, level.tile / 3, this.top, this.height)) {
      this.#box(COLOURS.ladder, x + inset, rung, width - 2 * inset, bar);
    }
  }

  #spikes(shape) {
    const { x, y, width, height, rise } = shape;
    if (rise) return this.#band(shape, COLOURS.hazard, Infinity);
    const roots = y + Math.min(height, level.tile);
    for (const [left, size] of repeats(x, width, level.tile / 2, this.left, this.width)) {
      this.#polygon(COLOURS.hazard, [left, roots], [left + size / 2, y], [left + size, roots]);
    }
    this.#box(COLOURS.hazard, x, roots, width, y + height - roots);
  }

  #arrows({ x, y, width, height }, way) {
    const arm = Math.min(height, level.tile) / 7;
    for (const [left, size] of repeats(x, width, level.tile / 2, this.left, this.width)) {
      const [tail, middle] = [left + (size - way * arm) / 2, y + 4 * arm];
      const tip = [tail + way * arm, middle];
      this.#polygon(COLOURS.conveyor, [tail, middle - arm], tip, [tail, middle + arm]);
    }
  }

  #chequers({ x, y, width, height }) {
    for (const [top, tall, row] of repeats(y, height, level.tile / 4, this.top, this.height)) {
      for (const [left, wide, column] of repeats(x, width, level.tile / 4, this.left, this.width)) {
        this.#box(COLOURS.goal + ((column + row) % 2 ? "e0" : "38"), left, top, wide, tall);
      }
    }
  }

  /** The box that collides, with eyes that say which way it faces. */
  #figure({ drawX, drawY, width, height, facing, vy, body }) {
    const unit = Math.min(width, height) / 12;
    const colour = body.dash_frames ? COLOURS.accent : COLOURS.player;
    this.#box(colour, drawX, drawY, width, height, 2 * unit);
    for (const side of [-1, 1]) {
      const x = drawX + width / 2 + (1.8 * side + 1.7 * facing - 0.8) * unit;
      this.#box(COLOURS.sky, x, drawY + (3 + Math.sign(vy)) * unit, 1.6 * unit, 3 * unit, unit);
    }
  }

  /** Whole dots, so that neighbouring tiles meet without a seam. */
  #dots(x, y) {
    const snapped = (place, edge) => Math.round(place * this.zoom) - Math.round(edge * this.zoom);
    return [snapped(x, this.left), snapped(y, this.top)];
  }

  #box(colour, x, y, width, height, radius = 0) {
    const [[left, top], [right, bottom]] = [this.#dots(x, y), this.#dots(x + width, y + height)];
    this.#pen.fillStyle = colour;
    if (!radius) return this.#pen.fillRect(left, top, right - left, bottom - top);
    this.#pen.beginPath();
    this.#pen.roundRect(left, top, width * this.zoom, height * this.zoom, radius * this.zoom);
    this.#pen.fill();
  }

  #polygon(colour, ...corners) {
    this.#pen.fillStyle = colour;
    this.#pen.beginPath();
    for (const [x, y] of corners) this.#pen.lineTo(...this.#dots(x, y));
    this.#pen.fill();
  }
}

/** A solid that rests on the ground, sunk far enough in to hide the ground's lip. */
function bedded(shape) {
  const column = Math.floor((shape.x + shape.width / 2 - level.left) / level.tile);
  const row = (shape.y + shape.height - level.top) / level.tile;
  const rests = Number.isInteger(row) && level.tileAt(column, row) & shape.flags & Kind.SOLID;
  if (!rests || shape.flags & Kind.MOVING) return shape;
  return { ...shape, height: shape.height + LIP * level.tile };
}

function within(value, limit) {
  return Math.max(-limit, Math.min(value, limit));
}

/** The middle of a view that shows a place, and as little beyond the grid as it can. */
function framed(place, edge, cells, viewSize) {
  const half = (cells * level.tile) / 2;
  return edge + half + within(place - edge - half, Math.max(half - viewSize / 2, 0));
}

/** The place, size and number of each repeat of a pattern that the view shows. */
function* repeats(start, length, spacing, viewStart, viewSize) {
  const count = Math.max(1, Math.round(length / spacing));
  const size = length / count;
  const end = Math.min(count, (viewStart + viewSize - start) / size);
  for (let index = Math.max(0, Math.floor((viewStart - start) / size)); index < end; index++) {
    yield [start + index * size, size, index];
  }
}
