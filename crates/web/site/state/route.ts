/** The address is the state: it names the screen, and carries the level and any moves. */

import { signal } from "@preact/signals";

import type { Named } from "./progress.js";

/** Those in the menu. */
export const SCREENS = ["play", "levels", "solve", "edit", "learn"] as const;
export type Screen = (typeof SCREENS)[number] | "picture";

/** A level, with whatever is known of it. */
export interface Level {
  board: string;
  title: string;
  author?: string;
  /** The id of its collection. */
  from?: string;
  /** The id of the design that it is. */
  id?: string;
  /** A solution that came with it. */
  solution?: string;
  /** All the move lists that its file has for it. */
  solutions?: Named[];
  snapshots?: Named[];
}

export interface Route {
  screen: Screen;
  level?: Level;
  moves?: string;
  /** Which part of the screen: a lesson, a collection, `backward` play, or one of a level's solutions. */
  part?: string;
  /** The number of the level to show in a collection. */
  at?: number;
}

// Characters that a link need not escape, and that chat programs do not cut it short at.
const PLAIN = "# .$*@+\n";
const LINKED = "w-gbBpP_";

function swap(text: string, from: string, to: string): string {
  return text.replace(/./gs, (character) => to[from.indexOf(character)] ?? character);
}

/** The fragment of a route's address. */
export function href({ screen, level, moves, part, at }: Route): string {
  const { board: text = "", title, author, from, id } = level ?? {};
  const board = swap(text, PLAIN, LINKED);
  // A board that has some of those characters itself goes as it is.
  const drawn = swap(board, LINKED, PLAIN) === text ? { board } : { text };
  const fields = Object.entries({ part, at, title, author, from, id, ...drawn, moves });
  const query = new URLSearchParams(fields.filter(([, value]) => value) as string[][]).toString();
  return `#${screen}${query && "?"}${query}`;
}

export function parse(fragment: string): Route {
  const [, name, query] = /^#?([^?]*)\??(.*)/s.exec(fragment) ?? [];
  const { board, text, title = "", author, from, id, moves, part, at } = fields(query);
  // A board that somebody wrote into the link as plain XSB is left as it is.
  const plain = text ?? (board?.includes("#") ? board : board && swap(board, LINKED, PLAIN));
  const level = plain ? { board: plain, title, author, from, id } : undefined;
  const screen = [...SCREENS, "picture" as const].find((screen) => screen === name) ?? "play";
  return { screen, level, moves, part, at: Math.floor(Number(at)) || undefined };
}

function fields(query: string | undefined): Partial<Record<string, string>> {
  return Object.fromEntries(new URLSearchParams(query));
}

export const route = signal(parse(location.hash));
addEventListener("hashchange", () => (route.value = parse(location.hash)));

export function go(to: Route): void {
  location.hash = href(to);
}

/** Changes what a reload would show, and leaves the screen alone. */
export function amend(to: Route): void {
  try {
    history.replaceState(null, "", href(to));
  } catch {
    // Some browsers refuse to do this many times a second. The next change puts it right.
  }
}
