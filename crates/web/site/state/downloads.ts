/** Waiting out a failed download. */

import { signal } from "@preact/signals";

import { LoadError } from "../../package/index.js";
import { t } from "../language/text.js";
import { sentence } from "../parts/text.js";
import { dismiss, type Notice, notify } from "./notices.js";

/** The notice of the download that calls are waiting for, if any are. */
export const stall = signal<Notice | undefined>(undefined);

const waiting = new Set<() => void>();

/** Lets every waiting call try again. */
export function retry(): void {
  for (const resume of waiting) resume();
}

addEventListener("online", retry);

/**
 * Makes a call of the package. If a part of that cannot be downloaded, this says so, and tries again
 * on Retry, when the network is back, or once another call has come through.
 */
export async function patiently<T>(call: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    signal?.throwIfAborted();
    try {
      const result = await call();
      retry();
      return result;
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      if (!signal?.aborted) await retried(error, signal);
    }
  }
}

function retried({ message }: LoadError, signal?: AbortSignal): Promise<void> {
  const action = { label: t("Retry"), run: retry };
  if (stall.value) dismiss(stall.value);
  notify((stall.value = { text: sentence(message), warning: true, action }));
  return new Promise((resolve) => {
    const resume = () => {
      signal?.removeEventListener("abort", resume);
      waiting.delete(resume);
      resolve();
      if (waiting.size > 0 || !stall.value) return;
      dismiss(stall.value);
      stall.value = undefined;
    };
    waiting.add(resume);
    signal?.addEventListener("abort", resume);
  });
}
