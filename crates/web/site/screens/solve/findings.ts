/** The solutions that Solve knows of, and what it says of each search. */

import { measures } from "../../../generated/rules.js";
import {
  Game,
  type OptimizeResult,
  type SolveResult,
  type Square,
} from "../../../package/index.js";
import { tryPlay } from "../../board/view.js";
import { sentences, t, translated } from "../../language/text.js";
import { say, type Verdict } from "../../parts/controls.js";
import { counts, moveCount, pushCount, sentence } from "../../parts/text.js";
import { listed } from "../../state/library.js";
import { progressOf } from "../../state/progress.js";
import type { Level } from "../../state/route.js";
import { checksum } from "../../state/share.js";

export type Metric = "moves" | "pushes";

export type Source = "own" | "helped" | "link" | "file" | "solver";

export function nameOfSource(source: Source): string {
  return {
    own: t("Your solution"),
    helped: t("Your solution, with help"),
    link: t("This link's solution"),
    file: t("The level's own solution"),
    solver: t("The solver's solution"),
  }[source];
}

/** A solution, and whose it is. */
export interface Known {
  moves: string;
  source: Source;
  /** Its title in a file. */
  name?: string;
}

/** What a search ended with. */
export interface Findings {
  verdict: Verdict;
  solution: string | null;
  culprits?: Square[] | null;
  nodes?: number;
  seconds?: number;
}

/** Those of some moves from a link or a file that solve the level. */
export function solving(board: string, given: Known[]): Known[] {
  const game = new Game(board);
  const sound = given.flatMap((one) => {
    game.restart();
    const solves = tryPlay(game, one.moves) && game.solved && game.pushes > 0;
    return solves ? { ...one, moves: game.moves } : [];
  });
  game.rules.free();
  return sound;
}

/** The solutions that came with a level. */
export function filedOf(level: Level): Known[] {
  const { solution, solutions = [] } = listed(level) ?? {};
  const all = solutions.length > 0 || !solution ? solutions : [{ moves: solution, name: "" }];
  return solving(
    level.board,
    all.map(({ moves, name }) => ({ moves, name, source: "file" })),
  );
}

/** The player's solutions, those that were given, and the solver's. */
export function knownOf(board: string, given: Known[]): Known[] {
  const { solutions, found } = progressOf(board);
  const own = solutions.map(({ moves, assisted }): Known => ({
    moves,
    source: assisted ? "helped" : "own",
  }));
  return [...own, ...given, ...found.map((moves): Known => ({ moves, source: "solver" }))];
}

/** Less than 0 if `a` is the shorter. Ties go by the six measures, in their order. */
export function compare(a: string, b: string, metric: Metric): number {
  const [ours, theirs] = [measures(a), measures(b)];
  const differences = [...ours].map((count, index) => count - theirs[index]!);
  return [differences[metric === "moves" ? 0 : 1], ...differences].find(Boolean) ?? 0;
}

/** What names a solution in an address. */
export function idOf({ moves }: Known): string {
  return checksum(new TextEncoder().encode(moves));
}

/** The first of the shortest. */
export function bestOf(known: Known[], metric: Metric): Known | undefined {
  return known.toSorted((a, b) => compare(a.moves, b.moves, metric))[0];
}

/** Such as "It takes at least 52 moves.", or nothing. */
export function bound(least: number | null | undefined, metric: Metric | undefined): string {
  if (!least || !metric) return "";
  return t("It takes at least {length}.", {
    length: (metric === "moves" ? moveCount : pushCount)(least),
  });
}

/** What a result's `optimal` has proved. */
function proof(optimal: string): string {
  return optimal.startsWith("moves")
    ? t("No solution has fewer moves.")
    : t("No solution has fewer pushes.");
}

export function ofSolve(
  result: SolveResult,
  metric: Metric | undefined,
  startsSolved: boolean,
): Findings {
  const { status, message, optimal, solution, lower_bound } = result;
  let verdict: Verdict;
  if (status === "solved") {
    verdict = say("good", () =>
      sentences(t("Solved."), optimal ? proof(optimal) : t("It may not be the shortest way.")),
    );
  } else if (solution) {
    verdict = say("info", () =>
      sentences(
        t("Solved, but not proved best: {cause}.", { cause: translated(message!) }),
        bound(lower_bound, metric),
      ),
    );
  } else {
    verdict = say("bad", () => unsolved(result, startsSolved));
  }
  return { ...result, verdict };
}

/** Why a search gave no solution. Edit says the same. */
export function unsolved({ status, message }: SolveResult, startsSolved: boolean): string {
  if (status !== "unsolvable") return sentences(t("No answer."), sentence(message));
  if (!startsSolved) return sentences(t("Unsolvable."), sentence(message));
  return t("It starts solved, so it needs a push, and no solution has one.");
}

export function solverFailure({ message }: Error): string {
  return t("The solver failed: {cause}.", { cause: translated(message) });
}

export function ofOptimize(result: OptimizeResult): Findings {
  const { status, message, optimal, moves, pushes, moves_before, pushes_before } = result;
  if (status !== "solved") return { ...result, verdict: say("bad", () => sentence(message)) };
  const isSame = moves === moves_before && pushes === pushes_before;
  const change = () =>
    isSame
      ? t("Nothing shorter was found.")
      : t("Shortened from {length}.", { length: counts(moves_before!, pushes_before!) });
  return { ...result, verdict: say("good", () => sentences(change(), optimal && proof(optimal))) };
}
