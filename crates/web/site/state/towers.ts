/** The towers of Learn: one game for each number of discs. */

import { setAside } from "./earlier.js";
import { Store } from "./store.js";

/** A move is the letters of two pegs. */
export interface KeptTower {
  moves: string;
  /** Games that were restarted, undone or replaced, latest first. */
  earlier: { moves: string }[];
}

const towers = new Store<KeptTower>("tower", (tower) =>
  [tower, ...tower.earlier].every(({ moves }) => /^([ABC]{2})*$/.test(moves)),
);

/** The game with this many discs. A component that reads it follows every tab's moves. */
export function towerOf(discs: number): KeptTower {
  return towers.get(`${discs}`) ?? { moves: "", earlier: [] };
}

/** Saves a game. If it does not go on from the stored one, that becomes an earlier game. */
export function keepTower(discs: number, moves: string): void {
  towers.change(`${discs}`, (stored) => ({
    moves,
    earlier: setAside(stored?.earlier ?? [], stored && { moves: stored.moves }, moves),
  }));
}
