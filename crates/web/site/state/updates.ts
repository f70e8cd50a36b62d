/** The page's side of the service worker: keeping the site for use offline, and taking new versions. */

import { loadSolver } from "../../package/pool.js";
import { t } from "../language/text.js";
import { patiently } from "./downloads.js";
import { dismiss, type Notice, notify } from "./notices.js";

// A page that is not served securely has no service workers, and works online all the same.
const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;

let failure: Notice | undefined;

function warnOfFailure(): void {
  const action = { label: t("Retry"), run: () => void register() };
  notify((failure = { text: t("pushpeg could not be downloaded for use offline."), action }));
}

export async function keepForOffline(): Promise<void> {
  let isControlled = !!workers?.controller;
  workers?.addEventListener("controllerchange", () => {
    if (failure) dismiss(failure);
    // Another tab has taken a new version.
    if (isControlled) offerUpdate();
    isControlled = true;
  });
  // With the solver in the browser's cache, the service worker need not download it again.
  await patiently(loadSolver);
  await register();
}

async function register(): Promise<void> {
  // A failed update is tried again at the next visit, and the version in use still works offline.
  const fail = () => workers?.controller ?? warnOfFailure();
  const registration = await workers?.register("offline.js").catch(() => void fail());
  if (!registration) return;
  const watch = ({ installing } = registration) =>
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant") fail();
      if (installing.state === "installed" && workers?.controller) offerUpdate();
    });
  watch();
  registration.onupdatefound = () => watch();
  if (registration.waiting && workers?.controller) offerUpdate();
}

function offerUpdate(): void {
  const action = { label: t("Reload"), run: () => void update() };
  notify({ text: t("A new version of pushpeg is ready."), action });
}

async function update(): Promise<void> {
  const waiting = (await workers?.getRegistration())?.waiting;
  if (!waiting) return location.reload();
  workers?.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over");
}
