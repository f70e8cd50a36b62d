/** A game of Hanoi, and what the player can do to it. Its moves are kept in the store. */

import { drawings } from "../../../package/pool.js";
import type { TowerGame } from "../../../package/worker.js";
import { keepTower, towerOf } from "../../state/towers.js";
import { PEGS } from "./tower.js";

export interface Turn {
  discs: number;
  /** Two letters each. */
  moves: string;
  game: TowerGame;
  /** The peg whose top disc is in hand. */
  held?: string;
  showsHint?: boolean;
}

export type Change = (turn: Turn) => Turn | Promise<Turn>;

/** The game after those of the moves that are legal, with the fault of the first that is not. */
async function played(discs: number, moves: string): Promise<Turn> {
  const game = await drawings.call("hanoiGame", { discs, moves });
  if (!game.fault) return { discs, moves, game };
  return { ...(await played(discs, moves.slice(0, -2))), game };
}

export function stored(discs: number): Promise<Turn> {
  return played(discs, towerOf(discs).moves);
}

/** Takes up what another tab has done. */
export async function catchUp(turn: Turn): Promise<Turn> {
  if (towerOf(turn.discs).moves === turn.moves) return turn;
  // A damaged record differs from the game that it gives.
  const now = await stored(turn.discs);
  return now.moves === turn.moves ? turn : now;
}

export async function withMoves({ discs }: Turn, moves: string): Promise<Turn> {
  const turn = await played(discs, moves);
  keepTower(discs, turn.moves);
  return turn;
}

/** Nothing if the peg is empty or the game is over. */
export function topOf({ game }: Turn, peg: string | undefined): number | undefined {
  return (game.left !== 0 && peg && game.tops[PEGS.indexOf(peg)]) || undefined;
}

export function take(turn: Turn, peg: string): Turn {
  return topOf(turn, peg) ? { ...turn, held: peg, game: { ...turn.game, fault: null } } : turn;
}

/** Puts down the disc in hand. Without a peg, it goes back. */
export function put(turn: Turn, peg = turn.held): Turn | Promise<Turn> {
  if (!turn.held || peg === turn.held) return { ...turn, held: undefined };
  return withMoves(turn, turn.moves + turn.held + peg);
}

export const undo: Change = (turn) =>
  turn.held ? put(turn) : withMoves(turn, turn.moves.slice(0, -2));

/** The disc in hand goes back, since the hint names a whole move. */
export const hint: Change = (turn) => ({ ...turn, held: undefined, showsHint: true });
