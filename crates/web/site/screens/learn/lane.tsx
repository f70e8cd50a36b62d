/** One search of the race, at one of its states. */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { Cell } from "../../../package/index.js";
import { Board } from "../../board/board.js";
import { marks, squareOf, STEPS, type View } from "../../board/view.js";
import { t } from "../../language/text.js";
import { Figures } from "../../parts/controls.js";
import { Floor, type Run, type State, type Unit } from "./search.js";

const words = () => ({
  step: {
    name: t("Step search"),
    idea: t("Tries every step. Each ring is another state with these same boxes."),
    label: t("The latest state of step search"),
  },
  push: {
    name: t("Push search"),
    idea: t("Tries every push. The worker can walk to all the rings, so they are one state."),
    label: t("The latest state of push search"),
  },
});

const [COLUMNS, ROWS, DOT] = [40, 5, 24];
/** The size of the field of dots, of which the slower search fills nearly all. */
export const DOTS = COLUMNS * ROWS;

interface Props {
  unit: Unit;
  start: View;
  /** Nothing while it is being run. */
  run?: Run;
  /** How many states it has had time for. */
  allowed: number;
  perDot: number;
}

export function Lane({ unit, start, run, allowed, perDot }: Props) {
  const { name, idea, label } = words()[unit];
  const visited = Math.min(allowed, run?.states.length ?? 0);
  const state = run?.states[visited - 1];
  const { view, shown } = useMemo(
    () => (run ? picture(start, unit, run.states, visited) : { view: start, shown: [] }),
    [start, run, visited],
  );
  const isOver = visited === run?.states.length;
  return (
    <section class="card lane" aria-label={name}>
      <h2>{name}</h2>
      <p class="idea">{idea}</p>
      <Board view={view} marks={shown} label={label} fixed />
      <Figures figures={{ [t("States")]: visited, [t("Box layouts")]: state?.layouts ?? 0 }} />
      <Dots filled={Math.ceil(visited / perDot)} />
      <p class="doing">{state && (isOver ? ending(unit, run, state) : doing(unit, state))}</p>
    </section>
  );
}

/** The latest of the states visited, with rings where the worker has counted as standing. */
function picture(start: View, unit: Unit, states: State[], visited: number) {
  const { layout, worker, move, pushed } = states[visited - 1]!;
  const cells = start.cells.map((cell) => cell & ~(Cell.Box | Cell.Worker));
  for (const box of layout.boxes) cells[box]! |= Cell.Box;
  cells[worker]! |= Cell.Worker;

  const alike = () => states.filter((state, index) => state.layout === layout && index < visited);
  const stood =
    unit === "push" ? new Floor(start).reach(layout, worker) : alike().map(({ worker }) => worker);
  const rings = stood.filter((square) => square !== worker).map((at) => squareOf(start, at));
  const shown = marks("target", rings);
  if (move && pushed) {
    const [[row, column], [down, across]] = [squareOf(start, worker), STEPS[move]];
    shown.push({ kind: move, square: [row + down, column + across] });
  }
  return { view: { ...start, cells, facing: move }, shown };
}

function doing(unit: Unit, { move, pushed, depth }: State): string {
  if (!move) return t("The start.");
  const way = { l: t("left"), u: t("up"), r: t("right"), d: t("down") }[move];
  if (unit === "push") return t("Push {depth}: a box goes {way}.", { depth, way });
  return pushed
    ? t("Move {depth}: a box goes {way}.", { depth, way })
    : t("Move {depth}: just walks {way}.", { depth, way });
}

function ending(unit: Unit, { ending }: Run, { depth }: State): string {
  if (ending === "limit") return t("Gave up: too many states.");
  if (ending === "unsolvable") return t("Nothing is left to try.");
  return unit === "step"
    ? t("Done. The fewest moves: {depth}.", { depth })
    : t("Done. The fewest pushes: {depth}.", { depth });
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
