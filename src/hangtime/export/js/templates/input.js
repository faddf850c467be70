// ---- Keyboard, gamepad and touch ----

const KEYS = {
  ArrowLeft: Button.LEFT, KeyA: Button.LEFT,
  ArrowRight: Button.RIGHT, KeyD: Button.RIGHT,
  ArrowUp: Button.UP, KeyW: Button.UP,
  ArrowDown: Button.DOWN, KeyS: Button.DOWN,
  Space: Button.JUMP, KeyZ: Button.JUMP,
  ShiftLeft: Button.RUN, ShiftRight: Button.RUN,
  KeyX: Button.DASH,
};
// By their places in the standard gamepad mapping.
const PAD_BUTTONS = {
  0: Button.JUMP, 1: Button.DASH, 2: Button.RUN, 5: Button.DASH, 7: Button.RUN,
  12: Button.UP, 13: Button.DOWN, 14: Button.LEFT, 15: Button.RIGHT,
};
const DEAD_ZONE = 0.2; // of a stick's travel
const AIM_ZONE = 0.5; // of a stick's or a thumb's travel, past which it means up or down

class Controls {
  #held = new Map(); // buttons, by the key or finger that holds them
  #onChange;

  /** `onChange` hears of every press and release at once, so that none falls between draws. */
  constructor(onChange) {
    this.#onChange = onChange;
    addEventListener("keydown", (event) => this.#key(event, true));
    addEventListener("keyup", (event) => this.#key(event, false));
    addEventListener("blur", () => this.#held.clear());
    addEventListener("pointerdown", (event) => this.#showTouchPad(event.pointerType === "touch"));
    this.#showTouchPad(matchMedia("(pointer: coarse)").matches);
    for (const control of document.querySelectorAll("#touch > div")) this.#watch(control);
  }

  read() {
    let buttons = [...this.#held.values()].reduce((all, each) => all | each, 0);
    let stick = 0;
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (!pad) continue;
      const [across = 0, down = 0] = pad.axes;
      buttons |= aim(down);
      for (const [place, button] of Object.entries(PAD_BUTTONS)) {
        if (pad.buttons[place]?.pressed) buttons |= button;
      }
      stick ||= (Math.sign(across) * Math.max(Math.abs(across) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
    }
    return { buttons, stick };
  }

  #hold(holder, buttons) {
    if (buttons) this.#held.set(holder, buttons);
    else this.#held.delete(holder);
    this.#onChange();
  }

  #key(event, isDown) {
    // Z and X go by their letters, which the page shows; the rest go by where the key is.
    const button = KEYS[/^[zx]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code];
    if (isDown && (!button || event.ctrlKey || event.metaKey || event.altKey)) return;
    event.preventDefault();
    this.#hold(event.code, isDown ? button : 0);
  }

  #showTouchPad(isTouched) {
    if (isTouched) document.body.classList.add("touched");
  }

  #watch(control) {
    const follow = (event) => {
      const isDown = event.buttons > 0 && event.type !== "pointercancel";
      control.classList.toggle("down", isDown);
      const buttons = Button[control.dataset.button] ?? directionOf(event, control);
      this.#hold(event.pointerId, isDown ? buttons : 0);
    };
    control.onpointerdown = (event) => {
      control.setPointerCapture(event.pointerId);
      follow(event);
    };
    control.onpointermove = control.onpointerup = control.onpointercancel = follow;
    control.oncontextmenu = (event) => event.preventDefault();
  }
}

function aim(down) {
  return down > AIM_ZONE ? Button.DOWN : down < -AIM_ZONE ? Button.UP : 0;
}

/** Where a thumb is on the cross. */
function directionOf(event, cross) {
  const { left, top, width, height } = cross.getBoundingClientRect();
  const across = (2 * (event.clientX - left)) / width - 1;
  const down = (2 * (event.clientY - top)) / height - 1;
  return aim(down) | (across > DEAD_ZONE ? Button.RIGHT : across < -DEAD_ZONE ? Button.LEFT : 0);
}
