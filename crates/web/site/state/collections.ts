/**
 * Opened files and generated levels. They can be large, so they are in IndexedDB, where they cannot
 * crowd the saved games out. As in `store.ts`, a change starts from what is stored.
 */

import { signal } from "@preact/signals";
import { createStore, del, entries, get, update } from "idb-keyval";

import { t } from "../language/text.js";
import { failed, notify } from "./notices.js";
import type { Level } from "./route.js";

export interface Collection {
  id: string;
  title: string;
  levels: Level[];
  /** It is off the list, and can be brought back. */
  removed?: boolean;
}

const store = createStore("pushpeg", "collections");
/** Carries the id of each collection that changes to the other tabs. */
const channel = new BroadcastChannel("pushpeg:collections");
/** What storage refused, kept for this visit. */
const unsaved = new Map<string, Collection>();

export const kept = signal<Collection[]>([]);
/** Whether `kept` holds the collections of earlier visits yet. */
export const isRestored = signal(false);

/** The collection, with each level knowing where it is from. */
export function labelled(collection: Collection): Collection {
  const levels = collection.levels.map((level) => ({ ...level, from: collection.id }));
  return { ...collection, levels };
}

function isCollection(value: unknown): value is Collection {
  const { id, title, levels } = (value ?? {}) as Partial<Collection>;
  const isLevel = (level?: Partial<Level>) =>
    typeof level?.board === "string" && typeof level.title === "string";
  return [id, title].every((text) => typeof text === "string") && !!levels?.every?.(isLevel);
}

function show(id: string, collection: Collection | undefined): void {
  const all = new Map(kept.peek().map((other) => [other.id, other]));
  if (collection) all.set(id, labelled(collection));
  else all.delete(id);
  kept.value = [...all.values()];
}

/** Brings back the collections of earlier visits, and follows the other tabs from then on. */
export async function restore(): Promise<void> {
  channel.onmessage = async ({ data: id }: MessageEvent<string>) =>
    show(id, unsaved.get(id) ?? (await get<Collection>(id, store)));
  try {
    for (const [id, value] of await entries<string, unknown>(store)) {
      if (isCollection(value)) {
        show(id, value);
      } else {
        const text = t(
          "One saved collection is damaged: open its file again. Your progress was kept.",
        );
        notify({ text, warning: true });
        await del(id, store);
      }
    }
  } finally {
    isRestored.value = true;
  }
}

/** Stores what `next` makes of the stored collection, and returns that. */
export async function changeCollection(
  id: string,
  next: (stored: Collection | undefined) => Collection,
): Promise<Collection> {
  let changed: Collection | undefined;
  try {
    await update<Collection>(id, (stored) => (changed = next(unsaved.get(id) ?? stored)), store);
    unsaved.delete(id);
    channel.postMessage(id);
  } catch (error) {
    unsaved.set(id, (changed ??= next(kept.peek().find((other) => other.id === id))));
    failed(t("These levels cannot be stored, so they last until you close this page"))(error);
  }
  show(id, changed);
  return changed!;
}

/** Takes a collection off the list, or puts it back. */
export function markCollection(collection: Collection, removed: boolean): void {
  void changeCollection(collection.id, (stored = collection) => ({ ...stored, removed }));
}

/** Removes a collection for good. The progress on its boards stays. */
export function deleteCollection({ id }: Collection): void {
  show(id, undefined);
  unsaved.delete(id);
  const remove = async () => del(id, store);
  remove().then(() => channel.postMessage(id), failed(t("The collection cannot be deleted")));
}
