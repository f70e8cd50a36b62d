/** What the two directions of play share: moves shown step by step, and undoing them. */

import { type Signal, signal } from "@preact/signals";

import type { Direction, Square } from "../../../package/index.js";
import type { View } from "../../board/view.js";
import type { Verdict } from "../../parts/controls.js";
import type { Attempt } from "../../state/progress.js";

const STEP_MS = 60;
/** A long walk is hurried, to take about this many steps' time. */
const MOST_FRAMES = 25;
/** A letter, or a jump of reverse play. */
const STEP = /\[.*?\]|./g;

export const START: Attempt = { moves: "", assisted: false };

/** The rules of one direction, as `Game` has them. */
export interface Rules {
  readonly moves: string;
  play(moves: string): boolean;
  walkTo(to: Square): string | null;
  dragBox(from: Square, to: Square): string | null;
  dragTargets(from: Square): Square[];
}

export abstract class Playthrough<R extends Rules = Rules> {
  readonly view: Signal<View>;
  /** The answer to the last thing that the player did, if it needs one. */
  readonly message = signal<Verdict | null>(null);

  protected assisted = false;
  /** The game before each of the player's actions, so that one undo takes back a whole drag. */
  protected past: Attempt[] = [];
  #future: Attempt[] = [];
  /** Steps that are still to be shown. */
  #pending: string[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  readonly #viewNow: () => View;

  constructor(
    readonly game: R,
    viewOf: (game: R) => View,
  ) {
    this.#viewNow = () => viewOf(game);
    this.view = signal(viewOf(game));
  }

  abstract get isWon(): boolean;

  /** Makes the step that an arrow or a swipe means. */
  abstract step(direction: Direction): void;

  /** Makes these the moves of the game. If they are not legal, it is left at the start. */
  protected abstract load(moves: string): void;

  /** Hears of every change. It is settled unless more steps are about to be shown. */
  protected abstract changed(isSettled: boolean): void;

  /** The moves made. A component that reads them is drawn again at each change. */
  get moves(): string {
    void this.view.value;
    return this.game.moves;
  }

  get now(): Attempt {
    return { moves: this.game.moves, assisted: this.assisted };
  }

  /** The game before the player's last action. */
  get before(): Attempt {
    const steps = () => this.game.moves.match(STEP) ?? [];
    return this.past.at(-1) ?? { ...this.now, moves: steps().slice(0, -1).join("") };
  }

  get canUndo(): boolean {
    return this.past.length > 0 || this.game.moves !== "";
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Makes a step, or shows a longer way step by step. Says whether it could. */
  act(moves: string): boolean {
    this.settle();
    const [before, [first, ...rest]] = [this.now, moves.match(STEP) ?? []];
    if (this.isWon || !first || !this.game.play(first)) return false;
    this.past.push(before);
    this.#future = [];
    this.#pending = rest;
    this.#continue(Math.ceil((rest.length + 1) / MOST_FRAMES));
    return true;
  }

  /** Finishes at once whatever is being shown. */
  settle(): void {
    clearTimeout(this.#timer);
    if (this.#pending.length > 0) this.#advance(Infinity);
  }

  undo(): void {
    this.settle();
    if (!this.canUndo) return;
    const { before } = this;
    this.past.pop();
    this.#future.push(this.now);
    this.jump(before);
  }

  redo(): void {
    this.settle();
    const next = this.#future.pop();
    if (next === undefined) return;
    this.past.push(this.now);
    this.jump(next);
  }

  /** Starts a new game, which is the player's own whatever help the last one had. */
  restart(): void {
    this.settle();
    if (this.game.moves !== "") this.turnTo(START);
  }

  /** Changes to another game of this level, in a way that can be undone. */
  turnTo(game: Attempt): void {
    this.settle();
    this.past.push(this.now);
    this.#future = [];
    this.assisted = game.assisted;
    this.jump(game);
  }

  protected jump({ moves, assisted }: Attempt): void {
    this.assisted ||= assisted;
    this.#show(moves);
    this.changed(true);
  }

  /** Takes up a game that was saved elsewhere, and forgets all that led to this one. */
  protected adopt({ moves, assisted }: Attempt): void {
    this.assisted = assisted;
    [this.past, this.#future, this.#pending] = [[], [], []];
    clearTimeout(this.#timer);
    this.#show(moves);
  }

  #show(moves: string): void {
    this.load(moves);
    this.view.value = this.#viewNow();
  }

  #continue(stride: number): void {
    this.view.value = this.#viewNow();
    this.changed(this.#pending.length === 0);
    if (this.#pending.length > 0) this.#timer = setTimeout(() => this.#advance(stride), STEP_MS);
  }

  #advance(stride: number): void {
    this.game.play(this.#pending.splice(0, stride).join(""));
    this.#continue(stride);
  }
}
