/** The address is the state: it names the screen, and carries the level and any moves. */

import { signal } from "@preact/signals";

export const SCREENS = ["play", "levels", "solve", "edit", "learn"] as const;
export type Screen = (typeof SCREENS)[number];

/** A level, with whatever is known of it. */
export interface Level {
  board: string;
  title: string;
  author?: string;
  /** The id of its collection. */
  from?: string;
  /** A solution that came with it. */
  solution?: string;
}

export interface Route {
  screen: Screen;
  level?: Level;
  moves?: string;
  /** Which part of the screen: a lesson, or a collection. */
  part?: string;
}

// Characters that a link need not escape, and that chat programs do not cut it short at.
const PLAIN = "# .$*@+\n";
const LINKED = "w-gbBpP_";

function swap(text: string, from: string, to: string): string {
  return text.replace(/./gs, (character) => to[from.indexOf(character)] ?? character);
}

/** The fragment of a route's address. */
export function href({ screen, level, moves, part }: Route): string {
  const board = level && swap(level.board, PLAIN, LINKED);
  const { title, author, from } = level ?? {};
  const fields = Object.entries({ part, title, author, from, board, moves });
  const query = new URLSearchParams(fields.filter(([, value]) => value) as string[][]).toString();
  return `#${screen}${query && "?"}${query}`;
}

export function parse(fragment: string): Route {
  const [, name, query] = /^#?([^?]*)\??(.*)/s.exec(fragment) ?? [];
  const { board, title = "", author, from, moves, part } = fields(query);
  // A board that somebody wrote into the link as plain XSB is left as it is.
  const plain = board?.includes("#") ? board : board && swap(board, LINKED, PLAIN);
  const level = plain ? { board: plain, title, author, from } : undefined;
  return { screen: SCREENS.find((screen) => screen === name) ?? "play", level, moves, part };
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
  history.replaceState(null, "", href(to));
}
