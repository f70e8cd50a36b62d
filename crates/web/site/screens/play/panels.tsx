/** What stands beside Play's board, with the keys that go with it. */

import { useState } from "preact/hooks";

import type { Direction } from "../../../package/index.js";
import { onBoard } from "../../board/lens.js";
import { sentences, t, translated } from "../../language/text.js";
import { Button, Figures, Status, useKeys, type Verdict } from "../../parts/controls.js";
import { Icon } from "../../parts/icon.js";
import { MoreButton } from "../../parts/more.js";
import { length, moveCount, pushesIn, score, stepsIn } from "../../parts/text.js";
import { neighbourOf, placeOf } from "../../state/library.js";
import { type Attempt, bestsOf, progressOf } from "../../state/progress.js";
import { go, href, type Level } from "../../state/route.js";
import { moreTools, orientationOf } from "../../state/settings.js";
import { copyLink } from "../../state/share.js";
import type { Gestures } from "./gestures.js";
import { More, type PartKind } from "./more.js";
import type { Part } from "./part.js";
import type { Session } from "./session.js";

const hasNoMouse = matchMedia("(hover: none)").matches;

function directionKeys(steer: (direction: Direction) => void): Record<string, () => void> {
  const [l, u, r, d] = [() => steer("l"), () => steer("u"), () => steer("r"), () => steer("d")];
  return { arrowleft: l, arrowup: u, arrowright: r, arrowdown: d, a: l, w: u, d: r, s: d };
}

interface Props {
  session: Session;
  gestures: Gestures;
  onPart: (kind: PartKind) => void;
}

export function GamePanel({ session, gestures, onPart }: Props) {
  const { level, shown, backward } = session;
  const [showsEarlier, setShowsEarlier] = useState(false);
  const isBackward = session.isBackward.value;
  const place = placeOf(level);
  const [previous, next] = [neighbourOf(place, -1), neighbourOf(place, 1)];
  const turnTo = (other?: Level) => other && (() => go({ screen: "play", level: other }));
  const undo = () => session.shown.undo();
  const redo = () => session.shown.redo();
  const restart = () => session.shown.restart();
  const [hint, rescue] = [() => session.hint(), () => session.rescue()];
  const grip = () => (backward.grips.value = !backward.grips.value);
  const jump = () => backward.act(backward.nextArea ?? "");
  useKeys({
    ...directionKeys((direction) => gestures.steer(direction)),
    ...{ z: undo, u: undo, backspace: undo, "ctrl+z": undo },
    ...{ y: redo, "ctrl+y": redo, "ctrl+shift+z": redo },
    ...{ r: restart, escape: () => session.cancel() },
    ...(isBackward ? { g: grip, j: jump } : { h: hint, b: rescue }),
    ...{ p: turnTo(previous), n: turnTo(next) },
    enter: session.isWon ? turnTo(next) : undefined,
  });

  const { moves } = shown;
  const { solutions, earlier } = progressOf(level.board);
  const atStart = moves === "";
  const counts = {
    [t("Moves")]: stepsIn(moves),
    [isBackward ? t("Pulls") : t("Pushes")]: pushesIn(moves),
  };
  const link = {
    screen: session.isWon ? "solve" : "play",
    level,
    moves: session.game.moves,
  } as const;

  return (
    <aside>
      <Figures figures={{ ...counts, ...bests(solutions) }} />
      {isBackward ? <BackwardStatus session={session} /> : <ForwardStatus {...{ session, next }} />}
      <div class="tools">
        <Button
          label={t("Undo")}
          icon="undo"
          shortcut="Z"
          disabled={!shown.canUndo}
          onClick={undo}
        />
        <Button
          label={t("Redo")}
          icon="redo"
          shortcut="Y"
          disabled={!shown.canRedo}
          onClick={redo}
        />
        <Button
          label={t("Restart")}
          icon="restart"
          shortcut="R"
          disabled={atStart}
          onClick={restart}
        />
        {isBackward ? (
          <Button
            label={t("Pull")}
            icon="pull"
            shortcut="G"
            pressed={backward.grips.value}
            onClick={grip}
          />
        ) : (
          <Button
            label={t("Hint")}
            icon="hint"
            shortcut="H"
            disabled={session.isWon}
            onClick={hint}
          />
        )}
      </div>
      <div class="row tight">
        {isBackward ? (
          <Button
            label={t("Jump to another area")}
            icon="jump"
            shortcut="J"
            disabled={!backward.nextArea}
            onClick={jump}
          />
        ) : (
          <Button
            label={t("Back to last solvable")}
            icon="rewind"
            shortcut="B"
            look={session.dead.value && !atStart ? "primary" : undefined}
            disabled={atStart || session.isWon}
            onClick={rescue}
          />
        )}
        <Button label={t("Link")} icon="link" look="bare" onClick={() => copyLink(link)} />
        <Button
          label={t("Earlier games")}
          icon="earlier"
          look="bare"
          disabled={earlier.length === 0}
          onClick={() => setShowsEarlier(!showsEarlier)}
        />
        <MoreButton look="bare" />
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
                session.resume(other);
              }}
            />
          ))}
        </fieldset>
      )}
      {moreTools.isOn && <More {...{ session, onPart }} />}
      <Keys keys={gameKeys(isBackward)} />
    </aside>
  );
}

function ForwardStatus({ session, next }: { session: Session; next?: Level }) {
  const [dead, isGuest] = [session.dead.value, session.isGuest.value];
  const { abandoned } = session;
  const how = hasNoMouse
    ? t("Swipe, tap a square, or hold and drag a box.")
    : t("Use the arrows, click a square, or drag a box.");
  const standing = isGuest
    ? t("You came by a link, so your own game is kept apart.")
    : abandoned
      ? t("Your earlier game of {moves} is kept.", { moves: moveCount(abandoned.moves.length) })
      : sentences(t("Push every box onto a goal."), how);
  const lost: Verdict | null = dead && {
    tone: "bad",
    text: t("Dead end: {cause}.", { cause: translated(dead.message) }),
  };
  // A part that the solver has done may have lost the game, and that matters more.
  const message = session.message.value;
  const news = message?.tone === "good" ? (lost ?? message) : (message ?? lost);
  const verdict = news ?? { tone: "info", text: standing };
  return (
    <Status {...verdict}>
      {verdict.tone === "busy" && <Button label={t("Cancel")} onClick={() => session.cancel()} />}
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
  );
}

function BackwardStatus({ session }: { session: Session }) {
  const text =
    pushesIn(session.moves) > 0
      ? t("Reverse play: pull the boxes to where your forward game has them.")
      : t("Reverse play: pull the boxes back to where they start.");
  return (
    <Status {...(session.backward.message.value ?? { tone: "info", text })}>
      {!moreTools.isOn && (
        <Button label={t("Play forward")} onClick={() => session.switchDirection()} />
      )}
    </Status>
  );
}

export function PartPanel({ part, board }: { part: Part; board: string }) {
  const [solve, cancel] = [() => part.solve(), () => part.cancel()];
  useKeys({
    ...directionKeys((direction) => part.moveCursor(onBoard(direction, orientationOf(board)))),
    ...{ " ": () => part.pickAtCursor(), enter: solve, escape: cancel },
  });
  const keys: Key[] = [
    [ARROWS, t("Move the cursor")],
    [[t("Space")], t("Choose a square")],
    [["Enter"], t("Solve this part")],
    [["Esc"], t("Cancel")],
  ];
  return (
    <aside>
      <Status {...(part.message.value ?? { tone: "info", text: part.advice })} />
      <div class="row">
        <Button
          label={t("Solve this part")}
          icon="solve"
          look="primary"
          shortcut="Enter"
          disabled={!part.request || part.isBusy}
          onClick={solve}
        />
        <Button label={t("Cancel")} shortcut="Escape" onClick={cancel} />
      </div>
      <Keys keys={keys} />
    </aside>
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

/** The names of some keys, and what they do. */
type Key = [string[], string];

const ARROWS = ["←", "↑", "↓", "→"];

function gameKeys(isBackward: boolean): Key[] {
  const forward: Key[] = [
    [["H"], t("Hint")],
    [["B"], t("Back to last solvable")],
  ];
  const backward: Key[] = [
    [["G"], t("Pull, or let go")],
    [["J"], t("Jump to another area")],
  ];
  const more: Key[] = [
    [["X"], t("Change direction")],
    [["K"], t("Keep a snapshot")],
    [["T", "F", "C"], t("Turn, mirror, coordinates")],
  ];
  return [
    [ARROWS, t("Step")],
    [["Z", "Y"], t("Undo, redo")],
    ...(isBackward ? backward : forward),
    [["R"], t("Restart")],
    [["P", "N"], t("Previous, next level")],
    [["+", "-"], t("Zoom")],
    [["Shift", "←"], t("Pan")],
    ...(moreTools.isOn ? more : []),
  ];
}

function Keys({ keys }: { keys: Key[] }) {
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
