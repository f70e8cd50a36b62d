/**
 * A strong Sokoban solver for browsers and Node. Every search runs in a worker.
 *
 * A `level` is the text of one level, in XSB or any other format that pushpeg reads. A level that
 * is not valid gives the status `invalid`; options that are not valid reject the call.
 *
 * @module
 */

import { drawings, errands, OutOfMemory, searches } from "./pool.js";
import type * as Types from "./types.js";

export { LoadError } from "./errors.js";
export { Cell, Game, type Direction } from "./game.js";
export type * from "./types.js";

/** How long `hint` spends on shortening: the first solution found often wanders. */
const TIDY_SECONDS = 0.2;

/** Solves a level. */
export async function solve(
  level: string,
  { signal, onProgress, ...options }: Types.SolveOptions = {},
): Promise<Types.SolveResult> {
  const task = { level: text(level), options: json(options) };
  return withinMemory((report) => searches.call("solve", task, signal, report), onProgress);
}

/** Shortens a solution until nothing is left to try or a limit is reached. It never gets worse. */
export async function optimize(
  level: string,
  solution: string,
  { signal, onProgress, metric = "moves", ...options }: Types.OptimizeOptions = {},
): Promise<Types.OptimizeResult> {
  const task = { level: text(level), solution: text(solution), metric, options: json(options) };
  const call = (report: Report) => searches.call("optimize", task, signal, report);
  return { moves_before: null, pushes_before: null, ...(await withinMemory(call, onProgress)) };
}

/** Names the next push, from the start or after the moves of the option `after`. */
export async function hint(
  level: string,
  options: Types.SolveOptions = {},
): Promise<Types.HintResult> {
  let result = await solve(level, options);
  if (result.solution && !result.optimal) {
    const { signal, after, memoryLimit } = options;
    const limits = { signal, after, memoryLimit, timeLimit: TIDY_SECONDS };
    const { solution, moves, pushes } = await optimize(level, result.solution, limits);
    if (solution) result = { ...result, solution, moves, pushes };
  }
  return { ...result, push: result.solution?.match(/^[lurd]*[LURD]/)?.[0] ?? null };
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
  { signal, ...options }: Types.Limits = {},
): Promise<Types.Analysis> {
  const task = { level: text(level), options: json(options) };
  return searches.call("analyze", task, signal).catch((error: unknown) => {
    if (!(error instanceof OutOfMemory)) throw error;
    return searches.call("abandonedAnalysis", error.message, signal);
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
  const { signal, onProgress, timeLimit, nodeLimit, memoryLimit, threads, ...wish } = options;
  const seed = (wish.seed ??= Math.floor(Math.random() * 1e9));
  for (const name of ["moves", "pushes", "difficulty"] as const) {
    const range = wish[name];
    wish[name] = Array.isArray(range) ? range.join("-").replace("Infinity", "") : range?.toString();
  }
  const task = { wish: json(wish), options: json({ timeLimit, nodeLimit, memoryLimit, threads }) };
  const levels: Types.Generated[] = [];
  const keep = (made: Omit<Types.Generated, "seed">) => {
    const level = { seed, ...made };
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
  file: string | Uint8Array | ArrayBuffer,
  { signal, notation = "xsb" }: Types.ReadOptions = {},
): Promise<Types.Collection> {
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : new Uint8Array(file);
  return searches.call("read", { bytes, notation: text(notation) }, signal);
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
    return { status: "limit", message: error.message, optimal: null, nodes, seconds, ...best };
  }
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
