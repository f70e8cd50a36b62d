/** What each of Hanoi's three methods has in hand at one move. */

import type { ComponentChildren } from "preact";

import type { Lesson } from "../../../package/worker.js";
import { t, translated } from "../../language/text.js";

export const ideas = () => ({
  recursion: {
    name: t("Recursion"),
    idea: t(
      "To move a tower: move all but its largest disc aside, move that disc, and move the rest back on top.",
    ),
  },
  stack: {
    name: t("A stack"),
    idea: t(
      "Take the top task. A disc is moved. A tower unfolds into a smaller tower, its largest disc and that smaller tower again.",
    ),
  },
  pattern: {
    name: t("A pattern"),
    idea: t(
      "Remember nothing. The smallest disc circles the pegs, taking turns with the only other legal move.",
    ),
  },
});

/** `at` counts the moves made. */
export function Methods({ lesson, at }: { lesson: Lesson; at: number }) {
  const move = lesson.moves[at - 1];
  const calls = move?.recursive ?? [];
  const { unfolded, taken, waiting } = stackAt(lesson, at);
  // Each tower but the smallest has left two tasks waiting, the innermost on top.
  const depthOfWaiting = (index: number) => Math.max(unfolded.length - 1 - (index >> 1), 0);
  return (
    <div class="methods">
      <Card method="recursion">
        <Lines
          name={t("Calls under way")}
          lines={calls}
          depthOf={(index) => index}
          none={t("None yet.")}
        />
      </Card>
      <Card method="stack">
        <div key={at}>
          {unfolded.length > 0 && (
            <Lines
              name={t("Unfolded")}
              look="unfolded"
              lines={unfolded}
              depthOf={(index) => index}
            />
          )}
          <Lines
            name={move && unfolded.length === 0 ? t("Taken off the top") : t("Taken")}
            look="taken"
            lines={taken}
            depthOf={() => unfolded.length}
            none={t("None yet.")}
          />
        </div>
        <Lines
          name={t("Waiting, next first")}
          lines={waiting}
          depthOf={depthOfWaiting}
          none={t("None.")}
        />
      </Card>
      <Card method="pattern">
        <Lines name={t("The rule that fired")} lines={move?.pattern ?? []} none={t("None yet.")} />
      </Card>
    </div>
  );
}

/** What the stack did to make a move: the towers that it unfolded, the task that it took, and the rest. */
function stackAt({ moves }: Lesson, at: number) {
  const waitingAfter = (made: number) => moves[made - 1]?.stack ?? moves[0]!.recursive.slice(0, 1);
  const move = moves[at - 1];
  if (!move) return { unfolded: [], taken: [], waiting: waitingAfter(0) };
  // A tower that was on top is one of the recursion's calls, and those within it unfolded with it.
  const top = move.recursive.indexOf(waitingAfter(at - 1)[0]!);
  return {
    unfolded: top < 0 ? [] : move.recursive.slice(top),
    taken: [`disc(${move.disc}, ${move.from} -> ${move.to})`],
    waiting: move.stack,
  };
}

function Card(props: { method: keyof ReturnType<typeof ideas>; children: ComponentChildren }) {
  const { name, idea } = ideas()[props.method];
  return (
    <section class={`card ${props.method}`} aria-label={name}>
      <h2>{name}</h2>
      <p class="idea">{idea}</p>
      <div class="memory">{props.children}</div>
    </section>
  );
}

interface LinesProps {
  name: string;
  look?: string;
  lines: string[];
  depthOf?: (index: number) => number;
  /** What to say if there are no lines. */
  none?: string;
}

function Lines({ name, look, lines, depthOf, none }: LinesProps) {
  return (
    <div class={look}>
      <h3>{name}</h3>
      <ol aria-label={name}>
        {lines.map((line, index) => (
          <li style={{ "--depth": depthOf?.(index) ?? 0 }}>
            {translated(line).replace("->", "→")}
          </li>
        ))}
      </ol>
      {lines.length === 0 && <p>{none}</p>}
    </div>
  );
}
