/** A board being drawn. Unlike a level, it may be in any state. */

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

/** The squares of plain XSB. The verdict on the text itself is the reader's to give. */
export function fromText(text: string): View {
  const rows = text.split("\n", MOST_SIDE);
  const width = side(Math.max(...rows.map((row) => row.length)));
  const content = ([row, column]: Square) => SYMBOLS.get(rows[row]?.[column] ?? " ") ?? 0;
  return sketch(width, side(rows.length), content);
}

export function toText({ width, height, cells }: View): string {
  const symbols = [...cells].map((cell) => SYMBOL_OF.get(cell & ~Cell.Floor));
  const row = (_: unknown, y: number) => symbols.slice(y * width, (y + 1) * width).join("");
  return Array.from({ length: height }, row).join("\n");
}

export function emptyRoom(width: number, height: number): View {
  const isEdge = ([row, column]: Square) => row % (height - 1) === 0 || column % (width - 1) === 0;
  return sketch(width, height, (square) => (isEdge(square) ? Cell.Wall : 0));
}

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
