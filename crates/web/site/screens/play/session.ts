/** One game on the screen: what a player can do, and what they are told. */

import { signal } from "@preact/signals";

import { Rewind } from "../../../generated/rules.js";
import { type Deadlock, deadlock, Game, hint, solve } from "../../../package/index.js";
import { tryPlay, viewOf } from "../../board/view.js";
import type { Verdict } from "../../parts/controls.js";
import { count, length, sentence } from "../../parts/text.js";
import { givenSolution } from "../../state/library.js";
import { memoryLimit } from "../../state/limits.js";
import { failed, notify } from "../../state/notices.js";
import { type Attempt, progressOf, save } from "../../state/progress.js";
import { amend, type Level } from "../../state/route.js";

const STEP_MS = 60;
/** A long walk is hurried, to take about this many steps' time. */
const MOST_FRAMES = 25;
const HINT_SECONDS = 30;
const PROBE_SECONDS = 5;

export class Session {
  readonly game: Game;
  readonly view;
  /** Why the position is lost, if that is known. */
  readonly dead = signal<Deadlock | null>(null);
  /** The walk and push that the hint on show suggests. */
  readonly advice = signal<string | null>(null);
  /** The answer to the last thing that the player did, if it needs one. */
  readonly message = signal<Verdict | null>(null);

  #assisted = false;
  #linked = false;
  /** The game before each of the player's actions, so that one undo takes back a whole drag. */
  #past: Attempt[] = [];
  #future: Attempt[] = [];
  /** Moves that are still to be shown. */
  #pending = "";
  #timer?: ReturnType<typeof setTimeout>;
  #thinking = new AbortController();
  /** Solutions that searches have found, from the start. */
  readonly #found: string[] = [];
  /** The moves up to the last push. Walking cannot change whether a position is lost. */
  #checked?: string;

  /** Takes up the moves of a link, or else the saved game. */
  constructor(
    readonly level: Level,
    linked?: string,
  ) {
    this.game = new Game(level.board);
    const saved = progressOf(this.game.level).game;
    if (linked && tryPlay(this.game, linked)) {
      // Somebody else may have made them.
      this.#assisted = this.#linked = true;
    } else {
      if (linked) notify({ text: "The moves in this link do not fit its level.", warning: true });
      this.game.play(saved?.moves ?? "");
      this.#assisted = saved?.assisted ?? false;
    }
    this.view = signal(viewOf(this.game));
    if (this.isWon) this.message.value = this.#praise(false);
  }

  /** A level that starts solved needs a push. */
  get isWon(): boolean {
    return this.game.solved && this.game.pushes > 0;
  }

  get canUndo(): boolean {
    return this.#past.length > 0 || this.game.moves !== "";
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Starts to watch for dead ends, which loads the solver. */
  begin(): void {
    this.#lookForDeadEnd();
  }

  end(): void {
    this.settle();
    this.#thinking.abort();
  }

  /** Makes a step, or shows a longer way step by step. */
  act(moves: string): void {
    this.settle();
    const before = this.#now;
    if (this.isWon || !moves || !this.game.play(moves.charAt(0))) return;
    // A game from the very start is the player's own again, unless it follows a hint.
    if (before.moves === "" && !this.advice.value) this.#assisted = false;
    this.#past.push(before);
    this.#future = [];
    this.#pending = moves.slice(1);
    this.#continue(Math.ceil(moves.length / MOST_FRAMES));
  }

  /** Finishes at once whatever is being shown. */
  settle(): void {
    clearTimeout(this.#timer);
    if (this.#pending) this.#advance(Infinity);
  }

  undo(): void {
    this.settle();
    if (!this.canUndo) return;
    const now = this.#now;
    this.#future.push(now);
    this.#jump(this.#past.pop() ?? { ...now, moves: now.moves.slice(0, -1) });
  }

  redo(): void {
    this.settle();
    const next = this.#future.pop();
    if (next === undefined) return;
    this.#past.push(this.#now);
    this.#jump(next);
  }

  restart(): void {
    this.settle();
    this.#cutTo(0);
  }

  /** Shows the next push, or makes the one on show. */
  hint(): void {
    this.settle();
    if (this.isWon) return;
    if (this.advice.value) return this.act(this.advice.value);
    this.#think("Looking for a solution…", async (signal) => {
      const after = this.game.moves;
      let way = this.#knownWay();
      if (!way) {
        const result = await hint(this.game.level, this.#options(after, HINT_SECONDS, signal));
        signal.throwIfAborted();
        if (result.status === "unsolvable") {
          const message = "the solver has proved that this position has no solution";
          this.dead.value ??= { message, culprits: result.culprits ?? [] };
          return null;
        }
        if (!result.solution) return { tone: "bad", text: `No hint. ${sentence(result.message)}` };
        this.#found.push(after + (way = result.solution));
      }
      this.#assisted = true;
      this.#save();
      this.advice.value = /^[lurd]*[LURD]/.exec(way)?.[0] ?? null;
      return {
        tone: "info",
        text: "Push the marked box along its arrow, or ask again to see it done.",
      };
    });
  }

  /** Goes back to the last position that can be solved. */
  rescue(): void {
    this.settle();
    this.#think("Looking for the last solvable position…", async (signal) => {
      const moves = this.game.moves;
      const rewind = new Rewind(moves);
      let isSure = true;
      for (let kept; (kept = rewind.probe()) !== undefined;) {
        const after = moves.slice(0, kept);
        const result = await solve(this.game.level, this.#options(after, PROBE_SECONDS, signal));
        signal.throwIfAborted();
        isSure &&= result.status !== "limit";
        rewind.answer(result.status === "solved");
      }
      const kept = rewind.result();
      if (kept === undefined) {
        const text = isSure
          ? "This level has no solution at all."
          : "The solver could not tell in time.";
        return { tone: "bad", text };
      }
      this.#assisted = true;
      this.#cutTo(kept);
      this.#save();
      if (kept === moves.length)
        return { tone: "good", text: "This position can still be solved." };
      const where = isSure ? "that can be solved" : "that is known to be solvable";
      const text = `Went back ${count(moves.length - kept, "move")}, to the last position ${where}.`;
      return { tone: "good", text };
    });
  }

  /** Stops the search under way, and takes any message down. */
  cancel(): void {
    this.#thinking.abort();
    this.message.value = this.advice.value = null;
  }

  get #now(): Attempt {
    return { moves: this.game.moves, assisted: this.#assisted };
  }

  #options(after: string, timeLimit: number, signal: AbortSignal) {
    return { after, timeLimit, signal, memoryLimit, requirePush: true };
  }

  #knownWay(): string | undefined {
    const saved = progressOf(this.game.level).solutions.map(({ moves }) => moves);
    const solutions = [...saved, ...this.#found, givenSolution(this.level) ?? ""];
    const ways = solutions.flatMap((solution) => this.game.follow(solution) || []);
    return ways.sort((a, b) => a.length - b.length)[0];
  }

  #think(text: string, work: (signal: AbortSignal) => Promise<Verdict | null>): void {
    this.cancel();
    const { signal } = (this.#thinking = new AbortController());
    this.message.value = { tone: "busy", text };
    work(signal).then(
      (verdict) => (this.message.value = verdict),
      (error: unknown) => {
        if (!signal.aborted) this.cancel();
        failed("The solver cannot run")(error);
      },
    );
  }

  #continue(stride: number): void {
    this.#changed();
    if (!this.#pending) return;
    this.#timer = setTimeout(() => this.#advance(stride), STEP_MS);
  }

  #advance(stride: number): void {
    this.game.play(this.#pending.slice(0, stride));
    this.#pending = this.#pending.slice(stride);
    this.#continue(stride);
  }

  /** Drops all but the first moves, in a way that can be undone. */
  #cutTo(kept: number): void {
    const now = this.#now;
    if (kept === now.moves.length) return;
    this.#past.push(now);
    this.#future = [];
    this.#jump({ ...now, moves: now.moves.slice(0, kept) });
  }

  #jump({ moves, assisted }: Attempt): void {
    this.#assisted ||= assisted;
    this.game.undo(Infinity);
    this.game.play(moves);
    this.#changed();
  }

  #changed(): void {
    const advice = this.advice.value;
    const shown = this.message.value;
    this.cancel();
    this.view.value = viewOf(this.game);
    if (this.#pending) return;
    const isBest = this.#save();
    if (this.isWon) {
      this.message.value = this.#praise(isBest);
    } else if (advice && this.#checked === this.#throughLastPush()) {
      // The hint holds while the player walks to the box.
      this.advice.value = /^[lurd]*[LURD]/.exec(this.#knownWay() ?? "")?.[0] ?? null;
      if (this.advice.value) this.message.value = shown;
    }
    this.#lookForDeadEnd();
  }

  #praise(isBest: boolean): Verdict {
    const remark = this.#assisted ? " With help." : isBest ? " A new best!" : "";
    return { tone: "good", text: `Solved in ${length(this.game.moves)}.${remark}` };
  }

  #save(): boolean {
    // From now on a reload must bring back the saved game, and not the link's moves.
    if (this.#linked) amend({ screen: "play", level: this.level });
    this.#linked = false;
    return save(this.game, this.#assisted, this.level.title);
  }

  #throughLastPush(): string {
    const moves = this.game.moves;
    return moves.slice(0, Math.max(...[..."LURD"].map((push) => moves.lastIndexOf(push))) + 1);
  }

  #lookForDeadEnd(): void {
    const after = this.#throughLastPush();
    if (after === this.#checked) return;
    // A lost game stays lost, whether or not the quick check can show it again.
    const wasLost =
      this.#checked !== undefined && after.startsWith(this.#checked) && this.dead.value;
    this.dead.value = wasLost ? { ...wasLost, culprits: [] } : null;
    this.#checked = after;
    deadlock(this.game.level, { after }).then((found) => {
      if (found && after === this.#checked) this.dead.value = found;
    }, failed("Dead ends cannot be marked"));
  }
}
