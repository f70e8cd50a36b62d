import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import type { Direction, Square } from "../../../package/index.js";
import { Board } from "../../board/board.js";
import { boxCount, type Mark, marks, STEPS, type View, workerOf } from "../../board/view.js";
import { sentences, t, translated } from "../../language/text.js";
import { Button, Figures, Heading, Status, useKeys, type Verdict } from "../../parts/controls.js";
import { Icon } from "../../parts/icon.js";
import { describeBoard, length, moveCount, score } from "../../parts/text.js";
import { neighbourOf, placeOf } from "../../state/library.js";
import { type Attempt, bestsOf, progressOf } from "../../state/progress.js";
import { go, href, type Level } from "../../state/route.js";
import { copyLink } from "../../state/share.js";
import { Gestures } from "./gestures.js";
import { Session } from "./session.js";

const hasNoMouse = matchMedia("(hover: none)").matches;

export function Play({ level, moves }: { level: Level; moves?: string }) {
  const session = useMemo(() => new Session(level, moves), []);
  const gestures = useMemo(() => new Gestures(session), []);
  const [showsEarlier, setShowsEarlier] = useState(false);
  useLayoutEffect(() => {
    session.begin();
    return () => session.end();
  }, []);

  const place = placeOf(level);
  const [previous, next] = [neighbourOf(place, -1), neighbourOf(place, 1)];
  const turnTo = (other?: Level) => other && (() => go({ screen: "play", level: other }));
  const step = (direction: Direction) => () => session.act(direction);
  const [undo, redo] = [() => session.undo(), () => session.redo()];
  const [restart, hint] = [() => session.restart(), () => session.hint()];
  const [rescue, cancel] = [() => session.rescue(), () => session.cancel()];
  useKeys({
    ...{ arrowleft: step("l"), arrowup: step("u"), arrowright: step("r"), arrowdown: step("d") },
    ...{ a: step("l"), w: step("u"), d: step("r"), s: step("d") },
    ...{ z: undo, u: undo, backspace: undo, "ctrl+z": undo },
    ...{ y: redo, "ctrl+y": redo, "ctrl+shift+z": redo },
    ...{ r: restart, h: hint, b: rescue, escape: cancel },
    ...{ p: turnTo(previous), n: turnTo(next) },
    enter: session.isWon ? turnTo(next) : undefined,
  });

  const { game } = session;
  const view = session.view.value;
  const dead = session.dead.value;
  const { solutions, earlier } = progressOf(game.level);
  const { abandoned } = session;
  const isGuest = session.isGuest.value;
  const standing = isGuest
    ? t("You came by a link, so your own game is kept apart.")
    : abandoned
      ? t("Your earlier game of {moves} is kept.", { moves: moveCount(abandoned.moves.length) })
      : sentences(
          t("Push every box onto a goal."),
          hasNoMouse
            ? t("Swipe, tap a square, or hold and drag a box.")
            : t("Use the arrows, click a square, or drag a box."),
        );
  const news: Verdict | null =
    session.message.value ??
    (dead && { tone: "bad", text: t("Dead end: {cause}.", { cause: translated(dead.message) }) });
  const verdict = news ?? { tone: "info", text: standing };
  const atStart = game.moves === "";

  return (
    <main class="bench">
      <Heading level={level} screen="play" />
      <section class={`stage ${session.isWon ? "won" : ""}`}>
        <Board
          view={view}
          label={describeBoard(boxCount(view))}
          marks={[
            ...marks("fault", dead?.culprits),
            ...adviceMarks(view, session.advice.value),
            ...gestures.marks,
          ]}
          onTouch={gestures.handle}
        />
      </section>
      <aside>
        <Figures
          figures={{
            [t("Moves")]: game.moves.length,
            [t("Pushes")]: game.pushes,
            ...bests(solutions),
          }}
        />
        <Status {...verdict}>
          {verdict.tone === "busy" && <Button label={t("Cancel")} onClick={cancel} />}
          {!news && isGuest && <Button label={t("My game")} onClick={() => session.leaveLink()} />}
          {!news && !isGuest && abandoned && (
            <Button label={t("Bring it back")} onClick={() => session.turnTo(abandoned)} />
          )}
          {session.isWon && next && (
            <a class="button primary" href={href({ screen: "play", level: next })}>
              {t("Next")} <Icon name="next" />
            </a>
          )}
        </Status>
        <div class="tools">
          <Button
            label={t("Undo")}
            icon="undo"
            shortcut="Z"
            disabled={!session.canUndo}
            onClick={undo}
          />
          <Button
            label={t("Redo")}
            icon="redo"
            shortcut="Y"
            disabled={!session.canRedo}
            onClick={redo}
          />
          <Button
            label={t("Restart")}
            icon="restart"
            shortcut="R"
            disabled={atStart}
            onClick={restart}
          />
          <Button
            label={t("Hint")}
            icon="hint"
            shortcut="H"
            disabled={session.isWon}
            onClick={hint}
          />
        </div>
        <div class="row">
          <Button
            label={t("Back to last solvable")}
            icon="rewind"
            shortcut="B"
            look={dead && !atStart ? "primary" : undefined}
            disabled={atStart || session.isWon}
            onClick={rescue}
          />
          <Button
            label={t("Link")}
            icon="link"
            look="bare"
            onClick={() =>
              copyLink({ screen: session.isWon ? "solve" : "play", level, moves: game.moves })
            }
          />
          <Button
            label={t("Earlier games")}
            icon="earlier"
            look="bare"
            disabled={earlier.length === 0}
            onClick={() => setShowsEarlier(!showsEarlier)}
          />
        </div>
        {showsEarlier && earlier.length > 0 && (
          <fieldset class="earlier">
            <legend>{t("Earlier games, latest first")}</legend>
            {earlier.map((other) => (
              <Button
                label={
                  other.won
                    ? t("Solved in {length}", { length: length(other.moves) })
                    : length(other.moves)
                }
                onClick={() => {
                  setShowsEarlier(false);
                  session.turnTo(other);
                }}
              />
            ))}
          </fieldset>
        )}
        <Keys />
      </aside>
    </main>
  );
}

/** The best score, and the best by pushes where that is another. */
function bests(solutions: Attempt[]): Record<string, string | null> {
  const [best, byPushes] = bestsOf(solutions);
  if (!best) return { [t("Best")]: null };
  const figures = { [best.assisted ? t("Best, with help") : t("Best")]: score(best.moves) };
  if (byPushes) figures[t("By pushes")] = score(byPushes.moves);
  return figures;
}

/** A ring round the box that a hint would push, and an arrow on it. */
function adviceMarks(view: View, advice: string | null): Mark[] {
  if (!advice) return [];
  const steps = [...advice.toLowerCase()] as Direction[];
  const square = steps.reduce<Square>(
    ([row, column], step) => [row + STEPS[step][0], column + STEPS[step][1]],
    workerOf(view)!,
  );
  return [...marks("held", [square]), ...marks(steps.at(-1)!, [square])];
}

function Keys() {
  const keys: [string[], string][] = [
    [["←", "↑", "↓", "→"], t("Step")],
    [["Z", "Y"], t("Undo, redo")],
    [["H"], t("Hint")],
    [["B"], t("Back to last solvable")],
    [["R"], t("Restart")],
    [["P", "N"], t("Previous, next level")],
    [["+", "-"], t("Zoom")],
    [["Shift", "←"], t("Pan")],
  ];
  return (
    <dl class="help keys">
      {keys.map(([names, action]) => (
        <div>
          <dt>{action}</dt>
          <dd>
            {names.map((name) => (
              <kbd>{name}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
