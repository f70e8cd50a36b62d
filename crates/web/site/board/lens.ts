/** Showing a board turned, mirrored or with coordinates. The game itself never turns. */

import type { Direction, Square } from "../../package/index.js";
import { type Mark, squareOf, STEPS, type View } from "./view.js";

/** Left and right are swapped first, and then come the quarter turns clockwise. */
export interface Orientation {
  mirror: boolean;
  turns: number;
}

export const UPRIGHT: Orientation = { mirror: false, turns: 0 };

const CLOCKWISE: Direction[] = ["l", "u", "r", "d"];

export function turned({ mirror, turns }: Orientation): Orientation {
  return { mirror, turns: (turns + 1) % 4 };
}

/** Swaps left and right as they are on the screen. */
export function mirrored({ mirror, turns }: Orientation): Orientation {
  return { mirror: !mirror, turns: (4 - turns) % 4 };
}

function onScreen(direction: Direction, { mirror, turns }: Orientation): Direction {
  const index = CLOCKWISE.indexOf(direction);
  return CLOCKWISE[((mirror ? 6 - index : index) + turns) % 4]!;
}

/** The direction on the board that a key or a swipe means. */
export function onBoard(direction: Direction, orientation: Orientation): Direction {
  return CLOCKWISE.find((other) => onScreen(other, orientation) === direction)!;
}

/** Takes what is on a board of one size to the screen, and squares back again. */
export class Lens {
  readonly #width: number;
  readonly #height: number;
  readonly #margin: number;

  /** Rulers take a row above the board and a column to its left. */
  constructor(
    { width, height }: View,
    private readonly orientation: Orientation,
    hasRulers: boolean,
  ) {
    [this.#width, this.#height, this.#margin] = [width, height, Number(hasRulers)];
  }

  /** Whether the board's rows run down the screen. */
  get isSideways(): boolean {
    return this.orientation.turns % 2 === 1;
  }

  /** The board's square at a square of the screen. Either may be off the board. */
  squareAt(shown: Square): Square {
    let [row, column] = [shown[0] - this.#margin, shown[1] - this.#margin];
    for (let turn = this.orientation.turns; turn > 0; turn--) {
      [row, column] = [this.#rowsBefore(turn) - 1 - column, row];
    }
    return [row, this.orientation.mirror ? this.#width - 1 - column : column];
  }

  view(view: View): View {
    const sides = [view.width + this.#margin, view.height + this.#margin];
    const [width, height] = (this.isSideways ? sides.reverse() : sides) as [number, number];
    const cells = new Uint8Array(width * height);
    view.cells.forEach((cell, index) => {
      const [row, column] = this.#show(squareOf(view, index));
      cells[row * width + column] = cell;
    });
    return { width, height, cells, facing: view.facing && onScreen(view.facing, this.orientation) };
  }

  mark({ square, kind, to }: Mark): Mark {
    const shown = kind in STEPS ? onScreen(kind as Direction, this.orientation) : kind;
    return { square: this.#show(square), kind: shown, to: to && this.#show(to) };
  }

  #show([row, column]: Square): Square {
    if (this.orientation.mirror) column = this.#width - 1 - column;
    for (let turn = 1; turn <= this.orientation.turns; turn++) {
      [row, column] = [column, this.#rowsBefore(turn) - 1 - row];
    }
    return [row + this.#margin, column + this.#margin];
  }

  #rowsBefore(turn: number): number {
    return turn % 2 === 1 ? this.#height : this.#width;
  }
}
