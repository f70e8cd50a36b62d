/**
 * All wording goes through here. Messages are in ICU MessageFormat, and the English is the key.
 * A component that uses one is drawn again when the language changes.
 */

import { computed, signal } from "@preact/signals";
import { IntlMessageFormat } from "intl-messageformat";
import type { ComponentChildren } from "preact";

import type { Language } from "./choice.js";

/** One language's translations, by their English. */
export interface Catalogue {
  site: Partial<Record<string, string>>;
  /** What the solver, the readers and the package say. See {@link translated}. */
  libraries: Partial<Record<string, string>>;
}

export const ENGLISH = { language: "en" as Language, site: {}, libraries: {} };

/** The language in use. `state/language.ts` sets it. */
export const spoken = signal<Catalogue & { language: Language }>(ENGLISH);

type Values = Record<string, string | number>;
type Element = ComponentChildren | ((children: ComponentChildren) => ComponentChildren);

const parsed = new Map<string, IntlMessageFormat>();

function format(message: string, values?: Record<string, unknown>): unknown {
  const { language } = spoken.value;
  const key = `${language} ${message}`;
  if (!parsed.has(key)) parsed.set(key, new IntlMessageFormat(message, language));
  return parsed.get(key)!.format<unknown>(values);
}

/** A message in the language in use. It must be a literal, so that the tests can find it. */
export function t(message: string, values?: Values): string {
  return format(spoken.value.site[message] ?? message, values) as string;
}

/** As {@link t}, for a message with elements in it, such as `See <link>this</link>.` */
export function rich(message: string, values: Record<string, Element>): ComponentChildren {
  return format(spoken.value.site[message] ?? message, values) as ComponentChildren;
}

/** The name of one of our own levels or collections. */
export function ourTitle(title: string): string {
  return spoken.value.site[title] ?? title;
}

export function numeral(number: number, options?: Intl.NumberFormatOptions): string {
  return number.toLocaleString(spoken.value.language, options);
}

/** Joins the sentences that are there. Chinese puts no space between them. */
export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(spoken.value.language === "en" ? " " : "");
}

/** The things that are there, as in "this and that". */
export function conjunction(things: (string | 0)[]): string {
  return new Intl.ListFormat(spoken.value.language).format(things.filter((thing) => thing !== 0));
}

const ARGUMENT = /\{(\w+)(, number)?\}/g;

/** Each message of the libraries as a pattern, those with the most words of their own first. */
const patterns = computed(() => {
  const fixed = (english: string) => english.replace(ARGUMENT, "").length;
  const entries = Object.entries(spoken.value.libraries).sort(([a], [b]) => fixed(b) - fixed(a));
  return entries.map(([english, translation]) => {
    const source = english
      .replace(/[.*+?^$()[\]|\\]/g, "\\$&")
      .replace(ARGUMENT, (_, name, isNumber) => `(?<${name}>${isNumber ? "\\d+" : ".+?"})`);
    return { pattern: new RegExp(`^${source}$`, "s"), translation: translation! };
  });
});

/**
 * A message of the libraries, which speak only English, in the language in use. What fills an
 * argument may be such a message itself. One that the catalogue lacks stays as it is.
 */
export function translated(message: string): string {
  for (const { pattern, translation } of patterns.value) {
    const match = pattern.exec(message);
    if (!match) continue;
    const parts = Object.entries(match.groups ?? {});
    const values = Object.fromEntries(parts.map(([name, part]) => [name, translated(part)]));
    return format(translation, values) as string;
  }
  return message;
}
