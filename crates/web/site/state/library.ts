/** Every level that the site knows, where each stands, and which one this tab is showing. */

import { computed } from "@preact/signals";

import { level_fault } from "../../generated/rules.js";
import { ourTitle, t } from "../language/text.js";
import { builtIn } from "./assets.js";
import { type Collection, kept, labelled } from "./collections.js";
import { designs, levelOf, MINE, newDesign } from "./designs.js";
import { playedLevels } from "./progress.js";
import { href, type Level, parse } from "./route.js";
import { Shown } from "./store.js";

const ours = builtIn.map(labelled);

export const mine = computed<Collection>(() => {
  const levels = designs.all().flatMap((design) => (design.removed ? [] : levelOf(design)));
  return { id: MINE, title: t("My levels"), levels };
});

export const collections = computed(() => [
  ...ours.map((collection) => ({ ...collection, title: ourTitle(collection.title) })),
  mine.value,
  ...kept.value.filter(({ removed }) => !removed),
]);

/** The id of {@link strays}. */
export const STRAYS = "other";

/** The levels that have progress and are in no collection, such as those of links and imports. */
export const strays = computed(() => {
  const known = new Set(
    collections.value.flatMap(({ levels }) => levels.map(({ board }) => board)),
  );
  // A board with an id is a design as it once stood.
  const levels = playedLevels().flatMap(({ id, ...level }) =>
    known.has(level.board) || (id && designs.get(id)) ? [] : level,
  );
  levels.sort((a, b) => a.title.localeCompare(b.title, "en", { numeric: true }));
  return labelled({ id: STRAYS, title: t("Other levels"), levels });
});

/** A level's title as it is shown. Only our own levels' are translated. */
export function nameOf({ board, title }: Level): string {
  const isSame = (level: Level) => level.title === title && level.board === board;
  if (ours.some(({ levels }) => levels.some(isSame))) return ourTitle(title);
  return title || t("Untitled level");
}

export interface Place {
  collection: Collection;
  index: number;
}

/** Where a level stands in its collection, if it is in one. */
export function placeOf(level: Level): Place | undefined {
  const all = level.from === STRAYS ? [strays.value, ...collections.value] : collections.value;
  const isSame = (other: Level) =>
    level.id ? other.id === level.id : other.board === level.board && other.title === level.title;
  for (const collection of [...all.filter(({ id }) => id === level.from), ...all]) {
    const index = collection.levels.findIndex(isSame);
    if (index >= 0) return { collection, index };
  }
  return undefined;
}

/** The nearest level before or after a place that can be played. */
export function neighbourOf(place: Place | undefined, step: -1 | 1): Level | undefined {
  if (!place) return undefined;
  for (
    let index = place.index + step, level;
    (level = place.collection.levels[index]);
    index += step
  ) {
    if (!level_fault(level.board)) return level;
  }
  return undefined;
}

/** A level as its collection has it, with the solution that its file gave or its design's id. */
export function listed(level: Level): Level | undefined {
  const place = placeOf(level);
  return place?.collection.levels[place.index];
}

const shownLevel = new Shown("level");
/** The id of the design in the editor, until another level is shown. */
const shownDesign = new Shown("drawing");
/** The first release kept its last level here, and had no other place for a design. */
const releasedLevel = new Shown("last");

export function rememberLevel(level: Level): void {
  const address = href({ screen: "play", level });
  if (address !== href({ screen: "play", level: lastLevel() })) shownDesign.value = "";
  shownLevel.value = address;
}

export function rememberDrawing(level: Level): void {
  if (!level_fault(level.board)) rememberLevel(level);
  shownDesign.value = level.id ?? "";
}

/** The last board shown that was a level, or else the very first. */
export function lastLevel(): Level {
  const { level } = parse(shownLevel.value || releasedLevel.value);
  return level && !level_fault(level.board) ? level : ours[0]!.levels[0]!;
}

/** What the editor opens: the drawing under way, or else the last level. */
export function lastDrawing(): Level {
  const design = designs.get(shownDesign.value);
  return design && !design.removed ? levelOf(design) : lastLevel();
}

/** Moves a design of the first release to My levels. The collections must have been restored. */
export function adoptReleasedDesign(): void {
  const { level } = parse(releasedLevel.value);
  if (!level) return;
  const design = newDesign(level);
  if (!placeOf(level) && !designs.change(design.id, () => design)) return;
  shownLevel.value ||= releasedLevel.value;
  releasedLevel.value = "";
}
