/**
 * Games and best solutions. Each board has a key of its own in local storage, so damage to one
 * costs no other, and each change starts from what is stored, so two tabs lose nothing.
 */

import { signal } from "@preact/signals";

import { Saved } from "../../generated/rules.js";
import type { Game } from "../../package/index.js";
import { errands } from "../../package/pool.js";
import { count } from "../parts/text.js";
import { failed, notify } from "./notices.js";
import { bytesOf, download } from "./share.js";

export interface Attempt {
  moves: string;
  assisted: boolean;
}

export interface Progress {
  /** The unfinished game. */
  game: Attempt | null;
  /** The best first. */
  solutions: Attempt[];
}

const PREFIX = "pushpeg:board:";

/** What storage refused, kept for this visit. */
const unsaved = new Map<string, string>();
const warned = new Set<string>();

/** Changes whenever progress does, so that whatever shows it is drawn again. */
const revision = signal(0);
addEventListener("storage", () => revision.value++);

function warnOnce(topic: string, text: string): void {
  if (warned.has(topic)) return;
  warned.add(topic);
  const action = topic === "refused" ? { label: "Export", run: exportProgress } : undefined;
  notify({ text, warning: true, action });
}

/** Reads a value. Storage that is switched off holds nothing. */
export function recall(key: string): string | null {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Stores a value, or says that it cannot. What was stored before is then still there. */
export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    const cause = "The browser's storage is full or switched off";
    warnOnce("refused", `${cause}, so new progress lasts only until you close this page.`);
  }
}

function warnOfDamage(key: string): void {
  warnOnce(key, "The saved progress of one level is damaged. Everything else was kept.");
}

/** Lends out a board's record. Throws if the board is not a level. */
function withRecord<T>(board: string, use: (record: Saved, key: string) => T): T {
  const record = new Saved(board);
  try {
    const key = PREFIX + record.key();
    const json = recall(key);
    if (json !== null && !record.merge(json)) warnOfDamage(key);
    return use(record, key);
  } finally {
    record.free();
  }
}

export function progressOf(board: string): Progress {
  void revision.value;
  return withRecord(board, (record) => JSON.parse(record.json()) as Progress);
}

/** Saves a game as it stands, and says whether it is a new best solution. */
export function save(game: Game, assisted: boolean, title: string): boolean {
  return withRecord(game.level, (record, key) => {
    const isBest = record.note(game.rules, assisted, title);
    remember(key, record.json());
    revision.value++;
    return isBest;
  });
}

function keys(): string[] {
  const all = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) all.add(key);
  } catch {
    // Storage is switched off, and `remember` says so.
  }
  return [...all].filter((key) => key.startsWith(PREFIX)).sort();
}

/** Downloads all progress as one SOK file. */
export function exportProgress(): void {
  const records = keys().flatMap((key) => {
    try {
      const { board } = JSON.parse(recall(key) ?? "") as { board: unknown };
      const progress = progressOf(String(board));
      return progress.game || progress.solutions.length > 0 ? [progress] : [];
    } catch {
      warnOfDamage(key);
      return [];
    }
  });
  if (records.length === 0) return notify({ text: "There is no progress to export yet." });
  errands
    .call("exportProgress", JSON.stringify(records))
    .then((text) => download("pushpeg-progress.sok", text), failed("Cannot export"));
}

/** Adds the progress in a SOK file. No best solution is lost to a worse one. */
export async function importProgress(file: Blob): Promise<void> {
  const { records, damage } = await errands.call("importProgress", await bytesOf(file));
  for (const imported of records) {
    withRecord(imported.board, (record, key) => {
      record.merge(JSON.stringify(imported));
      remember(key, record.json());
    });
  }
  revision.value++;
  const done = `Imported the progress of ${count(records.length, "level")}.`;
  const lost = damage.length > 0 ? ` Left out: ${damage.slice(0, 3).join("; ")}.` : "";
  notify({ text: done + lost, warning: damage.length > 0 });
}
