/** Which language to speak. `boot.ts` uses this too, so it imports nothing. */

export const LANGUAGES = ["en", "zh-Hans", "zh-Hant"] as const;
export type Language = (typeof LANGUAGES)[number];

/** The language that the player chose, or else the first of the browser's that the site has. */
export function languageFor(chosen: string | null): Language {
  const tag = [chosen ?? "", ...navigator.languages].find((tag) => /^(en|zh|yue)\b/i.test(tag));
  if (!tag || /^en/i.test(tag)) return "en";
  return new Intl.Locale(tag).maximize().script === "Hant" ? "zh-Hant" : "zh-Hans";
}
