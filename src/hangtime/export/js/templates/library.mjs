/*
{{header}}
 *
{{if not own_tiles}}
 *     import { Actor, Button, EventKind } from "./{{name}}.mjs";
 *
{{end}}
{{if own_tiles}}
 *     import { Actor, Button, EventKind, Kind, useTiles } from "./{{name}}.mjs";
 *
 *     useTiles((column, row) => (map[row]?.[column] ? Kind.SOLID : 0));
{{end}}
 *     const player = new Actor();
 *
 * and on each draw, with the seconds since the last:
 *
 *     const events = player.update(seconds, Button.RIGHT | Button.JUMP);
 *     if (events & EventKind.JUMPED) playSound();
 *     if (events & EventKind.DIED) player.respawn();
 *     draw(player.drawX, player.drawY, player.facing);
 *
 * {{name}}.d.mts describes all that a game calls; that part, at the end of this file, is in
 * pixels. The rest counts in 1/65536 px: start reading it at `step`. y grows downward. A box has
 * its left and top edges but not its right and bottom ones, so touching is not overlapping.
 */

{{constants}}

{{if not own_tiles}}
const LEGEND = {
{{legend}}
};

// Inside a border one cell wide that stands for everything beyond.
const PICTURE = [
{{picture}}
];

function read_picture() {
  const tiles = new Uint16Array(PICTURE.length * PICTURE[0].length);
  let index = 0;
  for (const row of PICTURE) {
    for (const cell of row) tiles[index++] = LEGEND[cell];
  }
  return tiles;
}

const world = {
  tiles: read_picture(),
{{world}}};
{{end}}
{{if own_tiles}}
const world = {
{{world}}};

let pit = FAR;
let look_up = () => {
  throw new Error("the library has no tiles; call useTiles() before making an Actor");
};

/** The game's answer, with a top to stand on for each ladder. */
function tile_at(column, row) {
  const flags = look_up(column, row) & LEVEL_KINDS;
  return flags & LADDER && !(look_up(column, row - 1) & LADDER) ? flags | ONE_WAY : flags;
}
{{end}}

function fresh_body() {
  return {
{{body_fields}}
  };
}

// ---- Arithmetic ----

{{helpers}}{{functions}}

// ---- What a game calls ----

{{namespaces}}

export const FPS = {{fps}};

const MAX_COORDINATE_PX = {{max_coordinate_px}};
const MAX_CATCH_UP_S = {{max_catch_up_s}}; // the rest of a longer stall is dropped
const ROUNDING_FRAMES = 1e-6; // sums of seconds fall a hair short of whole frames

/** A half goes to the even side, as in Python. */
function to_fixed(pixels, what, limit = MAX_COORDINATE_PX) {
  if (!(Math.abs(pixels) <= limit)) {
    throw new RangeError(`${what} must be from ${-limit} to ${limit}, got ${pixels}`);
  }
  const nearest = Math.round(pixels * ONE);
  return nearest - pixels * ONE === 0.5 && nearest % 2 ? nearest - 1 : nearest;
}

function to_pixels(length) {
  return length / ONE + 0; // + 0 turns -0 into 0
}

{{if own_tiles}}
export function useTiles(tileAt, pitY = Infinity) {
  look_up = tileAt;
  pit = pitY * ONE;
}

{{end}}
export const level = Object.freeze({
  left: to_pixels(LEVEL_LEFT),
  top: to_pixels(LEVEL_TOP),
  tile: to_pixels(LEVEL_TILE),
{{if not own_tiles}}
  columns: LEVEL_COLUMNS,
  rows: LEVEL_ROWS,
{{end}}
  start: Object.freeze({ x: {{start_x}}, y: {{start_y}} }),
  tileAt: tile_at,
{{if not shapes}}
  shapesAt: () => [],
{{end}}
{{if shapes}}

  shapesAt(frame) {
    const whole = Math.floor(frame);
    const blended = (edge_of, shape) => {
      const before = edge_of(shape, whole);
      return to_pixels(before + (edge_of(shape, whole + 1) - before) * (frame - whole));
    };
    return world.shapes.map((shape) => ({
      flags: shape.flags,
      x: blended(left_of, shape),
      y: blended(top_of, shape),
      width: to_pixels(shape.width),
      height: to_pixels(shape.height),
      rise: to_pixels(shape.rise * shape.uphill),
    }));
  },
{{end}}
});

/** Turns a game's uneven draws into whole frames. */
class Clock {
  owed = 0; // frames
  down = 0; // buttons, at the latest draw
  delivered = 0; // buttons, in the latest frame
  pressed = 0; // buttons with a press that no frame has had yet

  /** Note a draw's seconds and buttons, and return how many frames are now due. */
  advance(seconds, buttons) {
    if (!(seconds >= 0)) throw new RangeError(`seconds must be 0 or more, got ${seconds}`);
    this.pressed |= buttons & ~this.down;
    this.down = buttons;
    this.owed += Math.min(seconds * FPS, Math.max(MAX_CATCH_UP_S * FPS, 1));
    const frames = Math.floor(this.owed + ROUNDING_FRAMES);
    this.owed -= frames;
    return frames;
  }

  /** Every press reaches a frame. A button let go and pressed again shows as up first. */
  next_buttons() {
    const again = this.pressed & this.delivered & (JUMP | DASH);
    this.delivered = (this.down | this.pressed) & ~again;
    this.pressed = again;
    return this.delivered;
  }
}

export class Actor {
  #clock = new Clock();
  #previous = { x: 0, y: 0, frame: NaN }; // before the latest frame of `update`

  constructor({ x = level.start.x, y = level.start.y, frame = 0 } = {}) {
    if (!Number.isSafeInteger(frame) || frame < 0) {
      throw new RangeError(`frame must be a whole number, 0 or more, got ${frame}`);
    }
    this.body = { ...fresh_body(), frame };
    this.respawn({ x, y });
  }

  step(buttons = 0, stick = 0) {
    const tilt = stick ? to_fixed(Math.max(-1, Math.min(stick, 1)), "stick") : 0;
{{if own_tiles}}
    this.body.inside |= SOLID; // have it look again, as the game may have changed its tiles
{{end}}
    step(this.body, buttons, tilt);
    return this.body.events;
  }

  update(seconds, buttons = 0, stick = 0) {
    let events = 0;
    for (let due = this.#clock.advance(seconds, buttons); due > 0; due--) {
      this.#previous = { x: this.body.x, y: this.body.y, frame: this.body.frame };
      events |= this.step(this.#clock.next_buttons(), stick);
    }
    return events;
  }

  respawn({ x, y } = level.start) {
    const body = fresh_body();
    body.x = to_fixed(x, "x") - Math.floor(WIDTH / 2);
    body.y = to_fixed(y, "y") - HEIGHT;
    body.frame = this.body.frame;
    body.jump_down = this.body.jump_down;
    body.dash_down = this.body.dash_down;
    start(body);
    this.body = body;
    this.#previous.frame = NaN;
  }

  place(x, y) {
    put_at(this.body, to_fixed(x, "x"), to_fixed(y, "y"));
    this.#previous.frame = NaN;
  }

  setVelocity(vx, vy) {
    const [across, down] = [to_fixed(vx, "vx", MAX_SPEED / ONE), to_fixed(vy, "vy", MAX_SPEED / ONE)];
    set_vx(this.body, across);
    set_vy(this.body, down);
  }

  get x() { return to_pixels(this.body.x); }
  get y() { return to_pixels(this.body.y); }
  get width() { return to_pixels(WIDTH); }
  get height() { return to_pixels(HEIGHT); }
  get vx() { return to_pixels(speed_across(this.body)); }
  get vy() { return to_pixels(this.body.vy); }
  get facing() { return this.body.facing; }
  get onGround() { return this.body.ground !== 0; }
  get frame() { return this.body.frame; }
  get dead() { return (this.body.events & DIED) !== 0; }
  get finished() { return (this.body.events & FINISHED) !== 0; }
  get drawX() { return this.x + to_pixels(this.#previous.x - this.body.x) * this.#lag; }
  get drawY() { return this.y + to_pixels(this.#previous.y - this.body.y) * this.#lag; }
  get drawFrame() { return this.frame - this.#lag; }

  /** How far, in frames, the moment to draw is behind the body. */
  get #lag() {
    return this.#previous.frame + 1 === this.body.frame ? 1 - Math.max(this.#clock.owed, 0) : 0;
  }
}
