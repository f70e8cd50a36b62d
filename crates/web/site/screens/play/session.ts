/** One level on the screen: what a player can do, and what they are told. */

import { effect, signal, untracked } from "@preact/signals";

import { Rewind } from "../../../generated/rules.js";
import {
  type Deadlock,
  deadlock,
  type Direction,
  Game,
  hint,
  solve,
} from "../../../package/index.js";
import { tryPlay, viewOf } from "../../board/view.js";
import { sentences, t } from "../../language/text.js";
import { say, type Verdict } from "../../parts/controls.js";
import { length, moveCount, sentence } from "../../parts/text.js";
import { patiently } from "../../state/downloads.js";
import { listed } from "../../state/library.js";
import { memoryLimit } from "../../state/limits.js";
import { failed, notify } from "../../state/notices.js";
import { type Attempt, isBackward, progressOf, saveAside, saveGame } from "../../state/progress.js";
import { amend, type Level } from "../../state/route.js";
import { Backward } from "./backward.js";
import { Playthrough, START } from "./playthrough.js";

const HINT_SECONDS = 30;
const PROBE_SECONDS = 5;

export class Session extends Playthrough<Game> {
  readonly level: Level;
  /** The game of reverse play, which stands beside this one. */
  readonly backward: Backward;
  readonly isBackward = signal(false);
  /** Why the position is lost, if that is known. */
  readonly dead = signal<Deadlock | null>(null);
  /** The walk and push that the hint on show suggests. */
  readonly advice = signal<string | null>(null);
  /** Whether the game is a link's, and stands beside one of the player's own. */
  readonly isGuest = signal(false);

  /** Whether the game came from a link, and is not yet the saved one. */
  #linked = false;
  /** The moves of the saved game, when this tab last read or wrote them. */
  #saved?: string;
  /** How reverse play stood before the last win, for Undo to bring back. */
  #parted?: { game: Attempt; wasShown: boolean };
  /** What to say once the moves being shown have all been made. */
  #done: Verdict | null = null;
  #thinking = new AbortController();
  readonly #ended = new AbortController();
  /** Solutions that searches have found, from the start. */
  readonly #found: string[] = [];
  /** The moves up to the last push. Walking cannot change whether a position is lost. */
  #checked?: string;

  /** Takes up the moves of a link, or else the saved game. */
  constructor(level: Level, linked?: string, isBackward = false) {
    super(new Game(level.board), viewOf);
    this.level = { ...level, board: this.game.level };
    const { game, backward } = progressOf(this.game.level);
    const saved = game ?? START;
    this.#saved = saved.moves;
    this.backward = new Backward(this.level, this.game, () => this.#afterPull());
    this.backward.follow(backward ?? START);
    const isOther = !!linked && linked !== saved.moves;
    if (isOther && tryPlay(this.game, linked)) {
      // Somebody else may have made them.
      this.assisted = this.#linked = true;
      this.isGuest.value = saved.moves !== "" || !!backward;
      this.view.value = viewOf(this.game);
    } else {
      if (isOther)
        notify({ text: t("The moves in this link do not fit its level."), warning: true });
      if (linked) amend({ screen: "play", level });
      this.adopt(saved);
      this.isBackward.value = isBackward;
      // A restart can be undone after a reload too.
      if (this.abandoned) this.past.push(this.abandoned);
    }
    if (this.isWon) this.message.value = this.#praise([]);
  }

  /** The game that is on the screen. */
  get shown(): Playthrough {
    return this.isBackward.value ? this.backward : this;
  }

  /** A level that starts solved needs a push. */
  get isWon(): boolean {
    return /[LURD]/.test(this.moves) && this.game.solved;
  }

  /** The game that was given up, while the player is still at the start. */
  get abandoned(): Attempt | undefined {
    const latest = progressOf(this.game.level).earlier.find(({ moves }) => !isBackward(moves));
    return this.game.moves === "" && !latest?.won ? latest : undefined;
  }

  /** Starts to follow the other tabs, and to watch for dead ends, which loads the solver. */
  begin(): void {
    const { signal } = this.#ended;
    const stop = effect(() => {
      const { game, backward } = progressOf(this.game.level);
      untracked(() => {
        this.#follow(game ?? START);
        this.backward.follow(backward ?? START);
      });
    });
    signal.addEventListener("abort", () => stop());
    addEventListener("pagehide", () => this.shown.settle(), { signal });
    this.#lookForDeadEnd();
  }

  end(): void {
    this.#ended.abort();
    this.shown.settle();
    this.#thinking.abort();
  }

  step(direction: Direction): void {
    this.act(direction);
  }

  /** Shows moves that the solver has found `after` others, and then says `done` unless that wins. */
  actWithHelp(after: string, moves: string, done: Verdict): void {
    // Another tab may have played on meanwhile.
    if (after !== this.game.moves) this.turnTo({ moves: after, assisted: true });
    this.assisted = true;
    this.#done = done;
    this.act(moves);
  }

  override undo(): void {
    this.settle();
    const parted = this.isWon && this.canUndo ? this.#parted : undefined;
    super.undo();
    if (!parted) return;
    this.#parted = undefined;
    this.#face(parted.wasShown);
    this.backward.turnTo(parted.game);
  }

  /** Shows the game of the other direction. A link's game, or one that is won, has none. */
  switchDirection(): void {
    this.shown.settle();
    if (this.#linked) this.leaveLink();
    if (this.isWon) this.restart();
    this.cancel();
    this.#face(!this.isBackward.value);
  }

  /** Changes to a snapshot or an earlier game, in its own direction. */
  resume(game: Attempt): void {
    if (isBackward(game.moves) !== this.isBackward.value) this.switchDirection();
    this.shown.turnTo({ moves: game.moves, assisted: game.assisted });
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
    if (this.advice.value) return void this.act(this.advice.value);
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
        this.assisted = true;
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
        this.assisted = true;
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

  protected load(moves: string): void {
    this.game.restart();
    tryPlay(this.game, moves, Infinity);
  }

  /** Takes up the saved game, if another tab has changed it. */
  #follow(saved: Attempt): void {
    if (this.#linked) return;
    this.assisted ||= saved.assisted;
    if (saved.moves === this.#saved) return;
    this.#saved = saved.moves;
    this.adopt(saved);
    this.cancel();
    this.#lookForDeadEnd();
  }

  protected changed(isSettled: boolean): void {
    const advice = this.advice.value;
    const shown = this.message.value;
    this.cancel();
    if (!isSettled) return;
    [this.message.value, this.#done] = [this.#done, null];
    const before = progressOf(this.game.level).solutions;
    this.#save();
    const joined = this.#joined();
    if (joined) {
      this.jump(joined);
      return this.#sayMet();
    }
    if (this.isWon) {
      this.message.value = this.#praise(before);
      this.#endBackward();
    } else if (advice && this.#checked === this.#throughLastPush()) {
      // The hint holds while the player walks to the box.
      this.advice.value = /^[lurd]*[LURD]/.exec(this.#knownWay(this.game) ?? "")?.[0] ?? null;
      if (this.advice.value) this.message.value = shown;
    }
    this.#lookForDeadEnd();
  }

  #face(isBackward: boolean): void {
    if (isBackward === this.isBackward.value) return;
    this.isBackward.value = isBackward;
    const part = isBackward ? "backward" : undefined;
    if (!this.#ended.signal.aborted) amend({ screen: "play", level: this.level, part });
  }

  /** The solution that the games of the two directions make, if they meet. */
  #joined(): Attempt | undefined {
    const moves = this.isWon || this.#linked ? undefined : this.backward.meet(this.game.moves);
    return moves ? { moves, assisted: this.assisted || this.backward.now.assisted } : undefined;
  }

  #afterPull(): void {
    const joined = this.#joined();
    if (!joined) return;
    const { before } = this.backward;
    this.#face(false);
    this.turnTo(joined);
    this.#parted = { game: before, wasShown: true };
    this.#sayMet();
  }

  #sayMet(): void {
    const praise = this.message.value;
    this.message.value = say("good", () => sentences(t("The two games meet."), praise?.text));
  }

  /** If the backward game outlived a win, the next game would be won by it at once. */
  #endBackward(): void {
    const game = this.backward.now;
    this.#parted = game.moves && !this.#linked ? { game, wasShown: false } : undefined;
    if (this.#parted) this.backward.restart();
  }

  /** `before` holds the best solutions that came before this one. */
  #praise(before: Attempt[]): Verdict {
    const { moves } = this.game;
    const own = (all: Attempt[]) => all.flatMap((best) => (best.assisted ? [] : best.moves));
    const isNew = !own(before).includes(moves);
    const rank = isNew ? own(progressOf(this.game.level).solutions).indexOf(moves) : -1;
    const assisted = this.assisted;
    return say("good", () =>
      sentences(
        t("Solved in {length}.", { length: length(moves) }),
        assisted ? t("With help.") : [t("A new best!"), t("A new best by pushes!")][rank],
      ),
    );
  }

  #save(): void {
    const { level } = this;
    const game = { ...this.now, won: this.isWon || undefined };
    if (this.#linked) {
      // A link's game never takes the place of the player's own.
      const own = progressOf(level.board);
      this.#linked = this.isGuest.value = !!(own.game?.moves || own.backward);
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
