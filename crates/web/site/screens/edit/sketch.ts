/** A board being drawn. Unlike a level, it may be in any state. */

import { plain_board } from "../../../generated/rules.js";
import { Cell, type Square } from "../../../package/index.js";
import { cellAt, type View } from "../../board/view.js";

export type Tool = "wall" | "floor" | "box" | "goal" | "worker";

export const LEAST_SIDE = 3;
export const MOST_SIDE = 256;

const SYMBOLS = new Map([
  [" ", 0],
  ["#", Cell.Wall],
  [".", Cell.Goal],
  ["$", Cell.Box],
  ["*", Cell.Box | Cell.Goal],
  ["@", Cell.Worker],
  ["+", Cell.Worker | Cell.Goal],
]);
const SYMBOL_OF = new Map([...SYMBOLS].map(([symbol, cell]) => [cell, symbol]));
const FLAGS = { wall: Cell.Wall, floor: 0, box: Cell.Box, goal: Cell.Goal, worker: Cell.Worker };

/** Every square of a sketch shows as floor, so that there is a grid to draw on. */
function sketch(width: number, height: number, content: (square: Square) => number): View {
  const cell = (_: unknown, index: number) =>
    content([Math.floor(index / width), index % width]) | Cell.Floor;
  return { width, height, cells: Uint8Array.from({ length: width * height }, cell) };
}

function side(length: number): number {
  return Math.min(Math.max(length || 0, LEAST_SIDE), MOST_SIDE);
}

/** Whether each character of the text is one square, as it is not with run lengths or row numbers. */
export function isLiteral(text: string): boolean {
  return !/[\d|()]/.test(text);
}

/** Where the first row and column that hold something lie. The rules and the solver count from there. */
export function marginOf(text: string): Square {
  const indents = text.split("\n").map((row) => row.search(/[^\s_-]/));
  const filled = indents.filter((indent) => indent >= 0);
  if (!isLiteral(text) || filled.length === 0) return [0, 0];
  return [indents.indexOf(filled[0]!), filled.reduce((a, b) => Math.min(a, b))];
}

/** Whether the picture holds all of the text, so that drawing on it loses nothing. */
export function isDrawable(text: string): boolean {
  return plain_board(text) !== undefined || !/[^\s_-]/.test(text);
}

/** The squares as the rules read them, within the text's own margins, or else those that are XSB. */
export function fromText(text: string): View {
  const plain = plain_board(text);
  const [top, left] = plain === undefined ? [0, 0] : marginOf(text);
  const rows = (plain ?? text).split("\n", MOST_SIDE);
  const extent = isLiteral(text) ? text.split("\n", MOST_SIDE) : rows;
  const width = side(Math.max(...extent.map((row) => row.length)));
  const content = ([row, column]: Square) =>
    SYMBOLS.get(rows[row - top]?.[column - left] ?? " ") ?? 0;
  return sketch(width, side(extent.length), content);
}

export function toText({ width, height, cells }: View): string {
  const symbols = [...cells].map((cell) => SYMBOL_OF.get(cell & ~Cell.Floor));
  const row = (_: unknown, y: number) => symbols.slice(y * width, (y + 1) * width).join("");
  return Array.from({ length: height }, row).join("\n");
}

export const EMPTY_ROOM = ["#########", ...Array<string>(6).fill("#       #"), "#########"].join(
  "\n",
);

export function resized(view: View, width: number, height: number): View {
  return sketch(side(width), side(height), (square) => cellAt(view, square));
}

/** Whether a stroke that starts on `square` would take the tool's thing away, and not put it down. */
export function erases(view: View, tool: Tool, square: Square): boolean {
  return tool !== "worker" && (cellAt(view, square) & FLAGS[tool]) !== 0;
}

export function painted(view: View, tool: Tool, [row, column]: Square, erasing: boolean): View {
  const flag = FLAGS[tool];
  // A goal can lie under a box or the worker. Nothing else shares a square.
  const kept = { wall: 0, floor: 0, box: Cell.Goal, worker: Cell.Goal, goal: ~Cell.Wall }[tool];
  if (!cellAt(view, [row, column])) return view;
  return sketch(view.width, view.height, (square) => {
    const cell = cellAt(view, square);
    if (square[0] === row && square[1] === column)
      return erasing ? cell & ~flag : (cell & kept) | flag;
    return tool === "worker" ? cell & ~flag : cell;
  });
}
