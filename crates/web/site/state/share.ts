/** Getting things into and out of the page. */

import { t } from "../language/text.js";
import { failed, notify } from "./notices.js";
import { href, type Level, type Route } from "./route.js";

/** A tab that read a larger file would have no memory left to play it. */
const MAX_FILE_BYTES = 32 << 20;

export async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(t("it is larger than {size} MiB", { size: MAX_FILE_BYTES >> 20 }));
  return new Uint8Array(await file.arrayBuffer());
}

/** A short name for some bytes, the same in every release. */
export function checksum(bytes: Uint8Array): string {
  return (bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 1) >>> 0).toString(36);
}

export function fileName({ title }: Level, extension: string): string {
  return `${title.slice(0, 60) || "level"}.${extension}`;
}

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Copies `text`, and says that `what` was copied. */
export function copy(what: string, text: string): void {
  const write = async () => navigator.clipboard.writeText(text);
  write().then(
    () => notify({ text: t("Copied {what}.", { what }) }),
    failed(t("Cannot copy {what}", { what })),
  );
}

export function copyLink(route: Route): void {
  const level = route.level && { ...route.level, from: undefined, id: undefined };
  copy(t("the link"), new URL(href({ ...route, level }), location.href).href);
}
