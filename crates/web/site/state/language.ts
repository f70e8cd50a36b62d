/** Choosing a language, and loading its catalogue. */

import { signal } from "@preact/signals";

import { type Language, languageFor } from "../language/choice.js";
import { type Catalogue, ENGLISH, spoken } from "../language/text.js";
import { dismiss, type Notice, notify } from "./notices.js";
import { Shown } from "./store.js";

/** `boot.ts` reads this key too. */
const stored = new Shown("language");

/** The language that the player chose. While it is empty, the browser's is followed. */
export const chosen = signal(stored.value);

/** It is for a reader of either language, since there is no catalogue to put it in one. */
const failure: Notice = {
  text: "中文下载失败。The Chinese text could not be downloaded.",
  action: { label: "重试 Retry", run: () => void loadLanguage() },
};

export function chooseLanguage(language: Language | ""): void {
  chosen.value = stored.value = language;
  void loadLanguage();
}

/** Turns to the language that is wanted. If its catalogue does not come, the one in use stays. */
export async function loadLanguage(): Promise<void> {
  const language = languageFor(chosen.value);
  try {
    const catalogue = language === "en" ? ENGLISH : await fetchCatalogue(language);
    if (language !== languageFor(chosen.value)) return;
    spoken.value = { ...catalogue, language };
    dismiss(failure);
  } catch {
    notify(failure);
  }
  document.documentElement.lang = spoken.value.language;
}

async function fetchCatalogue(language: Language): Promise<Catalogue> {
  const response = await fetch(`${language}.json`);
  if (!response.ok) throw new Error(response.statusText);
  return (await response.json()) as Catalogue;
}

addEventListener("languagechange", () => void loadLanguage());
