// Plays an input file and prints what `hangtime simulate` prints. Your game leaves this file out.
//
//     node replay.mjs < inputs.csv
//
// The file has a `buttons` column (L R U D, J to jump, B to run, X to dash, or -), and may have a
// `stick` column (-1 to 1).

import { once } from "node:events";
import { Actor, Button } from "./{{name}}.mjs";
{{if own_tiles}}
import "./replay_tiles.mjs";
{{end}}

const SEPARATORS = [",", ";", "\t", "|"];
const MAX_TITLE_LINES = 100;
const MAX_LINE_CHARS = 100_000;
const STICK_LIMIT = 1.001; // some pads overshoot a little
const EXIT_BAD_INPUT = 2;
const EXIT_BROKEN_PIPE = 141;
const { LEFT, RIGHT, UP, DOWN, JUMP, RUN, DASH } = Button;
const LETTERS = Object.entries({ L: LEFT, R: RIGHT, U: UP, D: DOWN, J: JUMP, B: RUN, X: DASH });

class BadInput extends Error {}

// ---- Reading CSV as spreadsheets save it ----

/** Lines with any kind of line end, in batches. */
async function* batchesOfLines(stream) {
  let rest = "";
  for await (const chunk of stream.setEncoding("utf8")) {
    const lines = (rest + chunk).split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop();
    if (rest.length >= MAX_LINE_CHARS) {
      throw new BadInput("the next line is too long; give a CSV file with a row a frame");
    }
    yield lines;
  }
  yield [rest];
}

/** Null if the line ends between quotes. */
function cellsOf(line, separator) {
  const cells = [""];
  let quoted = false;
  let previous = "";
  for (const character of line) {
    if (character === '"' && (quoted || previous === '"' || !cells.at(-1).trim())) {
      quoted = !quoted;
    } else if (character === separator && !quoted) {
      cells.push("");
    } else {
      cells[cells.length - 1] += character;
    }
    previous = character;
  }
  return quoted ? null : cells.map((cell) => cell.trim().toUpperCase());
}

class Table {
  lineNumber = 0;
  header = null;
  #unfinished = "";

  /** A line's buttons and stick cells, or null if it completes no row. */
  read(line) {
    this.lineNumber += 1;
    if (!this.header) return this.#lookForHeader(line);
    const { separator, width, buttons, stick } = this.header;
    const cells = cellsOf(this.#unfinished + line, separator);
    this.#unfinished = cells ? "" : `${this.#unfinished}${line} `;
    if (this.#unfinished.length >= MAX_LINE_CHARS) throw new BadInput("close the open quote");
    const filled = cells ? cells.findLastIndex(Boolean) + 1 : 0;
    if (filled > width || (filled && cells.length <= buttons)) {
      throw new BadInput("its cells do not match the header; quote any that holds a separator");
    }
    return filled ? [cells[buttons], cells[stick] ?? ""] : null;
  }

  finish() {
    if (!this.header) {
      throw new BadInput("no header names a buttons column; begin with a line like frame,buttons");
    }
    if (this.#unfinished) throw new BadInput("close the open quote");
  }

  /** The header is the first line that names a buttons column. */
  #lookForHeader(line) {
    if (this.lineNumber > MAX_TITLE_LINES) this.finish();
    for (const separator of SEPARATORS) {
      const names = cellsOf(line.replace("\uFEFF", ""), separator) ?? [];
      const [buttons, stick] = ["BUTTONS", "STICK"].map((name) => names.indexOf(name));
      if (buttons < 0) continue;
      if (names.lastIndexOf("BUTTONS") !== buttons || names.lastIndexOf("STICK") !== stick) {
        throw new BadInput("two columns have one name; rename one");
      }
      this.header = { separator, width: names.length, buttons, stick };
      break;
    }
    return null;
  }
}

// ---- A row's input ----

function buttonsIn(cell) {
  if (/[^LRUDJBX\s+\-\u2013\u2014]/.test(cell)) {
    throw new BadInput("is not a button; use L R U D, J (jump), B (run), X (dash), or - for none");
  }
  const down = LETTERS.filter(([letter]) => cell.includes(letter));
  return {
    buttons: down.reduce((buttons, [, button]) => buttons | button, 0),
    letters: down.map(([letter]) => letter).join("") || "-",
  };
}

function stickIn(cell) {
  const tilt = Number(cell.replace(",", ".").replace("\u2212", "-"));
  if (!(Math.abs(tilt) <= STICK_LIMIT)) throw new BadInput("stick must be a number from -1 to 1");
  return tilt;
}

// ---- Playing ----

/** Every digit, and no more. A multiple of 1/65536 has at most 16 decimals. */
function exact(pixels) {
  return Number.isInteger(pixels) ? String(pixels) : pixels.toFixed(16).replace(/0+$/, "");
}

function play(actor, [buttonsCell, stickCell]) {
  const { buttons, letters } = buttonsIn(buttonsCell);
  actor.step(buttons, stickIn(stickCell));
  const numbers = [actor.x, actor.y, actor.vx, actor.vy].map(exact);
  return `${actor.frame},${letters},${numbers},${Number(actor.onGround)}\n`;
}

async function replay(table) {
  const actor = new Actor();
  let text = "frame,buttons,x,y,vx,vy,on_ground\n";
  for await (const lines of batchesOfLines(process.stdin)) {
    for (const line of lines) {
      const row = actor.dead ? null : table.read(line);
      if (row) text += play(actor, row);
    }
    if (!table.header) continue;
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
    text = "";
    if (actor.dead) return console.error(`replay: stopped on frame ${actor.frame}: died`);
  }
  table.finish();
}

process.stdout.on("error", () => process.exit(EXIT_BROKEN_PIPE));
const table = new Table();
try {
  await replay(table);
} catch (error) {
  if (!(error instanceof BadInput)) throw error;
  console.error(`replay: line ${table.lineNumber}: ${error.message}`);
  process.exitCode = EXIT_BAD_INPUT;
}
