/** Named positions of a level: the player's own, and those in its file. */

import { useState } from "preact/hooks";

import { t } from "../../language/text.js";
import { Button, say } from "../../parts/controls.js";
import { Icon } from "../../parts/icon.js";
import { length, oneLine, score } from "../../parts/text.js";
import { exportLevel } from "../../state/files.js";
import { listed } from "../../state/library.js";
import { notify } from "../../state/notices.js";
import {
  isBackward,
  isSameSnapshot,
  type Named,
  progressOf,
  removeSnapshot,
  saveSnapshot,
} from "../../state/progress.js";
import type { Session } from "./session.js";

const LONGEST_NAME = 80;

function unusedName({ level }: Session): string {
  const { snapshots } = progressOf(level.board);
  for (let number = snapshots.length + 1; ; number++) {
    const name = t("Snapshot {number}", { number });
    if (!snapshots.some((other) => other.name === name)) return name;
  }
}

/** The start needs no snapshot, and a game that is won is kept as a solution. */
function isWorthKeeping({ shown }: Session): boolean {
  return shown.moves !== "" && !shown.isWon;
}

/** Keeps the position on the screen. */
export function keepSnapshot(session: Session, typed = ""): void {
  const { shown, level } = session;
  shown.settle();
  if (!isWorthKeeping(session)) return;
  const name = oneLine(typed) || unusedName(session);
  saveSnapshot(level, { ...shown.now, name });
  shown.message.value = say("good", () => t("Kept as “{name}”.", { name }));
}

export function Snapshots({ session }: { session: Session }) {
  const { level } = session;
  const [name, setName] = useState("");
  const own = progressOf(level.board).snapshots;
  const isOwn = (snapshot: Named) => own.some((other) => isSameSnapshot(other, snapshot));
  // As with a link's moves, somebody else may have made those of a file.
  const filed = (listed(level)?.snapshots ?? []).flatMap((one) =>
    isOwn(one) ? [] : { ...one, assisted: true },
  );
  const shown = session.shown.moves;

  const submit = (event: Event) => {
    event.preventDefault();
    if (!isWorthKeeping(session)) return;
    keepSnapshot(session, name);
    setName("");
    // The keys are the game's again, and a phone's keyboard goes.
    (document.activeElement as HTMLElement | null)?.blur();
  };
  const remove = (snapshot: Named) => {
    removeSnapshot(level, snapshot);
    const action = { label: t("Undo"), run: () => saveSnapshot(level, snapshot) };
    notify({ text: t("Removed “{title}”.", { title: snapshot.name }), screen: "play", action });
  };

  return (
    <div class="snapshots">
      <form class="row" onSubmit={submit}>
        <input
          aria-label={t("Name of the snapshot")}
          placeholder={unusedName(session)}
          maxLength={LONGEST_NAME}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button class="primary" aria-keyshortcuts="K" aria-disabled={!isWorthKeeping(session)}>
          {t("Keep")}
        </button>
      </form>
      <ol aria-label={t("Snapshots")}>
        {[...own, ...filed].map((snapshot, index) => (
          <li class="row">
            <button
              type="button"
              title={length(snapshot.moves)}
              aria-current={snapshot.moves === shown}
              onClick={() => session.resume(snapshot)}
            >
              <bdi>{snapshot.name}</bdi>
              {isBackward(snapshot.moves) && <Icon name="pull" />}
              <small>{score(snapshot.moves)}</small>
            </button>
            {index < own.length && (
              <Button
                look="bare"
                label={t("Remove")}
                icon="cross"
                once
                onClick={() => remove(snapshot)}
              />
            )}
          </li>
        ))}
      </ol>
      <Button label={t("Save as a SOK file")} icon="save" onClick={() => exportLevel(level)} />
    </div>
  );
}
