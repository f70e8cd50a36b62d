/** Short messages that stand over any screen. */

import { signal } from "@preact/signals";

import { t, translated } from "../language/text.js";
import type { Screen } from "./route.js";

export interface Notice {
  text: string;
  /** A warning stays until it is dismissed. */
  warning?: boolean;
  /** It stays for as long as this screen is shown. */
  screen?: Screen;
  /** A notice with an action stays too. */
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 4000;
const MOST = 3;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** Takes down the notices that belong to other screens. */
export function dismissAllBut(shown: Screen): void {
  notices.value = notices.peek().filter(({ screen = shown }) => screen === shown);
}

export function notify(notice: Notice): void {
  const others = notices.peek().filter(({ text }) => text !== notice.text);
  notices.value = [...others, notice].slice(-MOST);
  if (!notice.warning && !notice.action && !notice.screen)
    setTimeout(() => dismiss(notice), SHOWN_MS);
}

/** Warns that something failed, and why. An abort is the user's own doing, and no failure. */
export function failed(what: string, action?: Notice["action"]): (error: unknown) => void {
  return (error) => {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const cause = error instanceof Error ? error.message : String(error);
    const text = t("{what}: {cause}.", { what, cause: translated(cause.replace(/\.$/, "")) });
    notify({ text, warning: true, action });
  };
}
