/** Games and solutions. They follow the board, whatever its title or file. */

import { level_fault, Saved } from "../../generated/rules.js";
import { setAside } from "./earlier.js";
import type { Level } from "./route.js";
import { Store } from "./store.js";

export interface Attempt {
  moves: string;
  assisted: boolean;
  /** Whether the game is over. */
  won?: boolean;
}

/** What the rules check and rank. */
export interface Played {
  /** The unfinished game. It has no moves if it has had nothing but a hint. */
  game: Attempt | null;
  /** The player's own before the helped ones, and the fewest moves before the fewest pushes. */
  solutions: Attempt[];
}

export interface Progress extends Played {
  /** Games that were won, restarted, undone or replaced, latest first. */
  earlier: Attempt[];
  /** The solver's best by moves and by pushes. They earn no tick. */
  found: string[];
}

/** As it is stored. The first release wrote no more than `board`, `title` and `Played`. */
type Entry = Played & Partial<Progress> & Omit<Level, "title"> & { title: string | null };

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

/** What replays and is among the best, and whether that is all of it. */
function sift(board: string, { game = null, solutions = [] }: Partial<Played>) {
  return withRules(board, (saved) => {
    const isWhole = saved.merge(JSON.stringify({ board, game, solutions }));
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
  const key = withRules(board, (saved) => saved.key());
  const entry = entries.get(key);
  if (!entry) return { game: null, solutions: [], earlier: [], found: [] };
  const { game, solutions, isWhole } = sift(board, entry);
  if (!isWhole) entries.warnOfDamage(key);
  return {
    game: entry.game?.moves === "" ? entry.game : game,
    solutions,
    earlier: entry.earlier ?? [],
    found: entry.found?.length ? shortest(board, entry.found) : [],
  };
}

/** The player's score, and then their best by pushes if that is another. */
export function bestsOf(solutions: Attempt[]): Attempt[] {
  return solutions.filter(({ assisted }) => assisted === solutions[0]!.assisted);
}

/** Every level that has a game or a solution. */
export function playedLevels(): Level[] {
  return entries
    .all()
    .filter(
      (entry) => entry.game?.moves || entry.solutions[0] || entry.earlier?.[0] || entry.found?.[0],
    )
    .filter(({ board }) => !level_fault(board))
    .map(({ board, title, author, id }) => ({ board, title: String(title ?? ""), author, id }));
}

/** Says whether the change will outlive the page. */
function change(level: Level, next: (stored: Progress) => Partial<Progress>): boolean {
  const key = withRules(level.board, (saved) => saved.key());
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
  /** `aside` is a game that differs from the stored one, and so became an earlier game. */
  game?: "current" | "aside";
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

  const next = { ...stored, solutions, found };
  const [own, theirs] = [stored.game?.moves ?? "", other.game?.moves ?? ""];
  let game: Gain["game"];
  if (theirs.startsWith(own) && theirs !== own) {
    [game, next.game] = ["current", other.game];
  } else if (
    ![own, ...stored.earlier.map(({ moves }) => moves)].some((moves) => moves.startsWith(theirs))
  ) {
    [game, next.earlier] = ["aside", setAside(stored.earlier, other.game, own)];
  }
  const isRefused = (added > 0 || !!game) && !change(level, () => next);
  return { solutions: added, game, isRefused };
}
