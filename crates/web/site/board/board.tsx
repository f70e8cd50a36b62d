/** A board that fills the space it is given, and tells where it is touched. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Cell, type Square } from "../../package/index.js";
import { Button } from "../parts/controls.js";
import { type Frame, paint, paintMarks, type Slide } from "./paint.js";
import { type Mark, type View, workerOf } from "./view.js";

/** A finger or the mouse, with its place in CSS pixels. The square may be off the board. */
export interface Touch {
  phase: "down" | "move" | "up" | "cancel";
  square: Square;
  x: number;
  y: number;
}

interface Props {
  view: View;
  label: string;
  marks?: Mark[];
  /** The least size of a tile in CSS pixels. If the board does not fit, it follows the worker. */
  leastTile?: number;
  /** Offers larger tiles where those that fit are too small for a finger. */
  zoomable?: boolean;
  onTouch?: (touch: Touch) => void;
}

const LARGEST_TILE = 76;
const SMALL_TILE = 26;
const ZOOMED_TILE = 38;
const SLIDE_MS = 70;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function Board({ view, label, marks = [], leastTile = 9, zoomable, onTouch }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useRef<Frame>({ tile: 1, left: 0, top: 0 });
  const shown = useRef(view);
  const [[width, height], setSize] = useState([0, 0] as [number, number]);
  const [zoomed, setZoomed] = useState(false);
  const fitting = Math.min(width / view.width, height / view.height, LARGEST_TILE);
  const isSmall = zoomable && width > 0 && fitting < SMALL_TILE;
  const size = Math.max(fitting, isSmall && zoomed ? ZOOMED_TILE : leastTile);

  useLayoutEffect(() => {
    const element = canvas.current!;
    const measure = () => setSize([element.clientWidth, element.clientHeight]);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const element = canvas.current!;
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (!across || !down) return;
    if (element.width !== across || element.height !== down) {
      [element.width, element.height] = [across, down];
    }
    const tile = Math.max(1, Math.floor(size * devicePixelRatio));
    const [row, column] = workerOf(view) ?? [0, 0];
    const left = scroll(frame.current.left, across, view.width, column, tile);
    frame.current = { tile, left, top: scroll(frame.current.top, down, view.height, row, tile) };

    const slide = calm.matches ? undefined : slideBetween(shown.current, view);
    shown.current = view;
    const started = performance.now();
    let request = 0;
    const draw = () => {
      const rest = slide ? Math.max(0, 1 - (performance.now() - started) / SLIDE_MS) : 0;
      const offset = slide?.offset.map((length) => length * rest) as Square;
      paint(element, view, frame.current, slide && { ...slide, offset });
      paintMarks(element, marks, frame.current);
      if (rest > 0) request = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(request);
  }, [view, JSON.stringify(marks), size, width, height]);

  const report = (phase: Touch["phase"]) => (event: PointerEvent) => {
    const element = canvas.current!;
    if (!onTouch || !event.isPrimary || event.button > 0) return;
    if (phase === "down") element.setPointerCapture(event.pointerId);
    else if (!element.hasPointerCapture(event.pointerId)) return;
    const { tile, left, top } = frame.current;
    const { offsetX: x, offsetY: y } = event;
    const index = (place: number, edge: number) =>
      Math.floor((place * devicePixelRatio - edge) / tile);
    onTouch({ phase, square: [index(y, top), index(x, left)], x, y });
  };

  return (
    <div class="board">
      <canvas
        ref={canvas}
        role="img"
        aria-label={label}
        class={onTouch && "touchable"}
        onPointerDown={report("down")}
        onPointerMove={report("move")}
        onPointerUp={report("up")}
        onPointerCancel={report("cancel")}
      />
      {isSmall && (
        <Button
          look="bare"
          icon={zoomed ? "shrink" : "zoom"}
          label={zoomed ? "Zoom out" : "Zoom in"}
          onClick={() => setZoomed(!zoomed)}
        />
      )}
    </div>
  );
}

/** Where one axis starts: centred if it fits, or else moved only enough to keep `focus` well in. */
function scroll(edge: number, room: number, squares: number, focus: number, tile: number): number {
  const spare = room - squares * tile;
  if (spare >= 0) return Math.floor(spare / 2);
  const margin = Math.min(3 * tile, (room - tile) / 2);
  const near = clamp(edge, margin - focus * tile, room - margin - (focus + 1) * tile);
  return Math.round(clamp(near, spare, 0));
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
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
