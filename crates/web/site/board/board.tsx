/** A board that fills the space it is given, can be panned and zoomed, and tells where it is touched. */

import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";

import { Cell, type Square } from "../../package/index.js";
import { spoken } from "../language/text.js";
import { Camera, clamp } from "./camera.js";
import { Lens, type Orientation, UPRIGHT } from "./lens.js";
import { paint, paintMarks, type Slide } from "./paint.js";
import { Pointers, type TouchHandler } from "./pointers.js";
import { paintRulers } from "./rulers.js";
import { type Mark, STEPS, type View, workerOf } from "./view.js";
import { Zoom } from "./zoom.js";

export type { Touch } from "./pointers.js";

interface Props {
  view: View;
  label: string;
  marks?: Mark[];
  /** The least size in CSS pixels at which tiles start, even if the board then does not fit. */
  leastTile?: number;
  /** Always shows the whole board, and takes no keys or gestures. */
  fixed?: boolean;
  /** How it is shown. The view, the marks and the touches are all of the board as it is. */
  orientation?: Orientation;
  coordinates?: boolean;
  onTouch?: TouchHandler;
}

const SLIDE_MS = 70;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const dark = matchMedia("(prefers-color-scheme: dark)");
/** The rulers are drawn in the page's colours. */
const isDark = signal(dark.matches);
dark.onchange = () => (isDark.value = dark.matches);

export function Board(props: Props) {
  const {
    label,
    leastTile = 9,
    fixed,
    orientation = UPRIGHT,
    coordinates = false,
    onTouch,
  } = props;
  const lens = new Lens(props.view, orientation, coordinates);
  const way = `${orientation.mirror} ${orientation.turns}`;
  const view = useMemo(() => lens.view(props.view), [props.view, way, coordinates]);
  const marks = (props.marks ?? []).map((mark) => lens.mark(mark));
  const canvas = useRef<HTMLCanvasElement>(null);
  const [room, setRoom] = useState({ x: 0, y: 0 });
  const [moves, moved] = useReducer<number, void>((count) => count + 1, 0);
  const camera = useMemo(() => new Camera(), []);
  const pointers = useMemo(() => new Pointers(camera, moved), []);
  const shown = useRef(view);
  pointers.onTouch =
    onTouch && ((touch) => onTouch({ ...touch, square: lens.squareAt(touch.square) }));
  camera.fit(room, view, fixed ? 0 : leastTile);

  useLayoutEffect(() => {
    const element = canvas.current!;
    const measure = () => setRoom({ x: element.clientWidth, y: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  // The view follows each of these when it moves. If not all fit, the later wins.
  const marked = (isWanted: (kind: Mark["kind"]) => boolean) =>
    marks.find(({ kind }) => isWanted(kind))?.square;
  const [worker, hinted] = [workerOf(view), marked((kind) => kind in STEPS)];
  const cursor = marked((kind) => kind === "cursor");
  // The board must not slip from under a finger.
  const follow = (square?: Square) => void (square && !pointers.areDown && camera.follow(square));
  useLayoutEffect(() => follow(worker), [String(worker), room.x]);
  useLayoutEffect(() => follow(hinted), [String(hinted)]);
  useLayoutEffect(() => follow(cursor), [String(cursor)]);

  useLayoutEffect(() => {
    const element = canvas.current!;
    const [across, down] = [room.x, room.y].map((side) => Math.round(side * devicePixelRatio));
    if (!across || !down) return;
    if (element.width !== across || element.height !== down) {
      [element.width, element.height] = [across, down];
    }
    const { frame } = camera;
    const slide = calm.matches ? undefined : slideBetween(shown.current, view);
    shown.current = view;
    const started = performance.now();
    let request = 0;
    const draw = () => {
      const rest = slide ? Math.max(0, 1 - (performance.now() - started) / SLIDE_MS) : 0;
      const offset = slide?.offset.map((length) => length * rest) as Square;
      paint(element, view, frame, slide && { ...slide, offset });
      paintMarks(element, marks, frame);
      if (coordinates) paintRulers(element, view, lens, frame);
      if (rest > 0) request = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(request);
  }, [view, JSON.stringify(marks), room, moves, spoken.value, isDark.value]);

  const { down: onPointerDown, move: onPointerMove, up } = pointers;
  const handlers = { onPointerDown, onPointerMove, onPointerUp: up, onPointerCancel: up };
  const classes = [!fixed && "zoomable", camera.isCropped && "cropped", onTouch && "touchable"];
  return (
    <div class="board">
      <canvas
        ref={canvas}
        role="img"
        aria-label={label}
        class={classes.filter(Boolean).join(" ")}
        {...(!fixed && handlers)}
      />
      {!fixed && room.x > 0 && (
        <Zoom {...{ camera, canvas }} frame={camera.frame} onMoved={moved} />
      )}
    </div>
  );
}

/** The movement from one view to the next, if they are one step apart. */
function slideBetween(before: View, after: View): Slide | undefined {
  const [from, to] = [workerOf(before), workerOf(after)];
  if (!from || !to || before.cells.length !== after.cells.length) return undefined;
  const offset: Square = [from[0] - to[0], from[1] - to[1]];
  if (Math.abs(offset[0]) + Math.abs(offset[1]) !== 1) return undefined;
  const indices: number[] = [];
  after.cells.forEach((cell, index) => {
    if (cell & ~(before.cells[index] ?? 0) & (Cell.Box | Cell.Worker)) indices.push(index);
  });
  return indices.length <= 2 ? { indices, offset } : undefined;
}

const THUMBNAIL = { width: 264, height: 176 };

/** A small still picture of a level. */
export function Thumbnail({ view }: { view: View }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const fitting = Math.min(THUMBNAIL.width / view.width, THUMBNAIL.height / view.height);
  const tile = clamp(Math.floor(fitting), 1, 28);
  useLayoutEffect(() => paint(canvas.current!, view, { tile, left: 0, top: 0 }), [view]);
  const size = { width: view.width * tile, height: view.height * tile };
  return <canvas ref={canvas} class="thumbnail" aria-hidden {...size} />;
}
