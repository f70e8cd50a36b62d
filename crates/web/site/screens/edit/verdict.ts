/** The live verdict on a board being drawn. */

import { useEffect, useState } from "preact/hooks";

import { level_fault } from "../../../generated/rules.js";
import { analyze, type Analysis, solve, type Square } from "../../../package/index.js";
import { type Mark, marks } from "../../board/view.js";
import type { Verdict } from "../../parts/controls.js";
import { length, sentence } from "../../parts/text.js";
import { memoryLimit } from "../../state/limits.js";
import { failed } from "../../state/notices.js";

/** A search starts once the hand has paused for this long. */
const PAUSE_MS = 150;
const SOLVE_SECONDS = 20;
const ANALYZE_SECONDS = 4;

export interface Judgement extends Verdict {
  isLevel: boolean;
  marks: Mark[];
  analysis?: Analysis;
}

/** Judges in three steps, each slower than the last: is it a level, is it solvable, how hard is it? */
export function useVerdict(text: string): Judgement {
  const [found, setFound] = useState<{ text: string; judgement: Judgement }>();
  const fault = level_fault(text);

  useEffect(() => {
    if (fault) return;
    const controller = new AbortController();
    const show = (judgement: Judgement) => setFound({ text, judgement });
    const start = () => judge(text, controller.signal, show).catch(failed("The solver cannot run"));
    const timer = setTimeout(() => void start(), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [text]);

  if (fault) {
    const { message, square } = JSON.parse(fault) as { message: string; square: Square | null };
    const at = marks("fault", square && [square]);
    return { isLevel: false, tone: "bad", text: `Not a level yet: ${message}.`, marks: at };
  }
  if (found?.text === text) return found.judgement;
  return { isLevel: true, tone: "busy", text: "Solving…", marks: [] };
}

async function judge(board: string, signal: AbortSignal, show: (judgement: Judgement) => void) {
  // The solver counts squares from the first row and column that hold something.
  const rows = board.split("\n");
  const indents = rows.map((row) => row.search(/[^ _-]/));
  const top = indents.findIndex((indent) => indent >= 0);
  const left = Math.min(...indents.filter((indent) => indent >= 0));
  const placed = (kind: Mark["kind"], squares?: Square[] | null) =>
    marks(
      kind,
      squares?.map(([row, column]) => [row + top, column + left]),
    );

  const result = await solve(board, { signal, memoryLimit, timeLimit: SOLVE_SECONDS });
  if (result.solution === null) {
    const isProved = result.status === "unsolvable";
    const text = `${isProved ? "Unsolvable." : "Not known."} ${sentence(result.message)}`;
    const at = placed("fault", result.culprits);
    return show({ isLevel: true, tone: isProved ? "bad" : "info", text, marks: at });
  }
  const good = { isLevel: true, tone: "good" } as const;
  show({
    ...good,
    tone: "busy",
    text: `Solvable in ${length(result.solution)}. Measuring it…`,
    marks: [],
  });

  // It starts by solving the level again.
  const timeLimit = 2 * result.seconds + ANALYZE_SECONDS;
  const analysis = await analyze(board, { signal, memoryLimit, timeLimit });
  const spare = [...analysis.spare_floor, ...analysis.idle_boxes];
  const text = [
    result.solution ? "Solvable" : "It starts solved",
    analysis.difficulty === null
      ? "."
      : `, with a difficulty of ${analysis.difficulty} out of 100.`,
    spare.length > 0 ? " The squares with a dash could all be walls." : "",
  ].join("");
  show({ ...good, text, marks: placed("spare", spare), analysis });
}
