/** The solutions that Solve knows of, and what it says of each search. */

import type { OptimizeResult, SolveResult, Square } from "../../../package/index.js";
import type { Verdict } from "../../parts/controls.js";
import { count, pushesIn, sentence } from "../../parts/text.js";
import { progressOf } from "../../state/progress.js";

export type Metric = "moves" | "pushes";

/** A solution, and whose it is. */
export interface Known {
  moves: string;
  source: string;
}

/** What a search ended with. */
export interface Findings {
  verdict: Verdict;
  solution: string | null;
  culprits?: Square[] | null;
  nodes?: number;
  seconds?: number;
}

/** The player's solutions, those that were given, and the solver's. */
export function knownOf(board: string, given: Known[]): Known[] {
  const { solutions, found } = progressOf(board);
  const own = solutions.map(({ moves, assisted }) => ({
    moves,
    source: assisted ? "Your solution, with help" : "Your solution",
  }));
  return [...own, ...given, ...found.map((moves) => ({ moves, source: "The solver's solution" }))];
}

/** Less than 0 if `a` is the shorter. The other measure breaks a tie. */
export function compare(a: string, b: string, metric: Metric): number {
  const [moves, pushes] = [a.length - b.length, pushesIn(a) - pushesIn(b)];
  return metric === "moves" ? moves || pushes : pushes || moves;
}

/** The first of the shortest. */
export function bestOf(known: Known[], metric: Metric): Known | undefined {
  return known.toSorted((a, b) => compare(a.moves, b.moves, metric))[0];
}

/** Such as "It takes at least 52 moves.", or nothing. */
export function bound(least: number | null | undefined, metric: Metric | undefined): string {
  if (!least || !metric) return "";
  return ` It takes at least ${count(least, metric === "moves" ? "move" : "push", metric)}.`;
}

export function ofSolve(
  result: SolveResult,
  metric: Metric | undefined,
  startsSolved: boolean,
): Findings {
  const { status, message, optimal, solution, lower_bound } = result;
  let verdict: Verdict;
  if (status === "solved") {
    const proof = optimal ? `No solution has fewer ${optimal}.` : "It may not be the shortest way.";
    verdict = { tone: "good", text: `Solved. ${proof}` };
  } else if (solution) {
    const text = `Solved, but not proved best: ${message}.${bound(lower_bound, metric)}`;
    verdict = { tone: "info", text };
  } else {
    verdict = { tone: "bad", text: unsolved(result, startsSolved) };
  }
  return { ...result, verdict };
}

/** Why a search gave no solution. Edit says the same. */
export function unsolved({ status, message }: SolveResult, startsSolved: boolean): string {
  if (status !== "unsolvable") return `No answer. ${sentence(message)}`;
  if (!startsSolved) return `Unsolvable. ${sentence(message)}`;
  return "It starts solved, so it needs a push, and no solution has one.";
}

export function ofOptimize(result: OptimizeResult): Findings {
  const { status, message, optimal, moves, pushes, moves_before, pushes_before } = result;
  if (status !== "solved") return { ...result, verdict: { tone: "bad", text: sentence(message) } };
  const before = `${count(moves_before!, "move")}, ${count(pushes_before!, "push", "pushes")}`;
  const isSame = moves === moves_before && pushes === pushes_before;
  const change = isSame ? "Nothing shorter was found." : `Shortened from ${before}.`;
  const proof = optimal ? ` No solution has fewer ${optimal.split("-")[0]}.` : "";
  return { ...result, verdict: { tone: "good", text: change + proof } };
}
