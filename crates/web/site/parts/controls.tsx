/** The small pieces that several screens share. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { numeral, t } from "../language/text.js";
import { retry, stall } from "../state/downloads.js";
import { nameOf, neighbourOf, placeOf } from "../state/library.js";
import { notices } from "../state/notices.js";
import { href, type Level, type Screen } from "../state/route.js";
import { Icon, type IconName } from "./icon.js";

interface ButtonProps {
  label: string;
  icon?: IconName;
  /** `bare` shows the icon alone. */
  look?: "primary" | "bare";
  /** The key that does the same. */
  shortcut?: string;
  disabled?: boolean;
  /** Whether what it switches is on, or what it opens is open. */
  pressed?: boolean;
  expanded?: boolean;
  /** Ignores the second click of a double click, which was meant for what stood here before. */
  once?: boolean;
  onClick: () => void;
}

/** How far apart the clicks of a double click may be. */
const DOUBLE_CLICK = { ms: 900, pixels: 4 };
let lastClick: MouseEvent | undefined;

/** Firefox counts clicks afresh when the element under the pointer changes, so `detail` is not enough. */
function isSecondClick(click: MouseEvent): boolean {
  const last = lastClick;
  lastClick = click;
  if (!last || click.detail !== 1) return click.detail > 1;
  const strayed = Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY);
  return click.timeStamp - last.timeStamp < DOUBLE_CLICK.ms && strayed <= DOUBLE_CLICK.pixels;
}

export function Button(props: ButtonProps) {
  const { label, icon, look, shortcut, disabled, pressed, expanded, once, onClick } = props;
  const press = (click: MouseEvent) => {
    // After a click, Space and Enter are the screen's keys, and must not press this again.
    if (click.detail > 0) (click.currentTarget as HTMLElement).blur();
    const isSecond = isSecondClick(click);
    if (!disabled && !(once && isSecond)) onClick();
  };
  // A button that was truly disabled would drop the keyboard's focus as it ran out.
  return (
    <button
      type="button"
      class={look}
      title={shortcut ? `${label} (${shortcut})` : look === "bare" ? label : undefined}
      aria-label={look === "bare" ? label : undefined}
      aria-keyshortcuts={shortcut}
      aria-disabled={disabled}
      aria-pressed={pressed}
      aria-expanded={expanded}
      onClick={press}
    >
      {icon && <Icon name={icon} />}
      {look !== "bare" && <span>{label}</span>}
    </button>
  );
}

interface FileProps {
  label: string;
  accept?: string;
  onFile: (file: File) => void;
}

/** A button that asks for a file. */
export function FileButton({ label, accept, onFile }: FileProps) {
  const input = useRef<HTMLInputElement>(null);
  const chosen = () => {
    for (const file of input.current!.files ?? []) onFile(file);
    input.current!.value = "";
  };
  return (
    <>
      <Button label={label} icon="open" onClick={() => input.current!.click()} />
      <input ref={input} type="file" accept={accept} hidden onChange={chosen} />
    </>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly (readonly [T, string])[];
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T>({ label, options, value, onChange }: ChoiceProps<T>) {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        value={options.findIndex(([option]) => option === value)}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex]![0])}
      >
        {options.map(([, name], index) => (
          <option value={index}>{name}</option>
        ))}
      </select>
    </label>
  );
}

/** How things stand. The icon says it as well as the colour. */
export interface Verdict {
  tone: "info" | "busy" | "good" | "bad";
  text: string;
}

/** A verdict to be kept. It is worded each time that it is shown, and so follows the language. */
export function say(tone: Verdict["tone"], words: () => string): Verdict {
  return {
    tone,
    get text() {
      return words();
    },
  };
}

export function Status({ children, ...verdict }: Verdict & { children?: ComponentChildren }) {
  // Work that waits for a failed download is not under way.
  const stalled = verdict.tone === "busy" ? stall.value : undefined;
  const { tone, text } = stalled ? ({ tone: "bad", text: stalled.text } as const) : verdict;
  const icon = ({ info: "info", busy: "busy", good: "tick", bad: "warning" } as const)[tone];
  return (
    <div class={`status ${tone}`}>
      <Icon name={icon} />
      <p role="status">{text}</p>
      {stalled && !notices.value.includes(stalled) ? (
        <Button label={t("Retry")} onClick={retry} />
      ) : (
        children
      )}
    </div>
  );
}

export function Figures({ figures }: { figures: Record<string, string | number | null> }) {
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{typeof value === "number" ? numeral(value) : (value ?? "–")}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A level's name and place, with links to its neighbours on the same screen. */
export function Heading({ level, screen }: { level: Level; screen: Screen }) {
  const place = placeOf(level);
  const neighbour = (step: -1 | 1, label: string, icon: IconName) => {
    const other = neighbourOf(place, step);
    return (
      <a class="button bare" aria-label={label} href={other && href({ screen, level: other })}>
        <Icon name={icon} />
      </a>
    );
  };
  const facts = [
    place &&
      t("{collection} {number} of {count}", {
        collection: place.collection.title,
        number: place.index + 1,
        count: place.collection.levels.length,
      }),
    level.author && t("by {author}", { author: level.author }),
  ];
  return (
    <div class="heading">
      <div>
        <h1 dir="auto">{nameOf(level)}</h1>
        <p>{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {place && neighbour(-1, t("Previous level"), "previous")}
      {place && neighbour(1, t("Next level"), "next")}
    </div>
  );
}

/** Whether an event belongs to a field, and is not the screen's to act on. */
export function isInField({ target }: Event): boolean {
  return target instanceof Element && target.matches("input, textarea, select");
}

/** Whether the element in focus needs a key. Only a field for typing needs them all. */
function keepsKey(event: Event, name: string): boolean {
  const isOn = (selector: string) =>
    event.target instanceof Element && event.target.matches(selector);
  if (isOn("select")) return ["arrowup", "arrowdown", "enter"].includes(name);
  if (isOn("a, button, summary")) return [" ", "enter"].includes(name);
  return isInField(event) && !isOn("[type=range]");
}

/** Gives keys, named in lower case, their actions for as long as the caller is shown. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const isCtrl = event.ctrlKey || event.metaKey;
      // Shift is part of typing a character, unless Ctrl is held.
      const isShift = event.shiftKey && (isCtrl || event.key?.length > 1);
      const name = (isCtrl ? "ctrl+" : "") + (isShift ? "shift+" : "") + event.key?.toLowerCase();
      if (event.altKey || keepsKey(event, name)) return;
      const action = actions[name];
      if (action) event.preventDefault();
      action?.();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  });
}
