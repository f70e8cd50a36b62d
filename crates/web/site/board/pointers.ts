/** Shares fingers and the mouse between the camera and the screen that shows the board. */

import type { Square } from "../../package/index.js";
import type { Camera, Point } from "./camera.js";

/** A finger or the mouse, with its place in CSS pixels. The square may be off the board. */
export interface Touch extends Point {
  phase: "down" | "move" | "up" | "cancel";
  square: Square;
  /** Whether it has hold of what it went down on. A finger that has not is tapping or swiping. */
  grips: boolean;
}

/** Answers `pan` to leave the rest of a touch to the board, if some of that is out of sight. */
export type TouchHandler = (touch: Touch) => "pan" | void;

/** A finger grips once it has rested this long, or has been down for longer than any swipe. */
const REST_MS = 200;
const SWIPE_MS = 500;
/** A finger at rest still moves by some pixels. */
const TREMBLE = 8;

/** The one pointer that the screen is told of. */
interface Stroke {
  start: Point;
  /** When it went down, and when it left that place. */
  began: number;
  left?: number;
  isMouse: boolean;
  isTold: boolean;
}

export class Pointers {
  onTouch?: TouchHandler;
  readonly #places = new Map<number, Point>();
  /** While there is none, whatever is down moves the camera. */
  #stroke?: Stroke;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly camera: Camera,
    private readonly onMoved: () => void,
  ) {}

  get areDown(): boolean {
    return this.#places.size > 0;
  }

  down = (event: PointerEvent): void => {
    if (event.button > 1) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const start = placeOf(event);
    this.#places.set(event.pointerId, start);
    if (this.#places.size > 1 || event.button === 1 || !this.onTouch) return this.#cancel();
    const isMouse = event.pointerType === "mouse";
    this.#stroke = { start, began: event.timeStamp, isMouse, isTold: false };
    // A finger may be the first of two, and a pinch must not draw or take a box.
    if (isMouse) this.#begin(true);
    else this.#timer = setTimeout(() => this.#begin(true), REST_MS);
  };

  move = (event: PointerEvent): void => {
    const [stroke, to] = [this.#stroke, placeOf(event)];
    let from = this.#places.get(event.pointerId);
    if (!from) return;
    this.#places.set(event.pointerId, to);
    if (stroke) {
      if (!stroke.isMouse && !stroke.left && distance(stroke.start, to) < TREMBLE) return;
      stroke.left ??= event.timeStamp;
      if (this.#tell("move", event, stroke) !== "pan" || !this.camera.isCropped) return;
      this.#cancel();
      from = stroke.start;
    }
    const other = [...this.#places.values()].find((place) => place !== to);
    if (other) {
      const factor = Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1);
      this.camera.move(between(from, other), between(to, other), factor);
    } else {
      this.camera.move(from, to);
    }
    this.onMoved();
  };

  up = (event: PointerEvent): void => {
    if (!this.#places.delete(event.pointerId)) return;
    if (event.type === "pointercancel") this.#cancel();
    else if (this.#stroke) this.#tell("up", event, this.#stroke);
    this.#stroke = undefined;
  };

  #begin(grips: boolean): void {
    clearTimeout(this.#timer);
    const stroke = this.#stroke;
    if (!stroke || stroke.isTold) return;
    stroke.isTold = true;
    this.#send("down", stroke.start, grips);
  }

  #tell(phase: Touch["phase"], event: PointerEvent, { start, began, left, isMouse }: Stroke) {
    // The events' own times hold however late a busy page hears of them.
    const now = event.timeStamp;
    const grips = isMouse || (left ?? now) - began >= REST_MS || now - began >= SWIPE_MS;
    this.#begin(grips);
    return this.#send(phase, left ? placeOf(event) : start, grips);
  }

  #cancel(): void {
    clearTimeout(this.#timer);
    if (this.#stroke?.isTold) this.#send("cancel", this.#stroke.start, false);
    this.#stroke = undefined;
  }

  #send(phase: Touch["phase"], point: Point, grips: boolean) {
    return this.onTouch?.({ phase, square: this.camera.squareAt(point), grips, ...point });
  }
}

export function placeOf({ offsetX: x, offsetY: y }: MouseEvent): Point {
  return { x, y };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function between(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
