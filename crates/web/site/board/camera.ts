/** Which part of a board is shown, and how large. Lengths are in CSS pixels. */

import type { Square } from "../../package/index.js";
import type { Frame } from "./paint.js";
import type { View } from "./view.js";

export interface Point {
  x: number;
  y: number;
}

const LARGEST_TILE = 76;
/** How many squares beyond a square that is followed are shown with it. */
const MARGIN = 3;
/** The height of the buttons that lie over the top of the room. */
const COVERED = 44;

export class Camera {
  #room: Point = { x: 0, y: 0 };
  #squares: Point = { x: 1, y: 1 };
  #leastTile = 1;
  /** The size of tile that the player has zoomed to. */
  #chosen?: number;
  /** The place on the board, in squares, that is in the middle of the room. */
  #middle: Point = { x: 0, y: 0 };
  /** The square last followed, unless the player has moved the view since. */
  #followed?: Square;

  /** Takes the room and the board as they are now. Tiles start no smaller than `leastTile`. */
  fit(room: Point, { width, height }: View, leastTile: number): void {
    if (this.#room.x === 0) this.#middle = { x: width / 2, y: height / 2 };
    this.#room = room;
    this.#squares = { x: width, y: height };
    this.#leastTile = leastTile;
    this.#centreOn(this.#middle);
  }

  /** The size of tile at which the whole board shows. */
  get fitting(): number {
    return Math.min(this.#room.x / this.#squares.x, this.#room.y / this.#squares.y, LARGEST_TILE);
  }

  get canZoomIn(): boolean {
    return this.#size < LARGEST_TILE;
  }

  /** Whether some of the board is out of sight. */
  get isCropped(): boolean {
    return this.#size > this.fitting;
  }

  get frame(): Frame {
    const edge = (axis: keyof Point) =>
      Math.round((this.#room[axis] / 2 - this.#middle[axis] * this.#tile) * devicePixelRatio);
    return { tile: Math.round(this.#tile * devicePixelRatio), left: edge("x"), top: edge("y") };
  }

  /** The square under a point of the room. It may be off the board. */
  squareAt(point: Point): Square {
    const { x, y } = this.#placeAt(point);
    return [Math.floor(y), Math.floor(x)];
  }

  /** Scales the board, and takes what was under one point of the room to another. */
  move(from: Point, to: Point, factor = 1): void {
    const held = this.#placeAt(from);
    this.#followed = undefined;
    const size = Math.min(this.#size * factor, LARGEST_TILE);
    // The whole board stays whole if the room then shrinks.
    if (factor !== 1) this.#chosen = size > this.fitting ? size : 0;
    const under = this.#placeAt(to);
    this.#centreOn(each((axis) => this.#middle[axis] + held[axis] - under[axis]));
  }

  /** Moves the view over the board. */
  pan(by: Point): void {
    this.move(by, { x: 0, y: 0 });
  }

  /** Scales the board round the middle of the room, and keeps to the square that it follows. */
  zoom(factor: number): void {
    const [middle, followed] = [each((axis) => this.#room[axis] / 2), this.#followed];
    this.move(middle, middle, factor);
    if (followed) this.follow(followed);
  }

  /** Moves only as far as is needed to have a square well in sight. */
  follow(square: Square): void {
    this.#followed = square;
    const place = { x: square[1] + 0.5, y: square[0] + 0.5 };
    const near = each((axis) => {
      const margin = Math.max(MARGIN, COVERED / this.#tile) + 0.5;
      const slack = Math.max(this.#room[axis] / this.#tile / 2 - margin, 0);
      return clamp(this.#middle[axis], place[axis] - slack, place[axis] + slack);
    });
    this.#centreOn(near);
  }

  get #size(): number {
    return Math.max(this.fitting, this.#chosen ?? this.#leastTile);
  }

  /** The size as it is drawn. Tiles of whole device pixels leave no seams. */
  get #tile(): number {
    return Math.max(1, Math.floor(this.#size * devicePixelRatio)) / devicePixelRatio;
  }

  #placeAt(point: Point): Point {
    return each((axis) => this.#middle[axis] + (point[axis] - this.#room[axis] / 2) / this.#tile);
  }

  /** An axis that fits is centred. A cropped board fills the room, or comes out from under the buttons. */
  #centreOn(place: Point): void {
    this.#middle = each((axis) => {
      const [half, squares] = [this.#room[axis] / this.#tile / 2, this.#squares[axis]];
      const covered = axis === "y" && this.isCropped ? COVERED / this.#tile : 0;
      const [least, most] = [half - covered, squares - half];
      return clamp(place[axis], Math.min(least, squares / 2), Math.max(most, squares / 2));
    });
  }
}

function each(along: (axis: keyof Point) => number): Point {
  return { x: along("x"), y: along("y") };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
