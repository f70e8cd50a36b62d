/** A part of the level, as the player marks it out for the solver. */

import { signal } from "@preact/signals";

import {
  Cell,
  type Direction,
  solve,
  type SolveOptions,
  type Square,
} from "../../../package/index.js";
import { clamp } from "../../board/camera.js";
import type { TouchHandler } from "../../board/pointers.js";
import {
  cellAt,
  ghosts,
  isSame,
  type Mark,
  marks,
  STEPS,
  type View,
  workerOf,
} from "../../board/view.js";
import { t } from "../../language/text.js";
import { say, type Verdict } from "../../parts/controls.js";
import { length, sentence } from "../../parts/text.js";
import { patiently } from "../../state/downloads.js";
import { memoryLimit } from "../../state/limits.js";
import { toText } from "../edit/sketch.js";
import { solverFailure } from "../solve/findings.js";
import type { Session } from "./session.js";

const PART_SECONDS = 60;
const PIECES = Cell.Box | Cell.Worker;

/** Each kind of part is marked out by choosing two squares: by a drag, two taps or the keys. */
export abstract class Part {
  readonly view;
  readonly message = signal<Verdict | null>(null);
  /** The first of the two squares, and where the finger or the keys' cursor is. */
  protected readonly first = signal<Square | undefined>(undefined);
  protected readonly cursor = signal<Square | undefined>(undefined);
  #pressed?: Square;
  #search = new AbortController();
  /** The moves after which it was marked out. */
  readonly #after: string;

  constructor(
    protected readonly session: Session,
    private readonly close: () => void,
  ) {
    this.view = signal(session.view.value);
    this.#after = session.game.moves;
  }

  /** What to do next. */
  abstract get advice(): string;
  /** What to ask of the solver, once enough is marked out. */
  abstract get request(): SolveOptions | undefined;
  abstract get marks(): Mark[];
  protected abstract canBeFirst(square: Square): boolean;
  protected abstract choose(first: Square, second: Square): void;

  get isBusy(): boolean {
    return this.message.value?.tone === "busy";
  }

  handle: TouchHandler = ({ phase, square: touched }) => {
    if (this.isBusy) return;
    const square = this.#within(touched);
    if (phase === "down") {
      this.#pressed = this.first.value ? undefined : square;
      if (!this.first.value) this.#pick(square);
    }
    if (phase === "cancel") this.first.value = undefined;
    if (phase === "move" && !this.first.value) return "pan";
    // A tap leaves the first square chosen, and a drag chooses both.
    if (phase === "up" && this.first.value && !isSame(square, this.#pressed)) this.#pick(square);
    this.cursor.value = phase === "move" || phase === "down" ? square : undefined;
  };

  moveCursor(direction: Direction): void {
    const [[row, column], [down, across]] = [this.#keyed, STEPS[direction]];
    this.cursor.value = this.#within([row + down, column + across]);
  }

  pickAtCursor(): void {
    if (!this.isBusy) this.#pick((this.cursor.value = this.#keyed));
  }

  /** Searches, and if there is a way, closes and plays it. */
  solve(): void {
    const { request, session } = this;
    if (!request || this.isBusy) return;
    const { signal } = (this.#search = new AbortController());
    const after = this.#after;
    const options = { ...request, after, timeLimit: PART_SECONDS, memoryLimit, signal };
    this.message.value = say("busy", () => t("Searching…"));
    patiently(() => solve(session.level.board, options), signal).then(
      ({ status, solution, message }) => {
        if (signal.aborted) return;
        if (status !== "solved") {
          const cause = message!.replace("after the moves given, ", "");
          this.message.value = say("bad", () => sentence(cause));
        } else if (!solution) {
          this.message.value = say("info", () => t("That part is done already."));
        } else {
          this.close();
          const done = say("good", () =>
            t("The solver did that part in {length}.", { length: length(solution) }),
          );
          session.actWithHelp(after, solution, done);
        }
      },
      (error: Error) => {
        if (!signal.aborted) this.message.value = say("bad", () => solverFailure(error));
      },
    );
  }

  /** Stops the search, or else lets go of the first square, or else closes. */
  cancel(): void {
    if (!this.isBusy && !this.first.value) return this.close();
    this.stop();
    this.message.value = null;
    this.first.value = undefined;
  }

  stop(): void {
    this.#search.abort();
  }

  get #keyed(): Square {
    return this.cursor.value ?? workerOf(this.session.view.value)!;
  }

  #within([row, column]: Square): Square {
    const { width, height } = this.view.value;
    return [clamp(row, 0, height - 1), clamp(column, 0, width - 1)];
  }

  #pick(square: Square): void {
    const first = this.first.value;
    this.message.value = null;
    this.first.value = !first && this.canBeFirst(square) ? square : undefined;
    if (first) this.choose(first, square);
  }
}

/** The goals in a rectangle, to be filled with the boxes in it. */
export class Rectangle extends Part {
  readonly #corners = signal<[Square, Square] | undefined>(undefined);

  get advice(): string {
    if (this.first.value) return t("Now choose the opposite corner.");
    if (this.#corners.value) return t("The solver will fill these goals, moving only these boxes.");
    return t("Drag round some goals and boxes, or choose two corners.");
  }

  get request(): SolveOptions | undefined {
    const corners = this.first.value ? undefined : this.#corners.value;
    return corners && { within: [...corners[0], ...corners[1]] };
  }

  get marks(): Mark[] {
    const [first, cursor] = [this.first.value, this.cursor.value];
    const [square, to] = first ? [first, cursor ?? first] : (this.#corners.value ?? []);
    const area: Mark[] = square ? [{ kind: "area", square, to }] : [];
    return [...area, ...marks("cursor", cursor && [cursor])];
  }

  protected canBeFirst(): boolean {
    return true;
  }

  protected choose(first: Square, second: Square): void {
    this.#corners.value = [first, second];
  }
}

/** A position to reach, set up by moving the pieces freely. */
export class Target extends Part {
  /** Unless the player places the worker, it may end anywhere. */
  #placesWorker = false;

  get advice(): string {
    if (this.first.value) return t("Now choose where it goes.");
    return t("Put boxes where you want them, and the worker too if that matters.");
  }

  get request(): SolveOptions | undefined {
    const { value: view } = this.view;
    if (view === this.session.view.value) return undefined;
    const cells = view.cells.map((cell) => (this.#placesWorker ? cell : cell & ~Cell.Worker));
    return { target: toText({ ...view, cells }).replaceAll(" ", "-") };
  }

  get marks(): Mark[] {
    const [first, cursor] = [this.first.value, this.cursor.value];
    const left = ghosts(this.session.view.value, this.view.value);
    return [...left, ...marks("held", first && [first]), ...marks("cursor", cursor && [cursor])];
  }

  /** Asks for the position of another game. */
  takeFrom(other: View): void {
    const { value: view } = this.view;
    const cells = view.cells.map(
      (cell, index) => (cell & ~PIECES) | (other.cells[index]! & PIECES),
    );
    this.#placesWorker = true;
    this.view.value = { ...view, cells };
  }

  protected canBeFirst(square: Square): boolean {
    const cell = cellAt(this.view.value, square);
    return (cell & Cell.Floor) !== 0 && (cell & PIECES) !== 0;
  }

  /** A box and the worker change places if one is put on the other. */
  protected choose(first: Square, second: Square): void {
    const { value: view } = this.view;
    const [moved, there] = [cellAt(view, first), cellAt(view, second)];
    if (!(there & Cell.Floor) || moved & there & PIECES) return;
    const cells = view.cells.slice();
    cells[first[0] * view.width + first[1]] = (moved & ~PIECES) | (there & PIECES);
    cells[second[0] * view.width + second[1]] = (there & ~PIECES) | (moved & PIECES);
    this.#placesWorker ||= (moved & Cell.Worker) !== 0;
    this.view.value = { ...view, cells };
  }
}
