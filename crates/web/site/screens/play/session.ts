/** One game on the screen: what a player can do, and what they are told. */

import { effect, signal, untracked } from "@preact/signals";

import { Rewind } from "../../../generated/rules.js";
import { type Deadlock, deadlock, Game, hint, solve } from "../../../package/index.js";
import { tryPlay, viewOf } from "../../board/view.js";
import { sentences, t } from "../../language/text.js";
import { say, type Verdict } from "../../parts/controls.js";
import { length, moveCount, sentence } from "../../parts/text.js";
import { patiently } from "../../state/downloads.js";
import { listed } from "../../state/library.js";
import { memoryLimit } from "../../state/limits.js";
import { failed, notify } from "../../state/notices.js";
import { type Attempt, progressOf, saveAside, saveGame } from "../../state/progress.js";
import { amend, type Level } from "../../state/route.js";

const STEP_MS = 60;
/** A long walk is hurried, to take about this many steps' time. */
const MOST_FRAMES = 25;
const HINT_SECONDS = 30;
const PROBE_SECONDS = 5;
const START: Attempt = { moves: "", assisted: false };

export class Session {
  readonly level: Level;
  readonly game: Game;
  readonly view;
  /** Why the position is lost, if that is known. */
  readonly dead = signal<Deadlock | null>(null);
  /** The walk and push that the hint on show suggests. */
  readonly advice = signal<string | null>(null);
  /** The answer to the last thing that the player did, if it needs one. */
  readonly message = signal<Verdict | null>(null);
  /** Whether the game is a link's, and stands beside one of the player's own. */
  readonly isGuest = signal(false);

  #assisted = false;
  /** Whether the game came from a link, and is not yet the saved one. */
  #linked = false;
  /** The moves of the saved game, when this tab last read or wrote them. */
  #saved?: string;
  /** The game before each of the player's actions, so that one undo takes back a whole drag. */
  #past: Attempt[] = [];
  #future: Attempt[] = [];
  /** Moves that are still to be shown. */
  #pending = "";
  #timer?: ReturnType<typeof setTimeout>;
  #thinking = new AbortController();
  readonly #ended = new AbortController();
  /** Solutions that searches have found, from the start. */
  readonly #found: string[] = [];
  /** The moves up to the last push. Walking cannot change whether a position is lost. */
  #checked?: string;

  /** Takes up the moves of a link, or else the saved game. */
  constructor(level: Level, linked?: string) {
    this.game = new Game(level.board);
    this.level = { ...level, board: this.game.level };
    const saved = progressOf(this.game.level).game ?? START;
    this.#saved = saved.moves;
    const isOther = !!linked && linked !== saved.moves;
    if (isOther && tryPlay(this.game, linked)) {
      // Somebody else may have made them.
      this.#assisted = this.#linked = true;
      this.isGuest.value = saved.moves !== "";
    } else {
      if (isOther)
        notify({ text: t("The moves in this link do not fit its level."), warning: true });
      if (linked) amend({ screen: "play", level });
      this.game.play(saved.moves);
      this.#assisted = saved.assisted;
      // A restart can be undone after a reload too.
      if (this.abandoned) this.#past.push(this.abandoned);
    }
    this.view = signal(viewOf(this.game));
    if (this.isWon) this.message.value = this.#praise([]);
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

  /** The game that was given up, while the player is still at the start. */
  get abandoned(): Attempt | undefined {
    const [latest] = progressOf(this.game.level).earlier;
    return this.game.moves === "" && !latest?.won ? latest : undefined;
  }

  /** Starts to follow the other tabs, and to watch for dead ends, which loads the solver. */
  begin(): void {
    const { signal } = this.#ended;
    const stop = effect(() => {
      const saved = progressOf(this.game.level).game ?? START;
      untracked(() => this.#follow(saved));
    });
    signal.addEventListener("abort", () => stop());
    addEventListener("pagehide", () => this.settle(), { signal });
    this.#lookForDeadEnd();
  }

  end(): void {
    this.#ended.abort();
    this.settle();
    this.#thinking.abort();
  }

  /** Makes a step, or shows a longer way step by step. */
  act(moves: string): void {
    this.settle();
    const before = this.#now;
    if (this.isWon || !moves || !this.game.play(moves.charAt(0))) return;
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

  /** Starts a new game, which is the player's own whatever help the last one had. */
  restart(): void {
    this.settle();
    if (this.game.moves !== "") this.turnTo(START);
  }

  /** Changes to another game of this level, in a way that can be undone. */
  turnTo(game: Attempt): void {
    this.settle();
    this.#past.push(this.#now);
    this.#future = [];
    this.#assisted = game.assisted;
    this.#jump(game);
  }

  /** Goes from a link's game to the player's own. */
  leaveLink(): void {
    this.settle();
    this.#linked = this.isGuest.value = false;
    this.#saved = undefined;
    amend({ screen: "play", level: this.level });
    this.#follow(progressOf(this.game.level).game ?? START);
  }

  /** Shows the next push, or makes the one on show. */
  hint(): void {
    this.settle();
    if (this.isWon) return;
    if (this.advice.value) return this.act(this.advice.value);
    this.#think(
      () => t("Looking for a solution…"),
      async (signal) => {
        const after = this.game.moves;
        let way = this.#knownWay(this.game);
        if (!way) {
          const options = this.#options(after, HINT_SECONDS, signal);
          const result = await patiently(() => hint(this.game.level, options), signal);
          signal.throwIfAborted();
          if (result.status === "unsolvable") {
            const message = "the solver has proved that this position has no solution";
            this.dead.value ??= { message, culprits: result.culprits ?? [] };
            return null;
          }
          if (!result.solution)
            return say("bad", () => sentences(t("No hint."), sentence(result.message)));
          this.#found.push(after + (way = result.solution));
        }
        this.#assisted = true;
        this.#save();
        this.advice.value = /^[lurd]*[LURD]/.exec(way)?.[0] ?? null;
        return say("info", () =>
          t("Push the marked box along its arrow, or ask again to see it done."),
        );
      },
    );
  }

  /** Goes back to the last position that can be solved. */
  rescue(): void {
    this.settle();
    if (this.isWon || this.game.moves === "") return;
    this.#think(
      () => t("Looking for the last solvable position…"),
      async (signal) => {
        const moves = this.game.moves;
        const rewind = new Rewind(moves);
        const known = this.#knownSolvable();
        let isSure = true;
        for (let kept; (kept = rewind.probe()) !== undefined;) {
          if (kept <= known) {
            rewind.answer(true);
            continue;
          }
          const options = this.#options(moves.slice(0, kept), PROBE_SECONDS, signal);
          const result = await patiently(() => solve(this.game.level, options), signal);
          signal.throwIfAborted();
          isSure &&= result.status !== "limit";
          rewind.answer(result.status === "solved");
        }
        const kept = rewind.result();
        if (kept === undefined) {
          return say("bad", () =>
            isSure
              ? t("This level has no solution at all.")
              : t("The solver could not tell in time."),
          );
        }
        this.#assisted = true;
        if (kept === moves.length) {
          this.#save();
          return say("good", () => t("This position can still be solved."));
        }
        this.turnTo({ moves: moves.slice(0, kept), assisted: true });
        return say("good", () => {
          const back = { moves: moveCount(moves.length - kept) };
          return isSure
            ? t("Went back {moves}, to the last position that can be solved.", back)
            : t("Went back {moves}, to the last position that is known to be solvable.", back);
        });
      },
    );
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

  #knownSolutions(): string[] {
    const { solutions, found } = progressOf(this.game.level);
    const given = listed(this.level)?.solution ?? [];
    return [solutions.map(({ moves }) => moves), found, this.#found, given].flat();
  }

  #knownWay(game: Game, solutions = this.#knownSolutions()): string | undefined {
    const ways = solutions.flatMap((solution) => game.follow(solution) || []);
    return ways.sort((a, b) => a.length - b.length)[0];
  }

  /** The most moves of this game after which a known solution can be joined, or else -1. */
  #knownSolvable(): number {
    const [moves, solutions] = [this.game.moves, this.#knownSolutions()];
    const game = new Game(this.game.level);
    game.play(moves);
    let kept = moves.length;
    // Walking changes nothing, so only the position before each push is looked at.
    while (
      kept >= 0 &&
      !(/^[LURD]?$/.test(moves.charAt(kept)) && this.#knownWay(game, solutions))
    ) {
      game.undo();
      kept--;
    }
    game.rules.free();
    return kept;
  }

  #think(words: () => string, work: (signal: AbortSignal) => Promise<Verdict | null>): void {
    this.cancel();
    const { signal } = (this.#thinking = new AbortController());
    this.message.value = say("busy", words);
    work(signal).then(
      (verdict) => (this.message.value = verdict),
      (error: unknown) => {
        if (!signal.aborted) this.cancel();
        failed(t("The solver cannot run"))(error);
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

  #jump({ moves, assisted }: Attempt): void {
    this.#assisted ||= assisted;
    this.game.undo(Infinity);
    tryPlay(this.game, moves, Infinity);
    this.#changed();
  }

  /** Takes up the saved game, if another tab has changed it. */
  #follow({ moves, assisted }: Attempt): void {
    if (this.#linked) return;
    this.#assisted ||= assisted;
    if (moves === this.#saved) return;
    this.#saved = moves;
    this.#assisted = assisted;
    [this.#past, this.#future, this.#pending] = [[], [], ""];
    clearTimeout(this.#timer);
    this.game.undo(Infinity);
    this.game.play(moves);
    this.cancel();
    this.view.value = viewOf(this.game);
    this.#lookForDeadEnd();
  }

  #changed(): void {
    const advice = this.advice.value;
    const shown = this.message.value;
    this.cancel();
    this.view.value = viewOf(this.game);
    if (this.#pending) return;
    const before = progressOf(this.game.level).solutions;
    this.#save();
    if (this.isWon) {
      this.message.value = this.#praise(before);
    } else if (advice && this.#checked === this.#throughLastPush()) {
      // The hint holds while the player walks to the box.
      this.advice.value = /^[lurd]*[LURD]/.exec(this.#knownWay(this.game) ?? "")?.[0] ?? null;
      if (this.advice.value) this.message.value = shown;
    }
    this.#lookForDeadEnd();
  }

  /** `before` holds the best solutions that came before this one. */
  #praise(before: Attempt[]): Verdict {
    const { moves } = this.game;
    const own = (all: Attempt[]) => all.flatMap((best) => (best.assisted ? [] : best.moves));
    const isNew = !own(before).includes(moves);
    const rank = isNew ? own(progressOf(this.game.level).solutions).indexOf(moves) : -1;
    const assisted = this.#assisted;
    return say("good", () =>
      sentences(
        t("Solved in {length}.", { length: length(moves) }),
        assisted ? t("With help.") : [t("A new best!"), t("A new best by pushes!")][rank],
      ),
    );
  }

  #save(): void {
    const { level } = this;
    const game = { ...this.#now, won: this.isWon || undefined };
    if (this.#linked) {
      // A link's game never takes the place of the player's own.
      this.#linked = this.isGuest.value = !!progressOf(level.board).game?.moves;
      const moves = this.#linked ? game.moves : undefined;
      // Once the player has left, the address is another screen's.
      if (!this.#ended.signal.aborted) amend({ screen: "play", level, moves });
      if (this.#linked) return saveAside(level, game);
    }
    this.#saved = game.won ? "" : game.moves;
    saveGame(level, game);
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
    patiently(() => deadlock(this.game.level, { after }), this.#ended.signal).then(
      (found) => {
        if (found && after === this.#checked) this.dead.value = found;
      },
      failed(t("Dead ends cannot be marked")),
    );
  }
}
