// What the build wrote, and levels for the tests.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
export const PACKAGE = pathToFileURL(join(TARGET, "npm/index.js")).href;
export const pushpeg = await import(PACKAGE);

export async function boards(name) {
  const { levels } = await pushpeg.read(readFileSync(join(ROOT, `levels/${name}.xsb`)));
  return levels.map(({ board }) => board);
}

export const CORRIDOR = "#######\n#@ $ .#\n#######";
/** The fewest moves are the 8 of `rRRlldRR`, and the fewest pushes its 4. `rRRR` is a dead end. */
export const YARD = "########\n#      #\n#@ $ . #\n#  $ . #\n########";
export const CORNERED = "######\n#$ @.#\n######";
/** Its fewest moves, 61 with 16 pushes, are not its fewest pushes, 12 in 63 moves. */
export const TWO_WAYS = {
  board: (await boards("puzzles"))[6],
  byMoves: "dLLLuullddRdrUUdlluururrdrDrdLLruulLdDlddrUdrUlUlluuRurrdrddL",
  byPushes: "dLLLuullddRdrUUdlluururrdrDrdLLruululldlddrddrrUlUlluururrdrddL",
};
/** Solved in a moment, but no search proves its fewest moves. */
export const WAREHOUSE = (await boards("goal-rooms")).at(-1);

export async function solves(board, moves) {
  const game = await pushpeg.Game.start(board);
  return game.play(moves) && game.solved;
}
