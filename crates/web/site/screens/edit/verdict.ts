/** The live verdict on a board being drawn. */

import { useEffect, useState } from "preact/hooks";

import { level_fault, plain_board } from "../../../generated/rules.js";
import { analyze, solve, type Square } from "../../../package/index.js";
import { type Mark, marks } from "../../board/view.js";
import { sentences, spoken, t, translated } from "../../language/text.js";
import type { Verdict } from "../../parts/controls.js";
import { length, pushesIn } from "../../parts/text.js";
import { patiently } from "../../state/downloads.js";
import { memoryLimit } from "../../state/limits.js";
import { solverFailure, unsolved } from "../solve/findings.js";
import { isLiteral, marginOf } from "./sketch.js";

/** A search starts once the hand has paused for this long. */
const PAUSE_MS = 150;
const SOLVE_SECONDS = 20;
const ANALYZE_SECONDS = 4;

export interface Judgement extends Verdict {
  isLevel: boolean;
  marks: Mark[];
  /** The fewest moves and pushes and the difficulty, as far as they are known. */
  figures?: { moves: string | null; pushes: string | null; difficulty: string | null };
}

/** Judges in three steps, each slower than the last: is it a level, is it solvable, how hard is it? */
export function useVerdict(text: string, { isMeasured = true } = {}): Judgement {
  const [found, setFound] = useState<{ text: string; judgement: Judgement }>();
  const fault = level_fault(text);

  useEffect(() => {
    if (fault) return;
    const controller = new AbortController();
    const show = (judgement: Judgement) => setFound({ text, judgement });
    const { signal } = controller;
    const start = () =>
      patiently(() => judge(text, isMeasured, signal, show), signal).catch((error: Error) => {
        if (signal.aborted) return;
        show({
          isLevel: true,
          tone: "bad",
          text: solverFailure(error),
          marks: [],
        });
      });
    const timer = setTimeout(() => void start(), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [text, spoken.value]);

  if (fault) {
    const { message, square } = JSON.parse(fault) as { message: string; square: Square | null };
    const at = marks("fault", square && isLiteral(text) ? [square] : []);
    return {
      isLevel: false,
      tone: "bad",
      text: t("Not a level yet: {cause}.", { cause: translated(message) }),
      marks: at,
    };
  }
  if (found?.text === text) return found.judgement;
  return { isLevel: true, tone: "busy", text: t("Solving…"), marks: [] };
}

async function judge(
  drawn: string,
  isMeasured: boolean,
  signal: AbortSignal,
  show: (judgement: Judgement) => void,
) {
  const board = plain_board(drawn)!;
  const [top, left] = marginOf(drawn);
  const placed = (kind: Mark["kind"], squares?: Square[] | null) =>
    marks(
      kind,
      squares?.map(([row, column]) => [row + top, column + left]),
    );
  const moved = (_: string, row: string, column: string) =>
    `row ${Number(row) + top}, column ${Number(column) + left}`;

  // As in Play, a level that starts solved needs a push.
  const startsSolved = !board.includes("$");
  const limits = { signal, memoryLimit };
  const result = await solve(board, { ...limits, timeLimit: SOLVE_SECONDS, requirePush: true });
  const { solution } = result;
  if (solution === null) {
    const message = result.message!.replace(/row (\d+), column (\d+)/g, moved);
    const text = unsolved({ ...result, message }, startsSolved);
    const tone = result.status === "unsolvable" ? "bad" : "info";
    return show({ isLevel: true, tone, text, marks: placed("fault", result.culprits) });
  }
  const good = { isLevel: true, tone: "good", marks: [] as Mark[] } as const;
  const solvable = t("Solvable in {length}.", { length: length(solution) });
  if (startsSolved) {
    const text = sentences(t("It starts solved, so it needs a push."), solvable);
    const [moves, pushes] = [`≤${solution.length}`, `≤${pushesIn(solution)}`];
    return show({ ...good, text, figures: { moves, pushes, difficulty: null } });
  }
  if (!isMeasured) return show({ ...good, text: solvable });
  show({ ...good, tone: "busy", text: sentences(solvable, t("Measuring it…")) });

  // It starts by solving the level again.
  const timeLimit = 2 * result.seconds + ANALYZE_SECONDS;
  const analysis = await analyze(board, { ...limits, timeLimit });
  const { difficulty } = analysis;
  const spare = [...analysis.spare_floor, ...analysis.idle_boxes];
  const text = sentences(
    difficulty === null
      ? t("Solvable.")
      : t("Solvable, with a difficulty of {difficulty} out of 100.", { difficulty }),
    spare.length > 0 && t("The squares with a dash could all be walls."),
  );
  const figures = {
    moves: bounds(analysis.moves_between),
    pushes: bounds(analysis.pushes_between),
    difficulty:
      difficulty === null ? null : `${analysis.difficulty_estimated ? "≈" : ""}${difficulty}`,
  };
  show({ ...good, text, marks: placed("spare", spare), figures });
}

/** A length if it is proved, or else the shortest that was found. */
function bounds(between: [number, number] | null): string | null {
  return between && `${between[0] === between[1] ? "" : "≤"}${between[1]}`;
}
