/** What a finger or the mouse means: swipe to step, tap to walk, drag a box or tap it and its place. */

import { signal } from "@preact/signals";

import { Cell, type Direction, type Square } from "../../../package/index.js";
import { onBoard } from "../../board/lens.js";
import { distance, type Touch, type TouchHandler } from "../../board/pointers.js";
import { cellAt, isSame, type Mark, marks, type View } from "../../board/view.js";
import { t } from "../../language/text.js";
import { say } from "../../parts/controls.js";
import { orientationOf } from "../../state/settings.js";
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
    return this.#held.value?.view === this.session.shown.view.value ? this.#held.value : undefined;
  }

  get marks(): Mark[] {
    const held = this.#holding;
    if (!held) return [];
    const over = held.targets.filter((target) => isSame(target, held.over));
    return [...marks("target", held.targets), ...marks("held", [held.box, ...over])];
  }

  /** Steps in a direction as it is on the screen. */
  steer(direction: Direction): void {
    this.session.shown.step(onBoard(direction, orientationOf(this.session.level.board)));
  }

  handle: TouchHandler = (touch) => {
    if (touch.phase === "down") {
      this.session.shown.settle();
      this.#start = touch;
      this.#wasHeld = isSame(this.#holding?.box, touch.square);
    }
    const start = this.#start;
    if (!start) return;
    if (touch.phase === "up") return this.#release(start, touch);
    if (touch.phase === "cancel") this.#held.value = undefined;
    else if (this.#isDrag(start, touch)) this.#hold(start.square, touch.square);
    else if (touch.grips && distance(start, touch) >= SWIPE) return "pan";
  };

  #isOnBox({ square }: Touch): boolean {
    return (
      (cellAt(this.session.shown.view.value, square) & Cell.Box) !== 0 && !this.session.shown.isWon
    );
  }

  /** A swipe may start anywhere, so a finger drags only a box that it has gripped or tapped. */
  #isDrag(start: Touch, touch: Touch): boolean {
    return this.#isOnBox(start) && (touch.grips || this.#wasHeld);
  }

  #hold(box: Square, over?: Square): void {
    const { game, view } = this.session.shown;
    const held = this.#holding;
    const targets = held && isSame(held.box, box) ? held.targets : game.dragTargets(box);
    this.#held.value = { view: view.value, box, targets, over };
  }

  #release(start: Touch, touch: Touch): void {
    const { shown } = this.session;
    const isDrag = this.#isDrag(start, touch);
    const isSwipe = !isDrag && distance(start, touch) >= SWIPE;
    const square = isDrag ? touch.square : start.square;
    // A tap on a box takes hold of it, and a second lets go.
    const isTapOnBox = !isSwipe && this.#isOnBox(start) && isSame(square, start.square);
    if (isTapOnBox && !this.#wasHeld) return this.#hold(square);
    const box = isDrag ? start.square : this.#holding?.box;
    this.#held.value = undefined;

    if (isSwipe) {
      const [across, down] = [touch.x - start.x, touch.y - start.y];
      const isSideways = Math.abs(across) > Math.abs(down);
      this.steer(isSideways ? (across < 0 ? "l" : "r") : down < 0 ? "u" : "d");
    } else if (cellAt(shown.view.value, square) & Cell.Floor && !isSame(box, square)) {
      const way = box ? shown.game.dragBox(box, square) : shown.game.walkTo(square);
      const isPull = this.session.isBackward.value;
      const why = () => {
        if (!box) return t("There is no way to walk there.");
        return isPull
          ? t("That box cannot be pulled there.")
          : t("That box cannot be pushed there.");
      };
      if (way === null) shown.message.value = say("info", why);
      else shown.act(way);
    }
  }
}
