/**
 * A strong Sokoban solver for browsers and Node. Every search runs in a worker.
 *
 * A `level` is the text of one level, in XSB or any other format that pushpeg reads. A level that
 * is not valid gives the status `invalid`; options that are not valid reject the call.
 *
 * @module
 */

import { drawings, errands, files, OutOfMemory, readings, searches } from "./pool.js";
import type { Pixels, Reading } from "./reading.js";
import type * as Types from "./types.js";
import type { Plan } from "./worker.js";

export { LoadError } from "./errors.js";
export { Cell, Game, type Change, type Direction } from "./game.js";
export * from "./reading.js";
export type * from "./types.js";

/** How many games can follow hints in turn, each from its own last one. */
const MAX_PLANS = 64;
/** The solutions behind the latest hints. They are kept here, since workers come and go. */
const plans: Plan[] = [];

/** Solves a level. */
export async function solve(
  level: string,
  { signal, onProgress, ...options }: Types.SolveOptions = {},
): Promise<Types.SolveResult> {
  const task = { level: text(level), options: json(options) };
  return withinMemory((report) => searches.call("solve", task, signal, report), onProgress);
}

/**
 * Shortens a solution until nothing is left to try or a limit is reached. It never gets worse.
 * With none given, it starts from the best that is saved with the level, or else from a new one.
 */
export async function optimize(
  level: string,
  solution: string | null = null,
  { signal, onProgress, metric = "moves", ...options }: Types.OptimizeOptions = {},
): Promise<Types.OptimizeResult> {
  const request = { ...options, metric, solution: solution === null ? null : text(solution) };
  const task = { level: text(level), options: json(request) };
  const call = (report: Report) => searches.call("optimize", task, signal, report);
  return { moves_before: null, pushes_before: null, ...(await withinMemory(call, onProgress)) };
}

/**
 * Names the next push, from the start or after the moves of the option `after`. Following hints
 * always reaches the end.
 */
export async function hint(
  level: string,
  { signal, onProgress, ...options }: Types.SolveOptions = {},
): Promise<Types.HintResult> {
  const task = { level: text(level), options: json(options), plans };
  const call = (report: Report) => searches.call("hint", task, signal, report);
  const result = { push: null, rest: null, ...(await withinMemory(call, onProgress)) };
  const { solution } = result;
  if (solution && plans.push({ level, after: options.after ?? "", solution }) > MAX_PLANS) {
    plans.shift();
  }
  return result;
}

/**
 * Looks for a quick proof that a position is lost. It takes milliseconds, so a game can ask after
 * every push. Null proves nothing. Rejects if the level or the moves are not valid.
 */
export async function deadlock(
  level: string,
  { signal, after = "" }: Types.Abortable & { after?: string } = {},
): Promise<Types.Deadlock | null> {
  return errands.call("deadlock", { level: text(level), after: text(after) }, signal);
}

/** Says whether a level is solvable or why not, how short its solutions are, and how hard it is. */
export async function analyze(
  level: string,
  { signal, ...options }: Types.AnalyzeOptions = {},
): Promise<Types.Analysis> {
  const task = { level: text(level), options: json(options) };
  return searches.call("analyze", task, signal).catch((error: unknown) => {
    if (!(error instanceof OutOfMemory)) throw error;
    return searches.call("abandonedAnalysis", undefined, signal);
  });
}

/** A limit was reached before `generate` had made every level. */
export class Shortfall extends Error {
  override name = "Shortfall";

  constructor(
    message: string,
    /** The levels that were made. */
    readonly levels: Types.Generated[],
  ) {
    super(message);
  }
}

/** Makes new levels, each with a shortest solution. Rejects with a {@link Shortfall} at a limit. */
export async function generate(options: Types.GenerateOptions = {}): Promise<Types.Generated[]> {
  const { signal, onProgress, ...wish } = options;
  wish.seed ??= Math.floor(Math.random() * 1e9);
  for (const name of ["moves", "pushes", "difficulty"] as const) {
    const range = wish[name];
    wish[name] = Array.isArray(range) ? range.join("-").replace("Infinity", "") : range?.toString();
  }
  const task = json(wish);
  const levels: Types.Generated[] = [];
  const keep = (level: Types.Generated) => {
    levels.push(level);
    onProgress?.(level);
  };
  const shortfall = await searches.call("generate", task, signal, keep).catch((error: unknown) => {
    if (error instanceof OutOfMemory) return error.message;
    throw error;
  });
  if (shortfall !== undefined) throw new Shortfall(shortfall, levels);
  return levels;
}

/** Reads a file of levels: XSB, SOK or SLC, and as bytes in any encoding. Rejects if it has none. */
export async function read(
  file: Types.FileContent,
  { signal, notation = "xsb" }: Types.ReadOptions = {},
): Promise<Types.Collection> {
  return files.call("read", { bytes: bytesOf(file), notation: text(notation) }, signal);
}

/** Replays moves, forward or in reverse mode. Rejects if the level is not valid. */
export async function verify(
  level: string,
  solution: string,
  { signal, ...options }: Types.VerifyOptions = {},
): Promise<Types.Verdict> {
  const task = { level: text(level), moves: text(solution), options: json(options) };
  return files.call("verify", task, signal);
}

/** Gives the level as SOK, with a player's own solution added. Rejects unless that solves it. */
export async function addSolution(
  level: string,
  solution: string,
  { signal, ...options }: Types.VerifyOptions = {},
): Promise<string> {
  const task = { level: text(level), moves: text(solution), options: json(options) };
  return files.call("addSolution", task, signal);
}

/**
 * Gives the board at a step of some moves. With none given, it follows the saved solution with the
 * fewest moves, or else the last saved list. Rejects if there is no such step.
 */
export async function position(
  level: string,
  solution: string | null = null,
  { signal, at = "end" }: Types.PositionOptions = {},
): Promise<Types.Snapshot> {
  const options = json({ solution, at: at === "end" ? null : at });
  return files.call("position", { level: text(level), options }, signal);
}

/** Gives each level's best saved solutions by moves and by pushes, and who made them. */
export async function scores(
  file: Types.FileContent,
  { signal, against }: Types.ScoresOptions = {},
): Promise<Types.Scoring[]> {
  const other = against === undefined ? undefined : bytesOf(against);
  return files.call("scores", { bytes: bytesOf(file), against: other }, signal);
}

/** Gives a file as SOK: ordered, named, pruned, or with its reverse solutions turned forward. */
export async function convert(
  file: Types.FileContent,
  { signal, level, ...options }: Types.ConvertOptions = {},
): Promise<string> {
  const levels = level && Uint32Array.from(level);
  return files.call("convert", { bytes: bytesOf(file), levels, options: json(options) }, signal);
}

/**
 * Reads the level in a screenshot of any tile-based Sokoban. Only a browser can decode a file, so
 * under Node give the pixels. Rejects if the picture is too large or shows no board.
 */
export async function readPicture(
  picture: Blob | Uint8Array | ArrayBuffer | Pixels,
  { signal }: Types.Abortable = {},
): Promise<Reading> {
  if (!("data" in picture)) {
    const file = picture instanceof Blob ? picture : new Blob([new Uint8Array(picture)]);
    return readings.call("readPicture", file, signal);
  }
  const { data, width, height } = picture;
  return readings.call("readPicture", { data, width, height }, signal);
}

/** Draws a bare XSB board, and returns the bytes of the file. */
export async function picture(
  level: string,
  format: Types.PictureFormat,
  { signal, ...options }: Types.PictureOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  return drawings.call("picture", { level: text(level), format, options: json(options) }, signal);
}

type Report = (progress: Types.Progress) => void;

/** Runs a search. If the system ends it for want of memory, that is a limit like any other. */
async function withinMemory<Result>(
  search: (report: Report) => Promise<Result>,
  onProgress: Report | undefined,
): Promise<Result | Types.SolveResult> {
  let last: Partial<Types.Progress> = {};
  try {
    return await search((progress) => {
      last = progress;
      onProgress?.(progress);
    });
  } catch (error) {
    if (!(error instanceof OutOfMemory)) throw error;
    const { solution = null, moves = null, pushes = null, nodes = 0, seconds = 0 } = last;
    const best = { solution, moves, pushes, lower_bound: last.lower_bound ?? null };
    const stop = { status: "limit", limit: "memory", message: error.message } as const;
    return { ...stop, optimal: null, nodes, seconds, ...best };
  }
}

function bytesOf(file: Types.FileContent): Uint8Array {
  return typeof file === "string" ? new TextEncoder().encode(file) : new Uint8Array(file);
}

/** WebAssembly would take anything else for a pointer. */
function text(value: unknown): string {
  if (typeof value !== "string") throw new TypeError(`expected text, not ${typeof value}`);
  return value;
}

/** JSON would write every number that is not finite as null, which means the default. */
function json(options: object): string {
  return JSON.stringify(options, (name, value: unknown) => {
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    if (value === Infinity) return 1e30;
    throw new RangeError(`${name} is ${value}`);
  });
}
