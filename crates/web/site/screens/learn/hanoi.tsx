import { useEffect, useState } from "preact/hooks";

import { drawings } from "../../../package/pool.js";
import type { Lesson } from "../../../package/worker.js";
import { Choice } from "../../parts/controls.js";
import { Transport } from "../../parts/transport.js";
import { failed } from "../../state/notices.js";
import { DISCS, Tower } from "./tower.js";

const METHODS = [
  {
    method: "recursive",
    name: "Recursion",
    idea: "To move a tower: move all but its largest disc aside, move that disc, and move the rest back on top.",
    shows: "Calls under way",
    atStart: "No call has been made yet.",
  },
  {
    method: "stack",
    name: "A stack",
    idea: "Take the top task. If it is a tower, put three smaller tasks in its place. If it is a disc, move it.",
    shows: "Tasks waiting",
    atStart: "The one task is the whole tower.",
  },
  {
    method: "pattern",
    name: "A pattern",
    idea: "Remember nothing. The smallest disc circles the pegs, taking turns with the only other legal move.",
    shows: "The rule that fired",
    atStart: "The smallest disc goes first.",
  },
] as const;

export function Hanoi() {
  const [discs, setDiscs] = useState(4);
  const [lesson, setLesson] = useState<Lesson>();
  const [at, setAt] = useState(0);
  useEffect(() => {
    drawings.call("hanoiLesson", discs).then((loaded) => {
      setAt(0);
      setLesson(loaded);
    }, failed("The lesson cannot be loaded"));
  }, [discs]);
  const move = lesson?.moves[at - 1];

  return (
    <>
      <div class="introduction">
        <h1>Three ways, the same moves</h1>
        <p>
          Move the tower to peg C, a disc at a time, never a larger on a smaller. Step through the{" "}
          {2 ** discs - 1} moves, and see what each method must remember.
        </p>
        <Choice label="Tower" options={DISCS} value={discs} onChange={setDiscs} />
      </div>
      <section class="stage tower">
        <Tower svg={lesson?.pictures[at]} />
        <p class="caption" role="status">
          {move ? `Move ${at}: disc ${move.disc} from ${move.from} to ${move.to}` : "The start"}
        </p>
        <Transport at={at} total={lesson?.moves.length ?? 0} pace={1} onSeek={setAt} />
      </section>
      <div class="columns methods">
        {METHODS.map(({ method, name, idea, shows, atStart }) => (
          <section class="card" aria-label={name}>
            <h2>{name}</h2>
            <p class="idea">{idea}</p>
            <h3>{shows}</h3>
            <ol class={`memory ${method}`} style={{ "--discs": discs }}>
              {move?.[method].map((line, depth) => (
                <li style={{ "--depth": depth }}>{line.replace("->", "→")}</li>
              ))}
              {!move?.[method].length && <li class="empty">{move ? "None is left." : atStart}</li>}
            </ol>
          </section>
        ))}
      </div>
      <div class="ideas">
        {METHODS.map(({ name, idea }) => (
          <p>
            <strong>{name}.</strong> {idea}
          </p>
        ))}
      </div>
    </>
  );
}
