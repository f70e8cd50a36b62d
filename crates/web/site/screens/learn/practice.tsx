import { useEffect, useMemo, useState } from "preact/hooks";

import { drawings } from "../../../package/pool.js";
import type { TowerGame } from "../../../package/worker.js";
import { Button, Choice, Figures, Status, useKeys, type Verdict } from "../../parts/controls.js";
import { count, sentence } from "../../parts/text.js";
import { failed } from "../../state/notices.js";
import { DISCS, Tower } from "./tower.js";

const PEGS = ["A", "B", "C"];

/** A game, and the pegs chosen in it: two for each move, and one more while a disc is held. */
interface Turn {
  discs: number;
  chosen: string;
  game?: TowerGame;
  showsHint?: boolean;
}

/** The turn after a change, without the last move if that is illegal. */
async function played(discs: number, chosen: string): Promise<Turn> {
  const game = await drawings.call("hanoiGame", { discs, moves: chosen });
  return { discs, game, chosen: game.fault ? chosen.slice(0, -2) : chosen };
}

function choose(turn: Turn, peg: string): Turn | Promise<Turn> {
  const { discs, chosen, game } = turn;
  if (game?.left === 0) return turn;
  if (heldPeg(turn) === peg) return played(discs, chosen.slice(0, -1));
  const isEmpty = !heldPeg(turn) && !game?.tops[PEGS.indexOf(peg)];
  return isEmpty ? turn : played(discs, chosen + peg);
}

function heldPeg({ chosen }: Turn): string | undefined {
  return chosen.length % 2 === 1 ? chosen.at(-1) : undefined;
}

export function Practice() {
  const [turn, setTurn] = useState<Turn>({ discs: 3, chosen: "" });
  // The rules are in a worker, so changes queue up and quick keys are not lost.
  const change = useMemo(() => {
    let latest = Promise.resolve(turn);
    return (next: (turn: Turn) => Turn | Promise<Turn>) => {
      const before = latest;
      latest = before.then(next).catch((error: unknown) => {
        failed("The game cannot be played")(error);
        return before;
      });
      void latest.then(setTurn);
    };
  }, []);
  const press = (peg: string) => () => change((turn) => choose(turn, peg));
  const restart = () => change(({ discs }) => played(discs, ""));
  const undo = () =>
    change((turn) => played(turn.discs, turn.chosen.slice(0, heldPeg(turn) ? -1 : -2)));
  const hint = () => change((turn) => ({ ...turn, showsHint: true }));
  useEffect(restart, []);
  useKeys({
    ...{ a: press("A"), b: press("B"), c: press("C"), 1: press("A"), 2: press("B"), 3: press("C") },
    ...{ z: undo, r: restart, h: hint },
  });

  const { discs, chosen, game } = turn;
  const held = heldPeg(turn);
  return (
    <>
      <div class="introduction">
        <h1>Move the tower</h1>
        <p>Take it to peg C, a disc at a time, and never put a larger disc on a smaller.</p>
        <Choice
          label="Tower"
          options={DISCS}
          value={discs}
          onChange={(discs) => change(() => played(discs, ""))}
        />
      </div>
      <section class="stage tower practice">
        <div class="pegs">
          <Tower svg={game?.picture} held={held ? game?.tops[PEGS.indexOf(held)] : null} />
          {PEGS.map((peg, index) => (
            <button
              type="button"
              aria-label={`Peg ${peg}`}
              aria-pressed={peg === held}
              aria-keyshortcuts={peg}
              style={{ "--peg": index }}
              onClick={press(peg)}
            />
          ))}
        </div>
      </section>
      <div class="columns finish">
        <Status {...verdictOn(turn)} />
        <Figures figures={{ Moves: chosen.length >> 1, "Fewest left": game?.left ?? null }} />
      </div>
      <div class="tools">
        <Button label="Undo" icon="undo" shortcut="Z" disabled={!chosen} onClick={undo} />
        <Button label="Restart" icon="restart" shortcut="R" disabled={!chosen} onClick={restart} />
        <Button label="Hint" icon="hint" shortcut="H" disabled={!game?.next} onClick={hint} />
      </div>
    </>
  );
}

function verdictOn(turn: Turn): Verdict {
  const { discs, chosen, game, showsHint } = turn;
  if (!game) return { tone: "busy", text: "Loading…" };
  if (game.next === null) {
    const [made, fewest] = [chosen.length / 2, 2 ** discs - 1];
    const remark = made === fewest ? "Nobody can do better." : `It can be done in ${fewest}.`;
    return { tone: "good", text: `Solved in ${count(made, "move")}. ${remark}` };
  }
  if (showsHint)
    return { tone: "info", text: `Move the disc from ${game.next[0]} to ${game.next[1]}.` };
  if (game.fault) return { tone: "bad", text: sentence(game.fault) };
  const text = heldPeg(turn)
    ? "Now choose where it goes."
    : "Choose a peg to take its top disc: tap it, or type its letter.";
  return { tone: "info", text };
}
