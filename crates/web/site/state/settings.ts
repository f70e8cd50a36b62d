/** How a player likes the screen. */

import { signal } from "@preact/signals";

import { type Orientation, UPRIGHT } from "../board/lens.js";
import { keyOf } from "./progress.js";
import { Shown, Store } from "./store.js";

/** Something that is off until it is asked for, and then stays on. */
class Switch {
  readonly #stored: Shown;
  readonly #isOn;

  constructor(name: string) {
    this.#stored = new Shown(name);
    this.#isOn = signal(this.#stored.value === "on");
  }

  get isOn(): boolean {
    return this.#isOn.value;
  }

  toggle = (): void => {
    this.#isOn.value = !this.#isOn.value;
    this.#stored.value = this.#isOn.value ? "on" : "";
  };
}

/** The tools behind More. */
export const moreTools = new Switch("more");
export const coordinates = new Switch("coordinates");

const orientations = new Store<Orientation>(
  "orientation",
  ({ mirror, turns }) => typeof mirror === "boolean" && [0, 1, 2, 3].includes(turns),
);

/** Each board has its own, since it is the board's shape that suits a screen or not. */
export function orientationOf(board: string): Orientation {
  return orientations.get(keyOf(board)) ?? UPRIGHT;
}

export function orient(board: string, next: (orientation: Orientation) => Orientation): void {
  orientations.change(keyOf(board), (stored = UPRIGHT) => next(stored));
}
