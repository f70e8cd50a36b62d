/** The numbers of the rows and columns, counted as the solver's messages count them. */

import { t } from "../language/text.js";
import { clamp } from "./camera.js";
import type { Lens } from "./lens.js";
import type { Frame } from "./paint.js";
import type { View } from "./view.js";

/** The least and the most size of the writing, in CSS pixels. */
const FONT = [11, 15] as const;

/** Writes beside a view that `lens` has made. If the board's edge is out of sight, they keep to the canvas's. */
export function paintRulers(canvas: HTMLCanvasElement, view: View, lens: Lens, frame: Frame): void {
  const context = canvas.getContext("2d")!;
  const { tile, left, top } = frame;
  const style = getComputedStyle(canvas);
  const size = clamp(tile / devicePixelRatio / 4, ...FONT) * devicePixelRatio;
  const name = (isRow: boolean, number: number) =>
    isRow ? t("R{number}", { number }) : t("C{number}", { number });

  context.save();
  context.font = `600 ${size}px ${style.fontFamily}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  const roomFor = (text: string) => context.measureText(text).width + size / 3;
  const most = Math.max(view.width, view.height) - 1;
  const [wide, high] = [roomFor(name(false, most)), size * 1.5];
  const [x, y] = [Math.max(left + tile - wide, 0), Math.max(top + tile - high, 0)];
  context.fillStyle = getComputedStyle(canvas.closest(".stage")!).backgroundColor;
  context.fillRect(0, y, canvas.width, high);
  context.fillRect(x, 0, wide, canvas.height);

  // Small tiles have room only for bare numbers along the top, and the smallest only for some.
  context.fillStyle = style.color;
  const [across, down] = lens.isSideways ? ([0, 1] as const) : ([1, 0] as const);
  for (let column = 1; column < view.width; column += Math.ceil(roomFor(`${most}`) / tile)) {
    const [number, middle] = [lens.squareAt([1, column])[across] + 1, left + (column + 0.5) * tile];
    const text = wide <= tile ? name(across === 0, number) : `${number}`;
    if (middle > x + wide) context.fillText(text, middle, y + high / 2);
  }
  for (let row = 1; row < view.height; row += Math.ceil(size / tile)) {
    const [number, middle] = [lens.squareAt([row, 1])[down] + 1, top + (row + 0.5) * tile];
    if (middle > y + high) context.fillText(name(down === 0, number), x + wide / 2, middle);
  }
  context.restore();
}
