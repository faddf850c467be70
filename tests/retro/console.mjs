// node console.mjs ROM SCREEN < pads.json plays a ROM in jsnes, with one pad a frame.
// It prints sprite 0 and the demo's view after each frame, and saves the last picture as RGBX.
import { readFileSync, writeFileSync } from "node:fs";
import jsnes from "jsnes";

const [rom, screen] = process.argv.slice(2);
let picture;
const nes = new jsnes.NES({ onFrame: (pixels) => (picture = pixels), emulateSound: false });
nes.loadROM(readFileSync(rom, "latin1"));
nes.ppu.clipToTvSize = false;

const { pads, view } = JSON.parse(readFileSync(0, "utf8"));
const word = (address) => ((nes.cpu.mem[address] | (nes.cpu.mem[address + 1] << 8)) << 16) >> 16;
const frames = pads.map((held) => {
  for (let button = 0; button < 8; button++)
    nes[held & (1 << button) ? "buttonDown" : "buttonUp"](1, button);
  const shown = [word(view), word(view + 2)];
  nes.frame();
  return [nes.ppu.spriteMem[3], nes.ppu.spriteMem[0], ...shown];
});
writeFileSync(screen, new Uint8Array(Uint32Array.from(picture).buffer));
console.log(JSON.stringify(frames));
