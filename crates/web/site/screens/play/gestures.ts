/** What a finger or the mouse means: swipe to step, tap to walk, drag a box or tap it and its place. */

import { signal } from "@preact/signals";

import { Cell, type Square } from "../../../package/index.js";
import type { Touch } from "../../board/board.js";
import { cellAt, isSame, type Mark, marks, type View } from "../../board/view.js";
import type { Session } from "./session.js";

/** A touch that moves this many CSS pixels is a swipe. */
const SWIPE = 24;

interface Held {
  /** The position in which the box was taken. Any move lets go of it. */
  view: View;
  box: Square;
  targets: Square[];
  over?: Square;
}

export class Gestures {
  readonly #held = signal<Held | undefined>(undefined);
  #start?: Touch;
  #wasHeld = false;

  constructor(private readonly session: Session) {}

  get #holding(): Held | undefined {
    return this.#held.value?.view === this.session.view.value ? this.#held.value : undefined;
  }

  get marks(): Mark[] {
    const held = this.#holding;
    if (!held) return [];
    const over = held.targets.filter((target) => isSame(target, held.over));
    return [...marks("target", held.targets), ...marks("held", [held.box, ...over])];
  }

  handle = (touch: Touch): void => {
    const held = this.#holding;
    if (touch.phase === "down") this.#press(touch);
    else if (touch.phase === "up") this.#release(touch);
    else if (touch.phase === "cancel") this.#held.value = undefined;
    else if (held) this.#held.value = { ...held, over: touch.square };
  };

  #press(touch: Touch): void {
    const { session } = this;
    session.settle();
    this.#start = touch;
    this.#wasHeld = isSame(this.#holding?.box, touch.square);
    const view = session.view.value;
    if (cellAt(view, touch.square) & Cell.Box && !session.isWon) {
      const targets = session.game.dragTargets(touch.square);
      this.#held.value = { view, box: touch.square, targets };
    }
  }

  #release({ square, x, y }: Touch): void {
    const { session } = this;
    const [start, held] = [this.#start, this.#holding];
    if (!start) return;
    const [across, down] = [x - start.x, y - start.y];
    const tookBox = isSame(held?.box, start.square);
    // A tap on a box keeps hold of it, and a second lets go.
    if (tookBox && isSame(square, start.square) && !this.#wasHeld) return;
    this.#held.value = undefined;

    if (!tookBox && Math.hypot(across, down) >= SWIPE) {
      const isSideways = Math.abs(across) > Math.abs(down);
      session.act(isSideways ? (across < 0 ? "l" : "r") : down < 0 ? "u" : "d");
    } else if (cellAt(session.view.value, square) & Cell.Floor && !isSame(held?.box, square)) {
      const way = held ? session.game.dragBox(held.box, square) : session.game.walkTo(square);
      const text = held ? "That box cannot be pushed there." : "There is no way to walk there.";
      if (way === null) session.message.value = { tone: "info", text };
      else session.act(way);
    }
  }
}
