import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { Game } from "../../../package/index.js";
import { searches } from "../../../package/pool.js";
import type { Recording } from "../../../package/worker.js";
import { Board } from "../../board/board.js";
import { viewOfBoard } from "../../board/view.js";
import { Choice, Figures, Status, type Verdict } from "../../parts/controls.js";
import { count, sentence } from "../../parts/text.js";
import { Transport } from "../../parts/transport.js";
import { collections } from "../../state/library.js";
import { memoryLimit } from "../../state/limits.js";
import { failed } from "../../state/notices.js";
import type { Level } from "../../state/route.js";

const RUNNERS = [
  {
    algorithm: "step-bfs",
    name: "Step search",
    idea: "Tries every step. The same boxes with the worker one square along are a new state.",
  },
  {
    algorithm: "push-bfs",
    name: "Push search",
    idea: "Tries every push. All the squares that the worker can walk to are one state.",
  },
] as const;

const NODE_LIMIT = 2_000_000;
/** A level on which both finish, far enough apart to make the point. */
const FIRST_LEVEL = 13;
const TICKS = 100;
const TICKS_A_SECOND = 12;
/** The field of dots, of which the slower search fills nearly all. */
const [COLUMNS, ROWS, DOT] = [40, 8, 24];

export function Race({ current }: { current: Level }) {
  const puzzles = collections.value[0]!.levels;
  const levels = puzzles.some(({ board }) => board === current.board)
    ? puzzles
    : [...puzzles, current];
  const [board, setBoard] = useState(puzzles[FIRST_LEVEL]!.board);
  const [recordings, setRecordings] = useState<Recording[]>();
  const [tick, setTick] = useState(0);

  useEffect(() => {
    const controller = new AbortController();
    const record = ({ algorithm }: (typeof RUNNERS)[number]) => {
      const options = JSON.stringify({ algorithm, memoryLimit, nodeLimit: NODE_LIMIT });
      return searches.call("record", { level: board, options }, controller.signal);
    };
    setRecordings(undefined);
    setTick(0);
    Promise.all(RUNNERS.map(record)).then(setRecordings, failed("The race cannot be run"));
    return () => controller.abort();
  }, [board]);

  // Both visit states at the same rate. It rises, so that the early finisher can be seen to run.
  const most = Math.max(1, ...(recordings ?? []).map(({ result }) => result.nodes));
  const visited = Math.ceil(most * (tick / TICKS) ** 3);
  const perDot = Math.ceil(most / (COLUMNS * ROWS));

  return (
    <>
      <div class="introduction">
        <h1>Search over pushes</h1>
        <p>
          Both searches try everything, nearest first, at the same rate. Walking changes nothing
          that matters, so leaving it out leaves far fewer states.
        </p>
        <Choice
          label="Level"
          options={levels.map(({ board, title }) => [board, title || "Untitled level"] as const)}
          value={board}
          onChange={setBoard}
        />
      </div>
      <div class="columns lanes">
        {RUNNERS.map((runner, index) => (
          <Lane {...runner} {...{ board, visited, perDot }} recording={recordings?.[index]} />
        ))}
      </div>
      <div class="columns finish">
        <section class="stage">
          <Transport
            at={tick}
            total={TICKS}
            pace={TICKS_A_SECOND}
            autoplay={recordings}
            onSeek={setTick}
          />
        </section>
        <Status {...summary(recordings, tick === TICKS, perDot)} />
      </div>
    </>
  );
}

function summary(recordings: Recording[] | undefined, isOver: boolean, perDot: number): Verdict {
  const [steps, pushes] = (recordings ?? []).map(({ result }) => result);
  if (!steps || !pushes) return { tone: "busy", text: "Running both searches…" };
  if (!isOver) return { tone: "info", text: `Each dot is ${count(perDot, "state")}.` };
  if (pushes.status === "limit") {
    return { tone: "info", text: "Push search did not finish. This level needs the real solver." };
  }
  const ratio = (steps.nodes / Math.max(pushes.nodes, 1)).toFixed(1);
  const ending = steps.status === "limit" ? ", and still gave up" : "";
  const text = `Step search visited ${ratio} times as many states${ending}. Part of that is the dead ends that push search spots.`;
  return { tone: "good", text };
}

interface LaneProps {
  name: string;
  idea: string;
  board: string;
  recording?: Recording;
  visited: number;
  perDot: number;
}

function Lane({ name, idea, board, recording, visited, perDot }: LaneProps) {
  const result = recording && visited >= recording.result.nodes ? recording.result : undefined;
  const nodes = result?.nodes ?? visited;
  const sample = recording?.samples.findLast((sample) => sample.nodes <= nodes)?.board ?? board;
  const view = useMemo(() => {
    if (!result?.solution) return viewOfBoard(sample);
    const game = new Game(board);
    game.play(result.solution);
    return viewOfBoard(game.board);
  }, [sample, result]);
  const ending = result?.solution
    ? `Done. The fewest ${result.optimal}: ${result.optimal === "moves" ? result.moves : result.pushes}.`
    : sentence(result?.message ?? null);

  return (
    <section class="card lane" aria-label={name}>
      <h2>{name}</h2>
      <p>{idea}</p>
      <Board
        view={view}
        label={`The position that ${name.toLowerCase()} has in hand`}
        leastTile={1}
      />
      <Figures figures={{ "States visited": nodes }} />
      <Dots filled={Math.ceil(nodes / perDot)} />
      <p class="ending">{ending}</p>
    </section>
  );
}

function Dots({ filled }: { filled: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = canvas.current!.getContext("2d")!;
    context.clearRect(0, 0, COLUMNS * DOT, ROWS * DOT);
    context.fillStyle = getComputedStyle(canvas.current!).color;
    for (let dot = 0; dot < COLUMNS * ROWS; dot++) {
      const inset = dot < filled ? 3 : 10;
      const [x, y] = [Math.floor(dot / ROWS) * DOT + inset, (dot % ROWS) * DOT + inset];
      context.fillRect(x, y, DOT - 2 * inset, DOT - 2 * inset);
    }
  }, [filled]);
  return <canvas ref={canvas} class="dots" width={COLUMNS * DOT} height={ROWS * DOT} aria-hidden />;
}
