/** Levels and progress, into and out of files. */

import { level_fault } from "../../generated/rules.js";
import { type Collection as Read, type Notation, read } from "../../package/index.js";
import { files } from "../../package/pool.js";
import { conjunction, sentences, t, translated } from "../language/text.js";
import { oneLine, pushesIn, stepsIn } from "../parts/text.js";
import { changeCollection } from "./collections.js";
import { patiently } from "./downloads.js";
import { mine, STRAYS, strays } from "./library.js";
import { failed, notify } from "./notices.js";
import { addProgress, type Attempt, type Gain, type Played } from "./progress.js";
import { playedLevels, progressOf } from "./progress.js";
import { go, type Level } from "./route.js";
import { bytesOf, checksum, download, fileName } from "./share.js";
import { isPicture, openPicture } from "./screenshot.js";

/** The name and the title of an export. The first release gave it only the name. */
const PROGRESS = "pushpeg-progress";
/** Ends the title of the copy of a level that holds the solver's solutions, which earn no tick. */
const SOLVERS = "(the solver's solutions)";

/** Opens a dropped, chosen or pasted file and goes to it, or else says why it cannot. */
export function open(file: Blob, notation?: Notation): void {
  if (isPicture(file)) return openPicture(file);
  const name = file instanceof File ? file.name : undefined;
  add(file, name ?? t("Pasted"), notation).catch((error: unknown) => {
    const other = suggested(String(error));
    const action = other && {
      label: t("Open as {notation}", { notation: other }),
      run: () => open(file, other),
    };
    const what = name ? t("Cannot open {name}", { name }) : t("Cannot open that text");
    failed(what, action)(error);
  });
}

/** The notations clash, so the reader only suggests one. */
function suggested(message: string): Notation | undefined {
  return /seems to be in (\S+) notation/.exec(message)?.[1] as Notation | undefined;
}

async function add(file: Blob, name: string, notation?: Notation): Promise<void> {
  const bytes = await bytesOf(file);
  const found = await patiently(() => read(bytes, { notation }));
  const hasMoves = found.levels.some(({ solutions }) => solutions > 0);
  if (hasMoves && (found.title === PROGRESS || name.startsWith(PROGRESS)))
    return take(bytes, found);

  const [first] = found.levels;
  if (!first) throw new Error(t("it is empty"));
  // The editor can mend a board, but not a fault of the file round it.
  const isMendable = level_fault(first.board) && !suggested(first.message ?? "");
  if (found.levels.every(({ message }) => message) && !isMendable) throw new Error(first.message!);

  // Opening the same file again gives the same collection.
  const id = checksum(bytes);
  const lists = hasMoves && !notation ? await patiently(() => files.call("moveLists", bytes)) : [];
  const levels = found.levels.map(({ level, title, author, board, solution }) => ({
    ...lists[level - 1],
    board,
    title: title ?? t("Level {number}", { number: level }),
    author: author ?? found.author ?? undefined,
    solution: solution ?? undefined,
    from: id,
  }));
  const title = found.title ?? name.replace(/\.\w+$/, "");
  await changeCollection(id, () => ({ id, title, levels }));
  const screen = levels.length > 1 ? "levels" : first.message ? "edit" : "play";
  go(screen === "levels" ? { screen, part: id } : { screen, level: levels[0] });

  if (!hasMoves) return;
  const action = { label: t("Import"), run: () => importProgress(file) };
  notify({
    text: t("This file has saved moves. Import them if they are your own."),
    action,
    screen,
  });
}

/** Adds the solutions and games of any SOK file to the player's own. */
export function importProgress(file: Blob): void {
  const run = async () => {
    const bytes = await bytesOf(file);
    const found = await patiently(() => read(bytes));
    if (found.levels.some(({ solutions }) => solutions > 0)) return take(bytes, found);
    const action = { label: t("Open its levels"), run: () => open(file) };
    notify({ text: t("That file has no solutions or games to import."), action });
  };
  run().catch(failed(t("Cannot import that file")));
}

async function take(bytes: Uint8Array, file: Read): Promise<void> {
  const { records, damage } = await patiently(() => files.call("importProgress", bytes));
  const authors = new Map(file.levels.map(({ board, author }) => [board, author ?? file.author]));
  const gains = (records as (Played & { board: string; title: string | null })[]).map((record) => {
    const { board, solutions } = record;
    const title = record.title?.replace(SOLVERS, "").trim() ?? "";
    const level = { board, title, author: authors.get(board) ?? undefined };
    return record.title?.endsWith(SOLVERS)
      ? addProgress(level, { ...record, solutions: [], found: solutions.map(({ moves }) => moves) })
      : addProgress(level, { ...record, found: [] });
  });

  const unlisted = strays.value.levels.filter(({ board }) => authors.has(board)).length;
  const isRefused = gains.some((gain) => gain.isRefused);
  const text = sentences(
    tally(gains, isRefused),
    unlisted > 0 &&
      t("See Other levels for {count, plural, one {# level} other {# levels}} in no open file.", {
        count: unlisted,
      }),
    damage.length > 0 &&
      t("Left out: {things}.", { things: damage.slice(0, 3).map(translated).join("; ") }),
  );
  notify({
    text,
    warning: isRefused || damage.length > 0,
    screen: "levels",
  });
  go({ screen: "levels", part: unlisted > 0 ? STRAYS : undefined });
}

function tally(gains: Gain[], isRefused: boolean): string {
  const solutions = gains.reduce((sum, gain) => sum + gain.solutions, 0);
  const games = gains.reduce((sum, gain) => sum + gain.games.length, 0);
  const snapshots = gains.reduce((sum, gain) => sum + gain.snapshots, 0);
  const aside = gains.filter(({ games }) => games.includes("aside")).length;
  if (solutions + games + snapshots === 0) return t("That file has no progress that is new here.");
  const things = conjunction([
    solutions && t("{count, plural, one {# solution} other {# solutions}}", { count: solutions }),
    games && t("{count, plural, one {# game} other {# games}}", { count: games }),
    snapshots && t("{count, plural, one {# snapshot} other {# snapshots}}", { count: snapshots }),
  ]);
  return sentences(
    isRefused
      ? t("Read {things}, but storage had no room: some last only until you close this page.", {
          things,
        })
      : t("Imported {things}.", { things }),
    aside > 0 &&
      t(
        "Your own stayed on {count, plural, one {# level} other {# levels}}, with the file's under Earlier games.",
        { count: aside },
      ),
  );
}

/** Downloads every level that has progress, with its solutions, games and snapshots. */
export function exportProgress(): void {
  const entries = playedLevels().flatMap((level) => {
    const [own, { found }] = [ownLists(level), progressOf(level.board)];
    const solvers = found.map((moves) => list("Solution", { moves, assisted: true }));
    return [
      ...(own.length > 0 ? [entry(level), ...own] : []),
      ...(solvers.length > 0
        ? [entry({ ...level, title: `${level.title} ${SOLVERS}` }), ...solvers]
        : []),
    ];
  });
  if (entries.length === 0) return notify({ text: t("There is no progress to export yet.") });
  download(`${PROGRESS}.sok`, [`Collection: ${PROGRESS}\n`, ...entries].join("\n"));
}

/** Downloads one level, with the player's solutions, games and snapshots. */
export function exportLevel(level: Level): void {
  download(fileName(level, "sok"), [entry(level), ...ownLists(level)].join("\n"));
}

function ownLists({ board }: Level): string[] {
  const { game, backward, snapshots, solutions } = progressOf(board);
  return [
    ...solutions.map((solution) => list("Solution", solution)),
    ...[game, backward].flatMap((game) => (game?.moves ? list("Snapshot", game) : [])),
    // Without the semicolon, a name such as `left` or `rr` would be read as moves.
    ...snapshots.map((snapshot) => titled(`; Snapshot: ${oneLine(snapshot.name)}`, snapshot)),
  ];
}

/** Downloads My levels, finished or not. */
export function exportDesigns(): void {
  // A reader takes a row without a wall for a note, and would give the title to another board.
  const isBoard = ({ board }: Level) => {
    const rows = rowsOf(board);
    return !level_fault(board) || (rows.length > 2 && rows.every((row) => row.includes("#")));
  };
  const { levels } = mine.value;
  const sketches = levels.filter((level) => !isBoard(level));
  const comments = sketches.map((level) => `Comment:\n${entry(level)}Comment-End:\n`);
  download("pushpeg-levels.sok", [...comments, ...levels.filter(isBoard).map(entry)].join("\n"));
  if (sketches.length === 0) return;
  const text = t(
    "Too few walls to be read as a board: {count, plural, one {# drawing} other {# drawings}}, saved in the file as a comment.",
    { count: sketches.length },
  );
  notify({ text, screen: "levels" });
}

function rowsOf(board: string): string[] {
  const rows = board
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  // A blank line would end the board.
  return rows.map((row) => row.trimEnd() || "-");
}

/** A level in SOK. */
function entry({ board, title, author }: Level): string {
  const keys = Object.entries({ Title: title, Author: author }).filter(([, text]) => text?.trim());
  const notes = keys.map(([key, text]) => `${key}: ${oneLine(text!)}`);
  return [...rowsOf(board), ...notes, ""].join("\n");
}

/** A move list in SOK, named as the terminal names it. */
function list(kind: "Solution" | "Snapshot", attempt: Attempt): string {
  return titled(`${kind} ${stepsIn(attempt.moves)}/${pushesIn(attempt.moves)}`, attempt);
}

function titled(title: string, { moves, assisted }: Attempt): string {
  const lines = moves.match(/.{1,70}/g) ?? ["()"];
  return [title + (assisted ? " (solver-assisted)" : ""), ...lines, ""].join("\n");
}
