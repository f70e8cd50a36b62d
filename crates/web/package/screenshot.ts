/** The worker's side of `readPicture`. The browser decodes, and WebAssembly reads the pixels. */

import * as vision from "../generated/vision.js";
import type { Pixels, Reading } from "./reading.js";

export async function readPicture(picture: Blob | Pixels): Promise<Reading> {
  const { data, width, height } = picture instanceof Blob ? await decoded(picture) : picture;
  const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return JSON.parse(vision.read_pixels(bytes, width, height)) as Reading;
}

async function decoded(file: Blob): Promise<Pixels> {
  const bytes = await file.slice(0, vision.max_file_bytes() + 1).arrayBuffer();
  vision.check_file(new Uint8Array(bytes));
  if (!("createImageBitmap" in globalThis))
    throw new Error("only a browser can decode a picture, so give its pixels");
  const bitmap = await createImageBitmap(file).catch((cause: unknown) => {
    throw new Error("the browser cannot decode this picture", { cause });
  });
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  })!;
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, width, height);
}
