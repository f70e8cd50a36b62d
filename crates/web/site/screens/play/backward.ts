/** Reverse play: the boxes start on the goals, and the worker pulls them. */

import { signal } from "@preact/signals";

import * as wasm from "../../../generated/rules.js";
import { squaresIn } from "../../../package/game.js";
import { Cell, type Direction, type Game, type Square } from "../../../package/index.js";
import type { View } from "../../board/view.js";
import { type Attempt, saveBackward } from "../../state/progress.js";
import type { Level } from "../../state/route.js";
import { Playthrough, type Rules } from "./playthrough.js";

const FACING = { L: "r", U: "d", R: "l", D: "u", l: "l", u: "u", r: "r", d: "d" } as const;

class BackwardGame implements Rules {
  readonly rules: wasm.Backward;
  /** The moves that every game starts with: a jump, if the level has the worker on a goal. */
  readonly #opening: string;

  constructor(private readonly forward: Game) {
    this.rules = new wasm.Backward(forward.level);
    const isOnBox = this.rules.cells().some((cell) => cell & Cell.Worker && cell & Cell.Box);
    if (isOnBox) this.rules.play(this.rules.next_area() ?? "");
    this.#opening = this.rules.moves();
  }

  /** As SOK has them, but empty at the start. */
  get moves(): string {
    const moves = this.rules.moves();
    return moves === this.#opening ? "" : moves;
  }

  /** The worker faces the box that it pulls. */
  get view(): View {
    const { width, height } = this.forward;
    const facing = (FACING as Partial<Record<string, Direction>>)[this.moves.at(-1) ?? ""];
    return { width, height, cells: this.rules.cells(), facing };
  }

  play(moves: string): boolean {
    return this.rules.play(moves);
  }

  load(moves: string): void {
    this.rules.restart();
    if (!moves || !this.play(moves)) this.play(this.#opening);
  }

  walkTo(to: Square): string | null {
    return this.rules.walk_to(...to) ?? null;
  }

  dragBox(from: Square, to: Square): string | null {
    return this.rules.drag_box(...from, ...to) ?? null;
  }

  dragTargets(from: Square): Square[] {
    return squaresIn(this.rules.drag_targets(...from));
  }
}

export class Backward extends Playthrough<BackwardGame> {
  /** Whether a step away from a box takes it along. */
  readonly grips = signal(true);
  /** The moves of the saved game, when this tab last read or wrote them. */
  #saved = "";

  constructor(
    private readonly level: Level,
    forward: Game,
    private readonly onSettled: () => void,
  ) {
    super(new BackwardGame(forward), (game) => game.view);
  }

  /** It is the forward game that is won, once the two meet. */
  get isWon(): boolean {
    return false;
  }

  /** The jump to the next area between the boxes. There is none after the first pull. */
  get nextArea(): string | undefined {
    return this.game.rules.next_area();
  }

  step(direction: Direction): void {
    if (!(this.grips.value && this.act(direction.toUpperCase()))) this.act(direction);
  }

  /** The solution that this game makes with some forward moves, if they meet. */
  meet(forward: string): string | undefined {
    return this.game.moves ? this.game.rules.meet(forward) : undefined;
  }

  /** Takes up the saved game, if it is not this one. */
  follow(saved: Attempt): void {
    if (saved.moves === this.#saved) return;
    this.#saved = saved.moves;
    this.adopt(saved);
  }

  protected load(moves: string): void {
    this.game.load(moves);
  }

  protected changed(isSettled: boolean): void {
    this.message.value = null;
    if (!isSettled) return;
    this.#saved = this.game.moves;
    saveBackward(this.level, this.now);
    this.onSettled();
  }
}
