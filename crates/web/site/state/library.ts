/** The collections: ours, the generated levels, and the files that were opened. */

import { signal } from "@preact/signals";
import { createStore, del, entries, set } from "idb-keyval";

import { level_fault } from "../../generated/rules.js";
import { type Notation, read } from "../../package/index.js";
import { builtIn } from "./assets.js";
import { failed, notify } from "./notices.js";
import { recall, remember } from "./progress.js";
import { go, href, type Level, parse } from "./route.js";
import { bytesOf } from "./share.js";

export interface Collection {
  id: string;
  title: string;
  levels: Level[];
}

const LAST_LEVEL = "pushpeg:last";

// Files can be large. In a store of their own they cannot crowd the saved games out.
const store = createStore("pushpeg", "collections");

export const collections = signal<Collection[]>(builtIn.map(labelled));

function labelled(collection: Collection): Collection {
  const levels = collection.levels.map((level) => ({ ...level, from: collection.id }));
  return { ...collection, levels };
}

export function isBuiltIn({ id }: Collection): boolean {
  return builtIn.some((collection) => collection.id === id);
}

function isCollection(value: unknown): value is Collection {
  const { id, title, levels } = (value ?? {}) as Partial<Collection>;
  const isLevel = (level?: Partial<Level>) =>
    typeof level?.board === "string" && typeof level.title === "string";
  return [id, title].every((text) => typeof text === "string") && !!levels?.every?.(isLevel);
}

function show(collection: Collection): void {
  const others = collections.value.filter(({ id }) => id !== collection.id);
  collections.value = [...others, labelled(collection)];
}

/** Brings back the collections of earlier visits. */
export async function restore(): Promise<void> {
  for (const [key, value] of await entries<string, unknown>(store)) {
    if (isCollection(value)) {
      show(value);
    } else {
      const text = "One saved collection is damaged: open its file again. Your progress was kept.";
      notify({ text, warning: true });
      await del(key, store);
    }
  }
}

/** Adds a collection, or replaces the one with its id. */
export function keep(collection: Collection): void {
  show(collection);
  const write = async () => set(collection.id, collection, store);
  write().catch(failed("These levels cannot be stored, so they last until you close this page"));
}

/** Takes a collection away. The progress on its boards stays. */
export function forget({ id }: Collection): void {
  collections.value = collections.value.filter((collection) => collection.id !== id);
  del(id, store).catch(failed("The collection cannot be removed"));
}

/** Opens a dropped, chosen or pasted file and goes to it, or else says why it cannot. */
export function open(file: Blob, notation?: Notation): void {
  const name = file instanceof File ? file.name : undefined;
  add(file, name ?? "Pasted", notation).catch((error: unknown) => {
    // The notations clash, so the reader only suggests one.
    const other = /seems to be in (\S+) notation/.exec(String(error))?.[1] as Notation | undefined;
    const action = other && { label: `Open as ${other}`, run: () => open(file, other) };
    failed(`Cannot open ${name ?? "that text"}`, action)(error);
  });
}

async function add(file: Blob, name: string, notation?: Notation): Promise<void> {
  const bytes = await bytesOf(file);
  const found = await read(bytes, { notation });
  const [first] = found.levels;
  if (found.levels.every(({ message }) => message))
    throw new Error(first?.message ?? "it is empty");

  // Opening the same file again gives the same collection.
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 1);
  const id = (hash >>> 0).toString(36);
  const levels = found.levels.map(({ level, title, author, board, solution }) => ({
    board,
    title: title ?? `Level ${level}`,
    author: author ?? found.author ?? undefined,
    solution: solution ?? undefined,
    from: id,
  }));
  keep({ id, title: found.title ?? name.replace(/\.\w+$/, ""), levels });
  go(levels.length > 1 ? { screen: "levels", part: id } : { screen: "play", level: levels[0] });
}

/** Where a level stands in its collection, if it is in one. */
export function placeOf(level: Level): { collection: Collection; index: number } | undefined {
  const all = collections.value;
  for (const collection of [...all.filter(({ id }) => id === level.from), ...all]) {
    const isSame = (other: Level) => other.board === level.board && other.title === level.title;
    const index = collection.levels.findIndex(isSame);
    if (index >= 0) return { collection, index };
  }
  return undefined;
}

/** The solution that a level's file gave, if any. */
export function givenSolution(level: Level): string | undefined {
  const place = placeOf(level);
  return place?.collection.levels[place.index]?.solution;
}

export function rememberLevel(level: Level): void {
  remember(LAST_LEVEL, href({ screen: "play", level }));
}

/** The level last shown, or else the very first. */
export function lastLevel(): Level {
  const { level } = parse(recall(LAST_LEVEL) ?? "");
  return level && !level_fault(level.board) ? level : collections.peek()[0]!.levels[0]!;
}
