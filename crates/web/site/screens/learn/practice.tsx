import { useEffect, useMemo, useState } from "preact/hooks";

import { sentences, t } from "../../language/text.js";
import { Button, Choice, Figures, Status, useKeys, type Verdict } from "../../parts/controls.js";
import { moveCount, sentence } from "../../parts/text.js";
import { failed } from "../../state/notices.js";
import { Shown } from "../../state/store.js";
import { towerOf } from "../../state/towers.js";
import { useDrag } from "./drag.js";
import { Introduction } from "./introduction.js";
import { useLoaded } from "./loaded.js";
import { describePegs, DISCS, PEGS, Tower, towerSizes } from "./tower.js";
import * as turns from "./turn.js";
import type { Change, Turn } from "./turn.js";

const shownDiscs = new Shown("discs");

export function Practice() {
  const first = useLoaded(null, () =>
    turns.stored(DISCS.find((discs) => `${discs}` === shownDiscs.value) ?? 3),
  );
  if (first) return <Playing first={first} />;
  return (
    <div class="work">
      <Status tone="busy" text={t("Loading…")} />
    </div>
  );
}

function Playing({ first }: { first: Turn }) {
  const [turn, setTurn] = useState(first);
  // The rules are in a worker, so changes queue up and quick keys are not lost.
  const change = useMemo(() => {
    let latest = Promise.resolve(turn);
    return (next: Change) => {
      const before = latest;
      latest = before
        .then(turns.catchUp)
        .then(next)
        .catch((error: unknown) => {
          failed(t("The game cannot be played"))(error);
          return before;
        });
      return latest.then(setTurn);
    };
  }, []);
  const { discs, moves, game, held } = turn;
  const kept = towerOf(discs);
  useEffect(() => void change(turns.catchUp), [kept.moves]);

  const does = (next: Change) => () => void change(next);
  const press = (peg: string) => does((turn) => (turn.held ? turns.put : turns.take)(turn, peg));
  const goTo = (moves: string) => does((turn) => turns.withMoves(turn, moves));
  const [undo, restart, hint] = [does(turns.undo), goTo(""), does(turns.hint)];
  useKeys({
    ...{ a: press("A"), b: press("B"), c: press("C"), 1: press("A"), 2: press("B"), 3: press("C") },
    ...{ z: undo, r: restart, h: hint, escape: does(turns.put) },
  });
  const resize = (discs: number) => {
    shownDiscs.value = `${discs}`;
    void change(() => turns.stored(discs));
  };
  const { draggedTo, handlers } = useDrag({
    onPress: (peg) => press(peg)(),
    onTake: (peg) => void change((turn) => turns.take({ ...turn, held: undefined }, peg)),
    onDrop: (peg) => change((turn) => turns.put(turn, peg)),
  });
  const pegs = describePegs(discs, moves);
  const earlier = kept.earlier.map(({ moves }) => [moves, moveCount(moves.length / 2)] as const);

  return (
    <>
      <Introduction
        title={t("Move the tower")}
        text={t("Take it to peg C, a disc at a time, and never put a larger disc on a smaller.")}
      >
        <Choice label={t("Tower")} options={towerSizes()} value={discs} onChange={resize} />
      </Introduction>
      <div class="work practice">
        <section class="stage tower">
          <Tower svg={game.picture} held={turns.topOf(turn, held)} {...{ pegs, draggedTo }}>
            {PEGS.map((peg, index) => (
              <button
                type="button"
                aria-label={t("Peg {peg}", { peg })}
                aria-describedby={`peg-${peg}`}
                aria-pressed={peg === held}
                aria-keyshortcuts={peg}
                style={{ "--peg": index }}
                {...handlers(peg)}
              >
                <span id={`peg-${peg}`} hidden>
                  {pegs[index]}
                </span>
              </button>
            ))}
          </Tower>
        </section>
        <aside>
          <Status {...verdictOn(turn)} />
          <Figures figures={{ [t("Moves")]: moves.length / 2, [t("Fewest left")]: game.left }} />
          <div class="tools">
            <Button
              label={t("Undo")}
              icon="undo"
              shortcut="Z"
              disabled={!moves && !held}
              onClick={undo}
            />
            <Button
              label={t("Restart")}
              icon="restart"
              shortcut="R"
              disabled={!moves}
              onClick={restart}
            />
            <Button
              label={t("Hint")}
              icon="hint"
              shortcut="H"
              disabled={!game.next}
              onClick={hint}
            />
          </div>
          {earlier.length > 0 && (
            <Choice
              label={t("Earlier games")}
              options={[["", t("Bring one back…")], ...earlier]}
              value=""
              onChange={(moves) => moves && goTo(moves)()}
            />
          )}
        </aside>
      </div>
    </>
  );
}

function verdictOn(turn: Turn): Verdict {
  const { discs, moves, game, held, showsHint } = turn;
  if (game.next === null) {
    const [made, fewest] = [moves.length / 2, 2 ** discs - 1];
    const remark =
      made === fewest ? t("Nobody can do better.") : t("It can be done in {fewest}.", { fewest });
    return {
      tone: "good",
      text: sentences(t("Solved in {length}.", { length: moveCount(made) }), remark),
    };
  }
  const [from, to] = [game.next.charAt(0), game.next.charAt(1)];
  if (held) {
    const next =
      showsHint && held === from ? t("Put it on {to}.", { to }) : t("Now choose where it goes.");
    const holding = t("Holding disc {disc} from {peg}.", {
      disc: turns.topOf(turn, held)!,
      peg: held,
    });
    return { tone: "info", text: sentences(holding, next) };
  }
  if (showsHint)
    return { tone: "info", text: t("Move the disc from {from} to {to}.", { from, to }) };
  if (game.fault) return { tone: "bad", text: sentence(game.fault) };
  return {
    tone: "info",
    text: t("Drag a disc, or choose two pegs: tap them, or type their letters."),
  };
}
