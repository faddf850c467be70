// Does what each line of a script says, and prints the whole body after it. See probes.py.

import { existsSync, readFileSync } from "node:fs";
import { Actor } from "./hangtime.mjs";

if (existsSync("replay_tiles.mjs")) await import("./replay_tiles.mjs");

const ONE = 65536;
let actor = new Actor();
const ACTIONS = {
  s: (buttons, stick) => actor.step(buttons, stick / ONE),
  p: (x, y) => actor.place(x / ONE, y / ONE),
  v: (vx, vy) => actor.setVelocity(vx / ONE, vy / ONE),
  r: (x, y) => actor.respawn({ x: x / ONE, y: y / ONE }),
  f: (frame) => (actor = new Actor({ frame })),
};

const bodies = readFileSync(0, "utf8").trim().split("\n").map((line) => {
  const [action, a, b] = line.split(" ");
  ACTIONS[action](Number(a), Number(b));
  return `${Object.values(actor.body).map(Number).join(" ")} \n`;
});
process.stdout.write(bodies.join(""));
