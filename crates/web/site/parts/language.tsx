import { languageFor } from "../language/choice.js";
import { t } from "../language/text.js";
import { chooseLanguage, chosen } from "../state/language.js";
import { Icon } from "./icon.js";

/** Each is named in itself, for those who cannot read the language in use. */
const NAMES = [
  ["en", "English"],
  ["zh-Hans", "简体中文（模型翻译）"],
  ["zh-Hant", "繁體中文（模型翻譯）"],
] as const;

export function LanguageChoice() {
  const choose = ({ selectedIndex }: HTMLSelectElement) => {
    const [language] = NAMES[selectedIndex]!;
    // To choose the browser's own language is to follow the browser again.
    chooseLanguage(language === languageFor(null) ? "" : language);
  };
  return (
    <label class="language">
      <Icon name="language" />
      <select
        aria-label={t("Language")}
        value={languageFor(chosen.value)}
        onChange={(event) => choose(event.currentTarget)}
      >
        {NAMES.map(([language, name]) => (
          <option value={language} lang={language}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
