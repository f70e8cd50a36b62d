import { useState } from "preact/hooks";

import { drawings } from "../../../package/pool.js";
import { t } from "../../language/text.js";
import { Choice, Status } from "../../parts/controls.js";
import { Transport } from "../../parts/transport.js";
import { Shown } from "../../state/store.js";
import { Introduction } from "./introduction.js";
import { useLoaded } from "./loaded.js";
import { ideas, Methods } from "./methods.js";
import { describePegs, DISCS, Tower, towerSizes } from "./tower.js";

/** The number of discs and the moves made, such as `4/7`. */
const shown = new Shown("lesson");

function lastPlace(): { discs: number; at: number } {
  const [size, made = 0] = shown.value.split("/").map((part) => parseInt(part) || 0);
  const discs = DISCS.find((discs) => discs === size) ?? 4;
  return { discs, at: made > 0 && made < 2 ** discs ? made : 0 };
}

export function Hanoi() {
  const [{ discs, at }, setPlace] = useState(lastPlace);
  const goTo = (discs: number, at: number) => {
    shown.value = `${discs}/${at}`;
    setPlace({ discs, at });
  };
  const lesson = useLoaded(discs, () => drawings.call("hanoiLesson", discs));
  const total = 2 ** discs - 1;
  const made = lesson?.moves.slice(0, at) ?? [];
  const move = made.at(-1);

  return (
    <>
      <Introduction
        title={t("Three ways, the same moves")}
        text={t(
          "The tower goes to C a disc at a time, never a larger on a smaller. See what each method must remember.",
        )}
      >
        <Choice
          label={t("Tower")}
          options={towerSizes()}
          value={discs}
          onChange={(discs) => goTo(discs, 0)}
        />
      </Introduction>
      <div class="work watching">
        <section class="stage tower">
          {lesson && (
            <Tower
              svg={lesson.pictures[at]!}
              pegs={describePegs(discs, made.map(({ from, to }) => from + to).join(""))}
            />
          )}
          <p class="caption" role="status">
            {move &&
              t("Move {at}: disc {disc} from {from} to {to}", {
                at,
                disc: move.disc,
                from: move.from,
                to: move.to,
              })}
            {lesson && !move && t("The start")}
          </p>
          <Transport at={at} total={total} pace={1} onSeek={(at) => goTo(discs, at)} />
        </section>
        {lesson ? <Methods lesson={lesson} at={at} /> : <Status tone="busy" text={t("Loading…")} />}
      </div>
      <div class="ideas">
        {Object.values(ideas()).map(({ name, idea }) => (
          <p>
            <strong>{t("{clause}.", { clause: name })}</strong> {idea}
          </p>
        ))}
      </div>
    </>
  );
}
