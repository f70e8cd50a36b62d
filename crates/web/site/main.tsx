/** Starts the site. The first level needs only the rules; the solver follows once that is drawn. */

import { render } from "preact";

import { loadRules } from "../package/game.js";
import { loadSolver } from "../package/pool.js";
import { App } from "./app.js";
import { loadTiles } from "./board/paint.js";
import { isInField } from "./parts/controls.js";
import { open, restore } from "./state/library.js";
import { failed, notify } from "./state/notices.js";

/** Opens whatever is dropped or pasted, except text that is meant for a field. */
function receive(event: Event, data: DataTransfer | null): void {
  const text = data?.getData("text/plain");
  if (data?.files.length) for (const file of data.files) open(file);
  else if (text && !isInField(event)) open(new Blob([text]));
  else return;
  event.preventDefault();
}

async function keepForOffline(): Promise<void> {
  // With the solver in the browser's cache, the service worker need not download it again.
  await loadSolver();
  // A page that is not served securely has no service workers, and works online all the same.
  const registration = await navigator.serviceWorker?.register("offline.js");
  if (!registration || !navigator.serviceWorker.controller) return;
  const run = () => {
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    registration.waiting?.postMessage("take over");
  };
  const offer = () => {
    if (!registration.waiting) return;
    notify({ text: "A new version of pushpeg is ready.", action: { label: "Reload", run } });
  };
  offer();
  registration.installing?.addEventListener("statechange", offer);
  registration.onupdatefound = () =>
    registration.installing?.addEventListener("statechange", offer);
}

try {
  await Promise.all([loadRules(), loadTiles()]);
} catch (error) {
  document.body.textContent = `pushpeg cannot start: ${String(error)}`;
  throw error;
}
render(<App />, document.body);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("paste", (event) => receive(event, event.clipboardData));
restore().catch(failed("The levels of earlier visits cannot be read"));
keepForOffline().catch(failed("The site cannot be kept for use offline"));
