/** A screenshot with its reading, to check and correct before it is solved. */

import { useState } from "preact/hooks";

import { level_fault, plain_board } from "../../../generated/rules.js";
import { boardOf, correct, type Doubt, type Reading } from "../../../package/index.js";
import { renameGroup, type SquareName } from "../../../package/index.js";
import { sentences, t, translated } from "../../language/text.js";
import { Button, FileButton, Status, useKeys } from "../../parts/controls.js";
import { sentence } from "../../parts/text.js";
import { go } from "../../state/route.js";
import { type Found, openPicture, screenshot } from "../../state/screenshot.js";
import { useVerdict } from "../edit/verdict.js";
import { Badge, meanings, Overlay } from "./overlay.js";

export function PictureButton({ label = t("Open a screenshot") }) {
  return <FileButton label={label} accept="image/*" onFile={openPicture} />;
}

export function Picture() {
  const shot = screenshot.value;
  if (shot?.found) return <Checker title={shot.title} found={shot.found} />;
  return (
    <main class="lesson">
      <h1>{t("From a picture")}</h1>
      {shot?.fault && <Status tone="bad" text={sentence(shot.fault)} />}
      {shot && !shot.fault && <Status tone="busy" text={t("Reading the picture…")} />}
      <p>
        {t(
          "Paste, drop or open a screenshot of any Sokoban game, with the whole board in view. It stays on your device.",
        )}
      </p>
      <div class="row">
        <PictureButton />
      </div>
    </main>
  );
}

function Checker({ title, found }: { title: string; found: Found }) {
  const { reading, past } = found;
  const [chosen, setChosen] = useState<number>();
  const show = (reading: Reading, past: Reading[]) =>
    (screenshot.value = { title, found: { ...found, reading, past } });
  const undo = () => past.length > 0 && show(past.at(-1)!, past.slice(0, -1));
  useKeys({ z: undo, "ctrl+z": undo, escape: () => setChosen(undefined) });

  const board = boardOf(reading);
  const fault = level_fault(board);
  const level = { board: fault ? board : plain_board(board)!, title };
  const isSure = reading.doubts.length === 0;

  const names = (square: number, label: string, change: typeof correct) => (
    <div class="names" role="group" aria-label={label}>
      <p>{label}</p>
      {Object.entries(meanings()).map(([name, [words, ...tiles]]) => (
        <button
          type="button"
          title={words}
          aria-pressed={name === reading.squares[square]}
          onClick={() => show(change(reading, square, name as SquareName), [...past, reading])}
        >
          <Badge tiles={tiles} />
          <span>{words}</span>
        </button>
      ))}
    </div>
  );
  const count = reading.groups.filter((group) => group === reading.groups[chosen ?? -1]).length;

  return (
    <main class="bench checker">
      <div class="heading">
        <div>
          <h1>{t("From a picture")}</h1>
        </div>
        <Button
          look="bare"
          label={t("Undo")}
          icon="undo"
          shortcut="Z"
          disabled={past.length === 0}
          onClick={undo}
        />
      </div>
      <section class="stage">
        <Overlay found={found} chosen={chosen} onChoose={setChosen} />
      </section>
      <aside>
        {fault ? (
          <Invalid fault={fault} />
        ) : isSure ? (
          <Solved board={level.board} />
        ) : (
          <Status
            tone="bad"
            text={sentences(
              t("The reading is unsure."),
              past.length === 0 && doubtInWords(reading.doubts[0]!),
              t("Check it against the picture."),
            )}
          />
        )}
        {chosen === undefined ? (
          <p class="help">{t("Tap any square that is marked wrongly.")}</p>
        ) : (
          <>
            {count > 1 &&
              names(chosen, t("All {count} that look like this", { count }), renameGroup)}
            {names(chosen, t("This square alone"), correct)}
          </>
        )}
        <div class="row">
          <Button
            label={isSure ? t("Solve it") : t("It is right: solve it")}
            icon="solve"
            look="primary"
            disabled={!!fault}
            onClick={() => go({ screen: "solve", level })}
          />
          <Button
            label={t("Play it")}
            icon="play"
            disabled={!!fault}
            onClick={() => go({ screen: "play", level })}
          />
        </div>
        <div class="row">
          <Button label={t("Edit it")} icon="edit" onClick={() => go({ screen: "edit", level })} />
          <PictureButton label={t("Open another")} />
        </div>
      </aside>
    </main>
  );
}

function Invalid({ fault }: { fault: string }) {
  const cause = translated((JSON.parse(fault) as { message: string }).message);
  return <Status tone="bad" text={t("Not a level yet: {cause}.", { cause })} />;
}

/** Only a sure reading is solved unasked. */
function Solved({ board }: { board: string }) {
  const { tone, text } = useVerdict(board, { isMeasured: false });
  return <Status tone={tone} text={text} />;
}

function doubtInWords({ kind }: Doubt): string {
  if (kind === "unsolvable") return t("As it was read, it has no solution.");
  if (kind === "ambiguous") return t("The squares with a question mark could be something else.");
  return t("Some squares are hard to make out.");
}
