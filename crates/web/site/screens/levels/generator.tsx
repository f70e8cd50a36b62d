import { signal } from "@preact/signals";
import { useState } from "preact/hooks";

import { generate, type Generated, type GenerateOptions } from "../../../package/index.js";
import { t } from "../../language/text.js";
import { Button, Choice } from "../../parts/controls.js";
import { changeCollection, kept } from "../../state/collections.js";
import { patiently } from "../../state/downloads.js";
import { memoryLimit } from "../../state/limits.js";
import { failed, notify } from "../../state/notices.js";
import { go, parse } from "../../state/route.js";
import { pageOf } from "./shelf.js";

const COUNT = 6;

const KINDS: GenerateOptions[] = [
  { size: [7, 7], boxes: 2, pushes: [5, 10] },
  { size: [8, 8], boxes: 3, pushes: [12, 22] },
  { size: [9, 9], boxes: 4, hardest: true, timeLimit: 2 },
  { size: [10, 9], boxes: 5, hardest: true, timeLimit: 5 },
];

/** The work goes on while the player is on another screen. */
const making = signal<AbortController | undefined>(undefined);

/** Where new levels go. Those that were removed stay apart, so that they can be brought back. */
function collectionId(): string {
  const isRemoved = (id: string) => kept.value.some((other) => other.id === id && other.removed);
  let id = "generated";
  while (isRemoved(id)) id += "+";
  return id;
}

async function add({ board, solution }: Generated, isFirst: boolean): Promise<void> {
  const id = collectionId();
  const { levels } = await changeCollection(id, ({ levels } = { id, title: "", levels: [] }) => {
    const level = {
      board,
      solution,
      title: t("Generated {number}", { number: levels.length + 1 }),
    };
    return { id, title: t("Generated"), levels: [...levels, level] };
  });
  // Show it, unless the player has chosen to look elsewhere.
  const { screen, part, at = 1 } = parse(location.hash);
  const [page, newest] = [pageOf(at), levels.length];
  const turnsPage = part === id && page === pageOf(newest - 1) && page !== pageOf(newest);
  if (screen === "levels" && (isFirst || turnsPage)) go({ screen, part: id, at: newest });
}

async function make(kind: GenerateOptions): Promise<void> {
  const { signal } = (making.value = new AbortController());
  let made = 0;
  const onProgress = (level: Generated) => void add(level, made++ === 0);
  try {
    const options = { ...kind, count: COUNT, memoryLimit, signal, onProgress };
    await patiently(() => generate(options), signal);
    notify({
      text: t("Made {count, plural, one {# new level} other {# new levels}}.", { count: made }),
    });
  } finally {
    making.value = undefined;
  }
}

export function Generator() {
  const [kind, setKind] = useState(1);
  const names = [
    t("Gentle: 2 boxes"),
    t("Tricky: 3 boxes"),
    t("Hard: 4 boxes"),
    t("Fierce: 5 boxes"),
  ];
  const start = () => void make(KINDS[kind]!).catch(failed(t("No more levels were made")));
  return (
    <section class="card">
      <h2>{t("New levels")}</h2>
      <Choice label={t("Kind")} options={[...names.entries()]} value={kind} onChange={setKind} />
      <Button
        label={making.value ? t("Stop") : t("Generate {count}", { count: COUNT })}
        icon={making.value ? "busy" : "spark"}
        look="primary"
        once
        onClick={making.value ? () => making.value?.abort() : start}
      />
    </section>
  );
}
