/** The design in the editor. It is saved at every change, and every change can be undone. */

import { signal } from "@preact/signals";

import { level_fault, plain_board } from "../../../generated/rules.js";
import { type Design, designs, levelOf, newDesign } from "../../state/designs.js";
import { listed, nameOf } from "../../state/library.js";
import type { Level } from "../../state/route.js";

/** How many characters of a design's history are stored with it. */
const STORED_HISTORY = 8000;

/** Kept so that its history outlives a visit to another screen. */
let latest: Drawing | undefined;

export class Drawing {
  /** The design as this tab last had it. It is not stored until it is changed. */
  readonly #draft;
  #past: Design[];
  #future: Design[] = [];
  #gesture: unknown;

  /** Opens the design that a level is, or else starts one from it. */
  static of(level: Level): Drawing {
    const own = designs.get(level.id ?? listed(level)?.id ?? "");
    if (latest && latest.design.id === own?.id) return latest;
    // Whoever mends a board that is no level does not become its author.
    const isOthers = !designs
      .all()
      .some((other) => !other.borrowed && other.author === level.author);
    const borrowed = isOthers && !level_fault(level.board);
    return (latest = new Drawing(own ?? { ...newDesign(level), borrowed }));
  }

  private constructor(design: Design) {
    this.#draft = signal(design);
    this.#past = design.past ?? [];
  }

  get design(): Design {
    return designs.get(this.#draft.value.id) ?? this.#draft.value;
  }

  /** The design as other screens see it. It has no id until it is stored. */
  get level(): Level {
    const level = levelOf(this.design);
    return designs.get(level.id!) ? level : { ...level, id: undefined, from: undefined };
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Changes that follow each other with the same `gesture` are undone as one. */
  change(fields: Partial<Pick<Design, "board" | "title" | "author">>, gesture?: unknown): void {
    const { design } = this;
    if (!gesture || gesture !== this.#gesture) this.#remember();
    this.#gesture = gesture;
    const next = { ...design, title: design.title && nameOf(design), ...fields };
    const isRedrawn = plain_board(next.board) !== plain_board(design.board);
    if (next.author !== design.author) next.borrowed = false;
    if (next.borrowed && isRedrawn) [next.author, next.borrowed] = ["", false];
    this.#store(next);
  }

  /** Leaves this design as it is, and starts another. */
  startNew(board: string): void {
    this.#remember();
    this.#draft.value = newDesign({ board, title: "" });
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #remember(): void {
    this.#past.push(this.design);
    this.#future = [];
    this.#gesture = undefined;
  }

  #travel(from: Design[], to: Design[]): void {
    const [now, next] = [this.design, from.pop()];
    if (!next) return;
    to.push(now);
    this.#gesture = undefined;
    if (next.id === now.id) this.#store(next);
    else this.#draft.value = next;
  }

  #store(design: Design): void {
    this.#draft.value = design;
    const past: Design[] = [];
    let room = STORED_HISTORY;
    for (const older of this.#past.filter(({ id }) => id === design.id).reverse()) {
      past.unshift({ ...older, past: undefined });
      if ((room -= JSON.stringify(past[0]).length) < 0) break;
    }
    designs.change(design.id, () => ({ ...design, removed: false, past }));
  }
}
