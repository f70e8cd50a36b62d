/** The screenshot that is being read. It is kept only while the page is open, and sent nowhere. */

import { signal } from "@preact/signals";

import { type Reading, readPicture } from "../../package/index.js";
import { patiently } from "./downloads.js";
import { go } from "./route.js";

/** The most pixels along a side of the board as it is shown. */
const SHOWN_SIDE = 1600;

export interface Found {
  /** The part of the picture that holds the board. */
  image: HTMLCanvasElement;
  reading: Reading;
  /** The readings before each correction, oldest first. */
  past: Reading[];
}

export const screenshot = signal<{ title: string; found?: Found; fault?: string } | undefined>(
  undefined,
);

let latest = new AbortController();

export function isPicture(file: Blob): boolean {
  const name = file instanceof File ? file.name : "";
  return file.type.startsWith("image/") || /\.(png|jpe?g|webp|gif|bmp|avif|heic)$/i.test(name);
}

/** Goes to the picture's screen, and reads it. */
export function openPicture(file: Blob): void {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const title = file instanceof File ? file.name.replace(/\.\w+$/, "") : "";
  const run = async () => {
    const reading = await patiently(() => readPicture(file, { signal }), signal);
    return { found: { image: await cropped(file, reading), reading, past: [] } };
  };
  screenshot.value = { title };
  go({ screen: "picture" });
  void run()
    .catch((error: Error) => ({ fault: error.message }))
    .then((result) => signal.aborted || (screenshot.value = { title, ...result }));
}

async function cropped(file: Blob, reading: Reading): Promise<HTMLCanvasElement> {
  const { left, top, columns, squares } = reading;
  const width = columns * reading.tile_width;
  const height = (squares.length / columns) * reading.tile_height;
  const scale = Math.min(1, SHOWN_SIDE / Math.max(width, height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.round(width * scale), Math.round(height * scale)];
  const bitmap = await createImageBitmap(file);
  const context = canvas.getContext("2d")!;
  context.scale(scale, scale);
  context.drawImage(bitmap, -left, -top);
  bitmap.close();
  return canvas;
}
