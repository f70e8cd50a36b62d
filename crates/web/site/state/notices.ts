/** Short messages that stand over any screen. */

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  /** A warning stays until it is dismissed. */
  warning?: boolean;
  /** So does a notice that has an action, or asks to. */
  stays?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 4000;
const MOST = 3;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function notify(notice: Notice): void {
  const others = notices.peek().filter(({ text }) => text !== notice.text);
  notices.value = [...others, notice].slice(-MOST);
  if (!notice.warning && !notice.action && !notice.stays)
    setTimeout(() => dismiss(notice), SHOWN_MS);
}

/** Warns that something failed, and why. An abort is the user's own doing, and no failure. */
export function failed(what: string, action?: Notice["action"]): (error: unknown) => void {
  return (error) => {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const cause = error instanceof Error ? error.message : String(error);
    notify({ text: `${what}: ${cause}.`.replace(/\.\.$/, "."), warning: true, action });
  };
}
