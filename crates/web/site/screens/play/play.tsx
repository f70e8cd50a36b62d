import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import type { Direction, Square } from "../../../package/index.js";
import { Board } from "../../board/board.js";
import {
  boxCount,
  ghosts,
  type Mark,
  marks,
  STEPS,
  type View,
  workerOf,
} from "../../board/view.js";
import { Heading } from "../../parts/controls.js";
import { useViewKeys, viewSettings } from "../../parts/more.js";
import { describeBoard, pushesIn } from "../../parts/text.js";
import type { Level } from "../../state/route.js";
import { Gestures } from "./gestures.js";
import type { PartKind } from "./more.js";
import { GamePanel, PartPanel } from "./panels.js";
import { type Part, Rectangle, Target } from "./part.js";
import { Session } from "./session.js";

export function Play({
  level,
  moves,
  part: asked,
}: {
  level: Level;
  moves?: string;
  part?: string;
}) {
  const session = useMemo(() => new Session(level, moves, asked === "backward"), []);
  const gestures = useMemo(() => new Gestures(session), []);
  const [part, setPart] = useState<Part>();
  useLayoutEffect(() => {
    session.begin();
    return () => session.end();
  }, []);
  useLayoutEffect(() => () => part?.stop(), [part]);
  useViewKeys(session.level.board);

  const startPart = (kind: PartKind) => {
    session.shown.settle();
    if (session.isWon) return;
    if (session.isBackward.value) session.switchDirection();
    session.cancel();
    const next = new (kind === "rectangle" ? Rectangle : Target)(session, () => setPart(undefined));
    if (kind === "gap" && next instanceof Target) {
      next.takeFrom(session.backward.view.value);
      next.solve();
    }
    setPart(next);
    scrollTo(0, 0);
  };

  const view = (part ?? session.shown).view.value;
  return (
    <main class="bench">
      <Heading level={level} screen="play" />
      <section
        class={`stage ${session.isWon ? "won" : ""} ${session.isBackward.value ? "backward" : ""}`}
      >
        <Board
          view={view}
          label={describeBoard(boxCount(view))}
          marks={part?.marks ?? [...marksOf(session), ...gestures.marks]}
          onTouch={(part ?? gestures).handle}
          {...viewSettings(session.level.board)}
        />
      </section>
      {part ? (
        <PartPanel part={part} board={session.level.board} />
      ) : (
        <GamePanel {...{ session, gestures }} onPart={startPart} />
      )}
    </main>
  );
}

/** Each direction shows where the other has brought the boxes. Forward play also has its advice. */
function marksOf(session: Session): Mark[] {
  const [view, isBackward] = [session.shown.view.value, session.isBackward.value];
  const other = isBackward ? session : session.backward;
  const meeting = pushesIn(other.moves) > 0 ? ghosts(other.view.value, view) : [];
  if (isBackward) return meeting;
  const faults = marks("fault", session.dead.value?.culprits);
  return [...meeting, ...faults, ...adviceMarks(view, session.advice.value)];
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
