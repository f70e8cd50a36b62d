/** My levels: whatever is drawn in the editor, level or not. */

import { level_fault, plain_board } from "../../generated/rules.js";
import type { Level } from "./route.js";
import { Store } from "./store.js";

/** The id of their collection. */
export const MINE = "mine";

export interface Design {
  id: string;
  /** The text as it was drawn or typed, margins and all. */
  board: string;
  title: string;
  author: string;
  /** Whether the board and the author are still those of somebody else's level. */
  borrowed?: boolean;
  removed?: boolean;
  /** What Undo leads back to after a reload, oldest first. */
  past?: Design[];
}

export const designs = new Store<Design>("design", (design) =>
  [design, ...(design.past ?? [])]
    .flatMap(({ id, board, title, author }) => [id, board, title, author])
    .every((text) => typeof text === "string"),
);

/** A design that is not stored yet. Its id sorts after those of older ones. */
export function newDesign({ board, title, author = "" }: Level): Design {
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  return { id, board, title, author };
}

/** A design as the other screens see it. */
export function levelOf({ id, board, title, author }: Design): Level {
  return { id, from: MINE, title, author, board: level_fault(board) ? board : plain_board(board)! };
}

/** Takes a design off the list, or puts it back. */
export function markDesign(id: string, removed: boolean): void {
  const design = designs.get(id);
  if (design) designs.change(id, () => ({ ...design, removed }));
}
