// The types of {{name}}.mjs. Lengths are pixels, speeds are pixels a frame, and y grows downward.

/** Named bits, to combine with | and test with &. */
type Bits<Name extends string> = Readonly<Record<Name, number>>;

{{namespace_types}}

/** Frames a second. */
export const FPS: number;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A box, ramp or moving platform, placed by its top-left corner. */
export interface Shape extends Point {
  /** Bits of `Kind`. */
  readonly flags: number;
  readonly width: number;
  readonly height: number;
  /** How much higher a ramp's right end is than its left; may be negative. */
  readonly rise: number;
}

export const level: {
  /** The corner of cell (0, 0). */
  readonly left: number;
  readonly top: number;
  /** The side of a cell. */
  readonly tile: number;
{{if not own_tiles}}
  readonly columns: number;
  readonly rows: number;
{{end}}
  /** Where the middle of a new actor's feet goes. */
  readonly start: Point;
  /** What is in a cell, inside the grid or beyond it, as bits of `Kind`. */
  tileAt(column: number, row: number): number;
  /** All that is not a whole tile, where it is on an actor's `frame` or `drawFrame`. */
  shapesAt(frame: number): Shape[];
};

{{if own_tiles}}
/**
 * Call this before making an actor, and again for each new map.
 *
 * @param tileAt What is in a cell, such as `Kind.SOLID | Kind.ICE`, or 0. It is asked about cells
 *   outside your map too, negative ones included. The answer may change between steps.
 * @param pitY A body whose top is here has fallen out. Without it there is no pit.
 */
export function useTiles(tileAt: (column: number, row: number) => number, pitY?: number): void;

{{end}}
/** A body that runs and jumps. Make as many as you like. */
export class Actor {
  /**
   * `x` and `y` are the middle of the feet; one put inside a wall is crushed. `frame` says where
   * moving platforms are: give another actor's to join that one.
   */
  constructor(options?: { x?: number; y?: number; frame?: number });

  /**
   * Play exactly one frame.
   *
   * @param buttons Those that are down, as bits of `Button`.
   * @param stick From -1 to 1. Unless it is 0, it steers in place of left and right.
   * @returns What happened, as bits of `EventKind`.
   */
  step(buttons?: number, stick?: number): number;
  /** Play the frames that `seconds` make due, at any display rate, and return all their events. */
  update(seconds: number, buttons?: number, stick?: number): number;
  /** Begin afresh with the middle of the feet there, or at the level's start. Time goes on. */
  respawn(feet?: Point): void;
  /** Put the top-left corner there, keeping the velocity: for doors and wrapping screens. */
  place(x: number, y: number): void;
  /** For knock-back and bounces. */
  setVelocity(vx: number, vy: number): void;

  /** The left edge. */
  readonly x: number;
  /** The top edge. */
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** In the air it includes any speed that a moving floor has lent. */
  readonly vx: number;
  readonly vy: number;
  /** -1 for left, 1 for right. */
  readonly facing: number;
  readonly onGround: boolean;
  readonly frame: number;
  /** Whether the latest frame ended hurt, crushed or in the pit. The game acts on it. */
  readonly dead: boolean;
  /** Whether the latest frame ended on a goal. */
  readonly finished: boolean;
  /** `x` between the last two frames of `update`, for smooth motion on any display. */
  readonly drawX: number;
  readonly drawY: number;
  /** The moment that `drawX` and `drawY` show. Draw moving platforms at it too. */
  readonly drawFrame: number;
  /** All of its state. Save it as `{ ...actor.body }`, and assign a copy of that to go back. */
  body: Body;
}

/** Lengths here are in 1/65536 px. */
export interface Body {
{{body_types}}
}

export {}; // what is not marked as exported is not
