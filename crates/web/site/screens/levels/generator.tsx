import { useEffect, useState } from "preact/hooks";

import { generate, type Generated, type GenerateOptions } from "../../../package/index.js";
import { Button, Choice } from "../../parts/controls.js";
import { collections, keep } from "../../state/library.js";
import { memoryLimit } from "../../state/limits.js";
import { failed } from "../../state/notices.js";
import { go } from "../../state/route.js";

const ID = "generated";
const COUNT = 6;

const KINDS: [GenerateOptions, string][] = [
  [{ size: [7, 7], boxes: 2, pushes: [5, 10] }, "Gentle: 2 boxes"],
  [{ size: [8, 8], boxes: 3, pushes: [12, 22] }, "Tricky: 3 boxes"],
  [{ size: [9, 9], boxes: 4, hardest: true, timeLimit: 2 }, "Hard: 4 boxes"],
  [{ size: [10, 9], boxes: 5, hardest: true, timeLimit: 5 }, "Fierce: 5 boxes"],
];

function add({ board, solution }: Generated, isFirst: boolean): void {
  const levels = collections.value.find(({ id }) => id === ID)?.levels ?? [];
  const level = { board, solution, title: `Generated ${levels.length + 1}` };
  keep({ id: ID, title: "Generated", levels: [...levels, level] });
  // Only the first time, so that the player can look elsewhere while the rest are made.
  if (isFirst) go({ screen: "levels", part: ID });
}

export function Generator() {
  const [kind, setKind] = useState(KINDS[1]![0]);
  const [making, setMaking] = useState<AbortController>();
  useEffect(() => () => making?.abort(), [making]);

  const start = () => {
    const controller = new AbortController();
    let made = 0;
    const onProgress = (level: Generated) => add(level, made++ === 0);
    setMaking(controller);
    generate({ ...kind, count: COUNT, memoryLimit, signal: controller.signal, onProgress })
      .catch(failed("No more levels were made"))
      .finally(() => setMaking(undefined));
  };
  return (
    <section class="card">
      <h2>New levels</h2>
      <Choice label="Kind" options={KINDS} value={kind} onChange={setKind} />
      <Button
        label={making ? "Stop" : `Generate ${COUNT}`}
        icon={making ? "busy" : "spark"}
        look="primary"
        onClick={making ? () => making.abort() : start}
      />
    </section>
  );
}
