// The keyboard, gamepads and the touch screen, as one input.

import type { Button, Input, Standing, Vec2 } from "../src/index.js";
import { element } from "./page.js";

const KEYS: Record<string, Button> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  KeyA: "left",
  KeyD: "right",
  KeyW: "up",
  KeyS: "down",
  KeyZ: "jump",
  Space: "jump",
  KeyX: "fire",
  KeyC: "bomb",
  KeyV: "dash",
  ShiftLeft: "focus",
  ShiftRight: "focus",
};

/** By their numbers in the standard layout. */
const PAD_BUTTONS: Record<number, Button> = {
  0: "jump",
  1: "bomb",
  2: "fire",
  3: "dash",
  4: "focus",
  5: "focus",
  6: "focus",
  7: "fire",
  12: "up",
  13: "down",
  14: "left",
  15: "right",
};
const PAD_START = 9;
const DEAD_ZONE = 0.2;

/** What the player holds on any device. */
export class Controls {
  /** The button for each key or finger that is down. */
  readonly #held = new Map<string | number, Button>();
  /** What has been pressed since the last step, which counts even if it has been let go. */
  readonly #tapped = new Set<Button>();
  #touchStick: Vec2 = [0, 0];
  #wasStartHeld = false;

  /** `onPress` is called as any key or touch control goes down. */
  constructor(onPress: () => void) {
    const press = (source: string | number, button: Button): void => {
      this.#held.set(source, button);
      this.#tapped.add(button);
      onPress();
    };
    addEventListener("keydown", (event) => {
      const button = KEYS[event.code];
      const isForPage = event.target instanceof HTMLElement && event.target.closest("header, form") !== null;
      if (!button || isForPage || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!event.repeat) press(event.code, button);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    for (const pad of document.querySelectorAll<HTMLElement>("[data-button]")) {
      pad.addEventListener("pointerdown", (event) => press(event.pointerId, pad.dataset.button as Button));
      pad.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    addEventListener("pointerup", (event) => this.#held.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.#held.delete(event.pointerId));
    this.#followStick(onPress);
  }

  #followStick(onPress: () => void): void {
    const stick = element("#stick");
    const tilt = (x: number, y: number): void => {
      const length = Math.max(1, Math.hypot(x, y));
      this.#touchStick = [x / length, y / length];
      element("#knob").style.translate = this.#touchStick.map((share) => `${share * 75}%`).join(" ");
    };
    const follow = (event: PointerEvent): void => {
      if (!stick.hasPointerCapture(event.pointerId)) return;
      const { left, top, width } = stick.getBoundingClientRect();
      // It is fully tilted well before the finger leaves it.
      const reach = width / 3;
      tilt((event.clientX - left - width / 2) / reach, (event.clientY - top - width / 2) / reach);
    };
    stick.addEventListener("pointerdown", (event) => {
      stick.setPointerCapture(event.pointerId);
      follow(event);
      onPress();
    });
    stick.addEventListener("pointermove", follow);
    stick.addEventListener("lostpointercapture", () => tilt(0, 0));
  }

  /** Shows only the touch buttons that this level has a use for. */
  suit({ isPlatformer, bombs }: Standing): void {
    element("[data-button=jump]").hidden = !isPlatformer;
    element("[data-button=dash]").hidden = !isPlatformer;
    element("[data-button=focus]").hidden = isPlatformer;
    element("[data-button=bomb]").hidden = bombs === null;
  }

  /** Whether a gamepad's Start has gone down since the last call. */
  wasStartPressed(): boolean {
    const isHeld = gamepads().some((pad) => pad.buttons[PAD_START]?.pressed);
    const isNew = isHeld && !this.#wasStartHeld;
    this.#wasStartHeld = isHeld;
    return isNew;
  }

  /** Returns the input for the next step. */
  read(isPlatformer: boolean): Input {
    const input: Input = {};
    for (const button of [...this.#held.values(), ...this.#tapped]) {
      input[button] = true;
    }
    this.#tapped.clear();
    const sticks = [this.#touchStick];
    for (const pad of gamepads()) {
      for (const [index, { pressed }] of pad.buttons.entries()) {
        const button = PAD_BUTTONS[index];
        if (button && pressed) input[button] = true;
      }
      sticks.push([pad.axes[0] ?? 0, pad.axes[1] ?? 0]);
    }
    input.stick = sticks.find((stick) => Math.hypot(...stick) > DEAD_ZONE);
    // A ship cannot jump, and the usual key for its gun is Z.
    if (!isPlatformer && input.jump) input.fire = true;
    return input;
  }
}

/** A page may be denied them, as one in a frame is. */
function gamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return [];
  }
}
