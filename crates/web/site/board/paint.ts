/** Drawing a position on a canvas, with the tiles of the `picture` crate. */

import { Cell, type Square } from "../../package/index.js";
import { tiles } from "../state/assets.js";
import { type Mark, STEPS, type View } from "./view.js";

export type Tile = keyof typeof tiles;

/** Where the board lies on a canvas, in its pixels. */
export interface Frame {
  tile: number;
  left: number;
  top: number;
}

/** A step under way: the pieces now at these indices are still this far, in squares, from there. */
export interface Slide {
  indices: number[];
  offset: Square;
}

/** The tiles are drawn on a grid of this size, over this colour. */
const UNIT = 48;
const INK = "#161c29";
const KEPT_SIZES = 24;

const images = new Map<Tile, HTMLImageElement>();
const bitmaps = new Map<number, Map<Tile, HTMLCanvasElement>>();

export function tileUrl(tile: Tile): string {
  const size = `viewBox="0 0 ${UNIT} ${UNIT}" width="${UNIT}" height="${UNIT}"`;
  const style = 'stroke-linecap="round" stroke-linejoin="round"';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${style}>${tiles[tile]}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export async function loadTiles(): Promise<void> {
  for (const tile of Object.keys(tiles) as Tile[]) {
    images.set(tile, Object.assign(new Image(), { src: tileUrl(tile) }));
  }
  await Promise.all([...images.values()].map((image) => image.decode()));
}

/** Copying pixels is far quicker than drawing shapes, so each tile is drawn once at each size. */
function bitmap(tile: Tile, size: number): HTMLCanvasElement {
  if (!bitmaps.has(size) && bitmaps.size >= KEPT_SIZES) bitmaps.clear();
  const ofSize = bitmaps.get(size) ?? new Map<Tile, HTMLCanvasElement>();
  bitmaps.set(size, ofSize);
  let canvas = ofSize.get(tile);
  if (!canvas) {
    canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
    const context = canvas.getContext("2d")!;
    context.fillStyle = INK;
    if (tile === "floor") context.fillRect(0, 0, size, size);
    context.drawImage(images.get(tile)!, 0, 0, size, size);
    ofSize.set(tile, canvas);
  }
  return canvas;
}

/** Draws as much of the position as the canvas shows. */
export function paint(canvas: HTMLCanvasElement, view: View, frame: Frame, slide?: Slide): void {
  const context = canvas.getContext("2d")!;
  const { tile, left, top } = frame;
  const put = (name: Tile, row: number, column: number) => {
    const [x, y] = [left + column * tile, top + row * tile];
    context.drawImage(bitmap(name, tile), Math.round(x), Math.round(y));
  };
  const eachShown = (visit: (cell: number, row: number, column: number) => void) => {
    const rows = Math.min(view.height, (canvas.height - top) / tile);
    const columns = Math.min(view.width, (canvas.width - left) / tile);
    for (let row = Math.max(0, Math.floor(-top / tile)); row < rows; row++) {
      for (let column = Math.max(0, Math.floor(-left / tile)); column < columns; column++) {
        visit(view.cells[row * view.width + column] ?? 0, row, column);
      }
    }
  };

  context.clearRect(0, 0, canvas.width, canvas.height);
  eachShown((cell, row, column) => {
    if (cell & Cell.Wall) put("wall", row, column);
    else if (cell) put("floor", row, column);
    if (cell & Cell.Goal) put("goal", row, column);
  });
  const facing = ({ l: "left", u: "up", r: "right", d: "down" } as const)[view.facing ?? "d"];
  eachShown((cell, row, column) => {
    if (!(cell & (Cell.Box | Cell.Worker))) return;
    const [down, across] = slide?.indices.includes(row * view.width + column)
      ? slide.offset
      : [0, 0];
    const box = cell & Cell.Goal ? "box-on-goal" : "box";
    put(cell & Cell.Box ? box : `worker-${facing}`, row + down, column + across);
  });
}

const RING = "M7 2h34a5 5 0 0 1 5 5v34a5 5 0 0 1-5 5H7a5 5 0 0 1-5-5V7a5 5 0 0 1 5-5Z";
const ARROW = "M12 24h23M26 14l10 10-10 10";

/** Each mark's path, colour and width. A dark edge sets it off from any tile. */
const STROKES: Partial<Record<Mark["kind"], [string, string, number]>> = {
  fault: ["M13 13l22 22M35 13 13 35", "#ff7a6b", 6],
  target: ["M24 18a6 6 0 1 0 .01 0Z", "#f3de6b", 2.5],
  held: [RING, "#ffffff", 3],
  cursor: [RING, "#f3de6b", 3],
  ghost: ["M10 10h28v28H10Z", "#f0a830", 2.5],
  spare: ["M17 24h14", "#b7c1db", 3],
};

export function paintMarks(canvas: HTMLCanvasElement, marks: Mark[], frame: Frame): void {
  const context = canvas.getContext("2d")!;
  for (const { square, kind, to } of marks) {
    if (to) {
      paintArea(context, square, to, frame);
      continue;
    }
    const [path, colour, width] = STROKES[kind] ?? [ARROW, "#ffffff", 5];
    const step = (STEPS as Partial<Record<string, Square>>)[kind];
    context.save();
    context.translate(
      frame.left + (square[1] + 0.5) * frame.tile,
      frame.top + (square[0] + 0.5) * frame.tile,
    );
    context.scale(frame.tile / UNIT, frame.tile / UNIT);
    if (step) context.rotate(Math.atan2(...step));
    context.translate(-UNIT / 2, -UNIT / 2);
    context.lineCap = context.lineJoin = "round";
    for (const [style, extra] of [[INK, 4] as const, [colour, 0] as const]) {
      context.strokeStyle = style;
      context.lineWidth = width + extra;
      context.stroke(new Path2D(path));
    }
    context.restore();
  }
}

function paintArea(context: CanvasRenderingContext2D, one: Square, other: Square, frame: Frame) {
  const start = (axis: 0 | 1) => Math.min(one[axis], other[axis]) * frame.tile;
  const side = (axis: 0 | 1) => (Math.abs(one[axis] - other[axis]) + 1) * frame.tile;
  const box = [frame.left + start(1), frame.top + start(0), side(1), side(0)] as const;
  context.fillStyle = "#f3de6b30";
  context.fillRect(...box);
  for (const [style, width] of [[INK, 5] as const, ["#f3de6b", 2.5] as const]) {
    context.strokeStyle = style;
    context.lineWidth = width * devicePixelRatio;
    context.strokeRect(...box);
  }
}
