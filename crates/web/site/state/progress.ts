/** Games and solutions. They follow the board, whatever its title or file. */

import { level_fault, Saved } from "../../generated/rules.js";
import { pushesIn } from "../parts/text.js";
import { setAside } from "./earlier.js";
import type { Level } from "./route.js";
import { Store } from "./store.js";

export interface Attempt {
  moves: string;
  assisted: boolean;
  /** Whether the game is over. */
  won?: boolean;
}

/** A snapshot, or one of a file's move lists. */
export interface Named extends Attempt {
  name: string;
}

/** Moves of reverse play open with a jump in brackets, as they do in SOK. */
export function isBackward(moves: string): boolean {
  return moves.startsWith("[");
}

/** What the rules check and rank. */
export interface Played {
  /** The unfinished game. It has no moves if it has had nothing but a hint. */
  game: Attempt | null;
  /** The unfinished game of reverse play. */
  backward: Attempt | null;
  /** Of either direction, oldest first. */
  snapshots: Named[];
  /** The player's own before the helped ones, and the fewest moves before the fewest pushes. */
  solutions: Attempt[];
}

export interface Progress extends Played {
  /** Games that were won, restarted, undone or replaced, in either direction, latest first. */
  earlier: Attempt[];
  /** The solver's best by moves and by pushes. They earn no tick. */
  found: string[];
}

/** As it is stored. The first release wrote no more than `board`, `title`, `game` and `solutions`. */
type Entry = Pick<Played, "solutions"> &
  Partial<Progress> &
  Pick<Level, "board" | "author" | "id"> & { title: string | null };

const entries = new Store<Entry>(
  "board",
  ({ board, solutions, earlier = [], found = [] }) =>
    Array.isArray(solutions) &&
    [board, ...earlier.map(({ moves }) => moves), ...found].every(
      (text) => typeof text === "string",
    ),
);

function withRules<T>(board: string, use: (saved: Saved) => T): T {
  const saved = new Saved(board);
  try {
    return use(saved);
  } finally {
    saved.free();
  }
}

/** The name under which a board's things are stored. */
export function keyOf(board: string): string {
  return withRules(board, (saved) => saved.key());
}

/** What replays and is among the best, and whether that is all of it. */
function sift(board: string, played: Partial<Played>) {
  const { game = null, backward = null, snapshots = [], solutions = [] } = played;
  return withRules(board, (saved) => {
    const isWhole = saved.merge(JSON.stringify({ board, game, backward, snapshots, solutions }));
    return { ...(JSON.parse(saved.json()) as Played), isWhole };
  });
}

/** The best by moves and by pushes. */
function shortest(board: string, solutions: string[]): string[] {
  const attempts = solutions.map((moves) => ({ moves, assisted: true }));
  return sift(board, { solutions: attempts }).solutions.map(({ moves }) => moves);
}

/** Throws if the board is not a level. */
export function progressOf(board: string): Progress {
  const key = keyOf(board);
  const entry = entries.get(key);
  if (!entry)
    return { game: null, backward: null, snapshots: [], solutions: [], earlier: [], found: [] };
  const { game, backward, snapshots, solutions, isWhole } = sift(board, entry);
  if (!isWhole) entries.warnOfDamage(key);
  return {
    game: entry.game?.moves === "" ? entry.game : game,
    backward,
    snapshots,
    solutions,
    earlier: entry.earlier ?? [],
    found: entry.found?.length ? shortest(board, entry.found) : [],
  };
}

/** The player's score, and then their best by pushes if that is another. */
export function bestsOf(solutions: Attempt[]): Attempt[] {
  return solutions.filter(({ assisted }) => assisted === solutions[0]!.assisted);
}

/** Every level that has a game, a snapshot or a solution. */
export function playedLevels(): Level[] {
  return entries
    .all()
    .filter(
      (entry) =>
        entry.game?.moves ||
        entry.backward ||
        entry.snapshots?.[0] ||
        entry.solutions[0] ||
        entry.earlier?.[0] ||
        entry.found?.[0],
    )
    .filter(({ board }) => !level_fault(board))
    .map(({ board, title, author, id }) => ({ board, title: String(title ?? ""), author, id }));
}

/** Says whether the change will outlive the page. */
function change(level: Level, next: (stored: Progress) => Partial<Progress>): boolean {
  const key = keyOf(level.board);
  return entries.change(key, (entry) => {
    const stored = progressOf(level.board);
    return {
      board: level.board,
      title: level.title || (entry?.title ?? null),
      author: level.author || entry?.author,
      id: level.id ?? entry?.id,
      ...stored,
      ...next(stored),
    };
  });
}

/** Saves a game as it stands. If it does not go on from the stored one, that is set aside. */
export function saveGame(level: Level, game: Attempt): void {
  change(level, (stored) => {
    const earlier = setAside(stored.earlier, stored.game, game.moves);
    if (!game.won) return { earlier, game: game.moves || game.assisted ? game : null };
    return { game: null, ...besides(level, { ...stored, game: null, earlier }, game) };
  });
}

/** As {@link saveGame}, for reverse play. A game with no pull is not worth setting aside. */
export function saveBackward(level: Level, game: Attempt): void {
  change(level, ({ earlier, backward }) => ({
    earlier: setAside(earlier, backward && pushesIn(backward.moves) ? backward : null, game.moves),
    backward: game.moves ? game : null,
  }));
}

export function isSameSnapshot(a: Named, b: Named): boolean {
  return a.name === b.name && a.moves === b.moves;
}

export function saveSnapshot(level: Level, snapshot: Named): void {
  change(level, ({ snapshots }) => ({
    snapshots: [...snapshots.filter((other) => !isSameSnapshot(other, snapshot)), snapshot],
  }));
}

export function removeSnapshot(level: Level, snapshot: Named): void {
  change(level, ({ snapshots }) => ({
    snapshots: snapshots.filter((other) => !isSameSnapshot(other, snapshot)),
  }));
}

/** Saves a game, and leaves the stored one as it is. */
export function saveAside(level: Level, game: Attempt): void {
  change(level, (stored) => besides(level, stored, game));
}

function besides({ board }: Level, stored: Progress, game: Attempt): Partial<Progress> {
  return {
    earlier: setAside(stored.earlier, game, stored.game?.moves ?? ""),
    solutions: sift(board, { solutions: [...stored.solutions, game] }).solutions,
  };
}

/** Keeps one of the solver's solutions, if it is its best by moves or by pushes. */
export function saveFound(level: Level, moves: string): void {
  change(level, ({ found }) => ({ found: shortest(level.board, [...found, moves]) }));
}

/** What an import added to one level. */
export interface Gain {
  solutions: number;
  snapshots: number;
  /** `aside` is a game that differs from the stored one, and so became an earlier game. */
  games: ("current" | "aside")[];
  /** Whether storage refused it. */
  isRefused: boolean;
}

/** Adds progress from elsewhere. Nothing stored is lost to it, and nothing is written in vain. */
export function addProgress(level: Level, other: Omit<Progress, "earlier">): Gain {
  const { board } = level;
  const stored = progressOf(board);
  const { solutions } = sift(board, { solutions: [...stored.solutions, ...other.solutions] });
  const found = shortest(board, [...stored.found, ...other.found]);
  const named = (attempts: Attempt[]) => attempts.map(({ moves, assisted }) => moves + assisted);
  const known = new Set([...named(stored.solutions), ...stored.found]);
  const added = [...named(solutions), ...found].filter((name) => !known.has(name)).length;

  const identity = ({ name, moves }: Named) => `${moves} ${name}`;
  const had = new Set(stored.snapshots.map(identity));
  const snapshots = other.snapshots.filter((snapshot) => !had.has(identity(snapshot)));

  const next = { ...stored, solutions, found, snapshots: [...stored.snapshots, ...snapshots] };
  const games: Gain["games"] = [];
  for (const direction of ["game", "backward"] as const) {
    const [own, theirs] = [stored[direction]?.moves ?? "", other[direction]?.moves ?? ""];
    const known = [own, ...stored.earlier.map(({ moves }) => moves)];
    if (theirs.startsWith(own) && theirs !== own) {
      next[direction] = other[direction];
      games.push("current");
    } else if (!known.some((moves) => moves.startsWith(theirs))) {
      next.earlier = setAside(next.earlier, other[direction], own);
      games.push("aside");
    }
  }
  const isRefused = added + snapshots.length + games.length > 0 && !change(level, () => next);
  return { solutions: added, snapshots: snapshots.length, games, isRefused };
}
