/**
 * The one owner of local storage, which all tabs share. Each thing has a key of its own, so damage
 * to one costs no other. Nobody keeps a copy: a change starts from what is stored, and whatever
 * reads a thing is drawn again when any tab changes it.
 */

import { signal } from "@preact/signals";

import { t } from "../language/text.js";
import { notify } from "./notices.js";

/** Whether storage has refused something, because it is full or switched off. */
export const hasRefused = signal(false);

/** What storage refused, kept for this visit. */
const unsaved = new Map<string, string>();
const damaged = new Set<string>();

function read(key: string): string | null {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    // Storage that is switched off holds nothing, and `write` says so.
    return null;
  }
}

/** Says whether storage took the value. If not, what it held before is still there. */
function write(key: string, value: string): boolean {
  try {
    localStorage.setItem(key, value);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    hasRefused.value = true;
    return false;
  }
}

function keys(): Set<string> {
  try {
    return new Set([...unsaved.keys(), ...Object.keys(localStorage)]);
  } catch {
    return new Set(unsaved.keys());
  }
}

/** One kind of thing, stored as JSON. */
export class Store<T> {
  readonly #prefix: string;
  readonly #revision = signal(0);

  constructor(
    kind: string,
    /** Says whether a value has the right shape. It may also throw if not. */
    private readonly isSound: (value: T) => boolean,
  ) {
    this.#prefix = `pushpeg:${kind}:`;
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(this.#prefix)) this.#revision.value++;
    });
    // A page that the Back button revives has missed those events.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#revision.value++);
  }

  get(id: string): T | undefined {
    void this.#revision.value;
    return this.#read(id);
  }

  /** Every thing, in the order of the ids. */
  all(): T[] {
    void this.#revision.value;
    const own = [...keys()].filter((key) => key.startsWith(this.#prefix)).sort();
    return own.flatMap((key) => this.#read(key.slice(this.#prefix.length)) ?? []);
  }

  /** Stores what `next` makes of the stored thing, and says whether that will outlive the page. */
  change(id: string, next: (stored: T | undefined) => T): boolean {
    const isKept = write(this.#prefix + id, JSON.stringify(next(this.#read(id))));
    this.#revision.value++;
    return isKept;
  }

  /** Removes a thing for good. */
  delete(id: string): void {
    unsaved.delete(this.#prefix + id);
    if (read(this.#prefix + id) !== null) localStorage.removeItem(this.#prefix + id);
    this.#revision.value++;
  }

  /** Tells the player, once, that a thing could not be read whole. */
  warnOfDamage(id: string): void {
    if (damaged.has(this.#prefix + id)) return;
    damaged.add(this.#prefix + id);
    notify({ text: t("One saved record is damaged. Everything else was kept."), warning: true });
  }

  #read(id: string): T | undefined {
    const json = read(this.#prefix + id);
    if (json === null) return undefined;
    try {
      const value = JSON.parse(json) as T;
      if (this.isSound(value)) return value;
    } catch {
      // That is damage too.
    }
    this.warnOfDamage(id);
    return undefined;
  }
}

/** Something that a tab is showing. It stays the tab's own, and a new tab starts with the latest. */
export class Shown {
  readonly #key: string;
  #value: string;

  constructor(name: string) {
    this.#key = `pushpeg:${name}`;
    this.#value = read(this.#key) ?? "";
    this.#inSession((session) => {
      this.#value = session.getItem(this.#key) ?? this.#value;
      session.setItem(this.#key, this.#value);
    });
  }

  /** Empty until it is first set. */
  get value(): string {
    return this.#value;
  }

  set value(value: string) {
    this.#value = value;
    this.#inSession((session) => session.setItem(this.#key, value));
    write(this.#key, value);
  }

  #inSession(use: (session: Storage) => void): void {
    try {
      use(sessionStorage);
    } catch {
      // Then it lasts until a reload.
    }
  }
}
