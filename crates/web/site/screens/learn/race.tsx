import { useMemo, useState } from "preact/hooks";

import { viewOfBoard } from "../../board/view.js";
import { sentences, t } from "../../language/text.js";
import { Choice, Status, type Verdict } from "../../parts/controls.js";
import { Transport } from "../../parts/transport.js";
import { collections, nameOf } from "../../state/library.js";
import type { Level } from "../../state/route.js";
import { Introduction } from "./introduction.js";
import { DOTS, Lane } from "./lane.js";
import { useLoaded } from "./loaded.js";
import { type Run, search } from "./search.js";

const UNITS = ["step", "push"] as const;
/** A level that starts with a walk, and on which both finish, far enough apart to make the point. */
const FIRST_LEVEL = 14;
/** The first states are shown one by one, and the rest ever more at a time. */
const [SINGLE_TICKS, TICKS] = [30, 70];
const TICKS_A_SECOND = 3;

export function Race({ current }: { current: Level }) {
  const puzzles = collections.value[0]!.levels;
  const levels = puzzles.some(({ board }) => board === current.board)
    ? puzzles
    : [...puzzles, current];
  const [{ board, tick }, setPlace] = useState({ board: puzzles[FIRST_LEVEL]!.board, tick: 0 });
  const start = useMemo(() => viewOfBoard(board), [board]);
  const runs = useLoaded(board, (signal) =>
    Promise.all(UNITS.map((unit) => search(start, unit, signal))),
  );

  const most = Math.max(1, ...(runs ?? []).map(({ states }) => states.length));
  const ticks = Math.min(most - 1, TICKS);
  const perDot = Math.ceil(most / DOTS);
  const lane = { start, perDot, allowed: statesBy(tick, most) };

  return (
    <>
      <Introduction
        title={t("Search over pushes")}
        text={t(
          "Both searches try everything, nearest first, at the same rate. Walking changes nothing that matters, so leaving it out leaves far fewer states.",
        )}
      >
        <Choice
          label={t("Level")}
          options={levels.map((level) => [level.board, nameOf(level)] as const)}
          value={board}
          onChange={(board) => setPlace({ board, tick: 0 })}
        />
      </Introduction>
      <div class="work race">
        {UNITS.map((unit, index) => (
          <Lane unit={unit} run={runs?.[index]} {...lane} />
        ))}
        <div class="finish">
          <Transport
            key={board}
            at={tick}
            total={ticks}
            pace={TICKS_A_SECOND}
            autoplay={runs}
            onSeek={(tick) => setPlace({ board, tick })}
          />
          <Status {...(runs && tick >= ticks ? outcome(runs) : underWay(runs, tick, perDot))} />
        </div>
      </div>
    </>
  );
}

/** How many states each search has had time for, when the slower needs `most` in all. */
function statesBy(tick: number, most: number): number {
  const part = (tick - SINGLE_TICKS) / (TICKS - SINGLE_TICKS);
  const hurried = part > 0 ? Math.round(SINGLE_TICKS * (most / SINGLE_TICKS) ** part) : 0;
  return Math.max(tick + 1, hurried);
}

function stateCount(count: number): string {
  return t("{count, plural, one {# state} other {# states}}", { count });
}

function underWay(runs: Run[] | undefined, tick: number, perDot: number): Verdict {
  if (!runs) return { tone: "busy", text: t("Running both searches…") };
  const pace =
    tick <= SINGLE_TICKS ? t("One state at a time, in the order found.") : t("Now ever faster.");
  return {
    tone: "info",
    text: sentences(pace, t("Each dot is {states}.", { states: stateCount(perDot) })),
  };
}

function outcome(runs: Run[]): Verdict {
  const [steps, pushes] = runs as [Run, Run];
  const [many, few] = [steps.states.length, pushes.states.length];
  if (pushes.ending === "limit") {
    return {
      tone: "info",
      text: t("Push search did not finish. This level needs the real solver."),
    };
  }
  if (pushes.ending === "unsolvable") {
    const states = stateCount(few);
    const proof =
      many === 1
        ? t("Both searches saw that at the start.")
        : steps.ending === "limit"
          ? t("Push search took {states} to prove it, and step search gave up.", { states })
          : t("Push search took {states} to prove it, and step search took {many, number}.", {
              states,
              many,
            });
    return { tone: "bad", text: sentences(t("This level has no solution."), proof) };
  }
  if (few === 1) return { tone: "info", text: t("This level starts solved, so there is no race.") };
  if (steps.ending === "limit") {
    const text = t("Step search gave up after {states}. Push search needed {few, number}.", {
      states: stateCount(many),
      few,
    });
    return { tone: "good", text };
  }
  const ratio = (many / few).toFixed(1);
  return Number(ratio) > 1
    ? {
        tone: "good",
        text: t("Step search visited {ratio} times as many states as push search.", { ratio }),
      }
    : { tone: "info", text: t("There is so little walking here that push search gains nothing.") };
}
