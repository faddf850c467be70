// ---- The game ----

const TRAIL_FRAMES = 90;
const MESSAGE_S = 3;

/** Starts again on death, and notes each frame for the trail and the read-out. */
class Player extends Actor {
  trail = [];
  readout = "";
  finishedOn = -Infinity;
  message = "";
  #startedOn = 0;
  #flight = null;

  step(buttons, stick) {
    const { y } = this;
    const events = super.step(buttons, stick);
    const middle = { x: this.x + this.width / 2, y: this.y + this.height / 2 };
    this.trail = [...this.trail.slice(-TRAIL_FRAMES), middle];
    if (events & EventKind.JUMPED) this.#flight = { from: y, height: 0, frames: 0 };
    if (this.#flight) this.#measureFlight();
    if (events & EventKind.DIED) {
      this.restart();
    } else if (events & EventKind.FINISHED) {
      this.message = `Finished in ${((this.frame - this.#startedOn) / FPS).toFixed(2)} s`;
      this.finishedOn = this.frame;
      this.restart();
    }
    return events;
  }

  restart() {
    this.respawn();
    this.#startedOn = this.frame;
    this.#flight = null;
  }

  #measureFlight() {
    const flight = this.#flight;
    flight.frames += 1;
    flight.height = Math.max(flight.height, flight.from - this.y);
    this.readout = `${Number(flight.height.toFixed(2))} px high, ${flight.frames} frames in the air`;
    if (this.onGround) this.#flight = null;
  }
}

const player = (globalThis.player = new Player()); // global, to look at in the console
const view = new View();
const controls = new Controls(() => play(0));
let drawnAt = null;

function play(seconds) {
  const { buttons, stick } = controls.read();
  player.update(seconds, buttons, stick);
}

function show(id, text) {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
}

function draw(milliseconds) {
  const seconds = Math.max(milliseconds - (drawnAt ?? milliseconds), 0) / 1000;
  drawnAt = milliseconds;
  play(seconds);
  view.draw(player, player.trail.slice(0, -1), seconds);
  show("readout", player.readout);
  show("message", player.frame < player.finishedOn + MESSAGE_S * FPS ? player.message : "");
  requestAnimationFrame(draw);
}

document.getElementById("restart").onclick = (event) => {
  player.restart();
  event.target.blur();
};
addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() === "r" && !event.ctrlKey && !event.metaKey) player.restart();
});
requestAnimationFrame(draw);
