/** Starts the site. The first level needs only the rules; the solver follows once that is drawn. */

import { render } from "preact";

import { loadRules } from "../package/game.js";
import { App } from "./app.js";
import { loadTiles } from "./board/paint.js";
import { t } from "./language/text.js";
import { isInField } from "./parts/controls.js";
import { restore } from "./state/collections.js";
import { exportDesigns, exportProgress, open } from "./state/files.js";
import { loadLanguage } from "./state/language.js";
import { adoptReleasedDesign, mine } from "./state/library.js";
import { failed, notify } from "./state/notices.js";
import { hasRefused } from "./state/store.js";
import { keepForOffline } from "./state/updates.js";

/** Opens whatever is dropped or pasted, except text that is meant for a field. */
function receive(event: Event, data: DataTransfer | null): void {
  const text = data?.getData("text/plain");
  if (data?.files.length) for (const file of data.files) open(file);
  else if (text && !isInField(event)) open(new Blob([text]));
  else return;
  event.preventDefault();
}

function warnOfRefusal(): void {
  const run = () => {
    exportProgress();
    if (mine.value.levels.length > 0) exportDesigns();
  };
  const text = t(
    "The browser's storage is full or switched off, so new work lasts only until you close this page.",
  );
  notify({ text, warning: true, action: { label: t("Export"), run } });
}

function start(): void {
  // The stylesheet has failed, and boot.ts has said so.
  if (document.documentElement.matches(".failed")) return;
  history.scrollRestoration = "manual";
  render(<App />, document.body);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  hasRefused.subscribe((has) => has && warnOfRefusal());
  restore().then(adoptReleasedDesign, failed(t("The levels of earlier visits cannot be read")));
  void keepForOffline();
}

Promise.all([loadRules(), loadTiles(), loadLanguage()]).then(start, (error: unknown) => {
  console.error(error);
  dispatchEvent(new Event("cannotstart"));
});
