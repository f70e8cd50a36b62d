/** The worker's side of `pool.ts`: each method is a call into WebAssembly. */

import * as files from "../generated/files.js";
import * as pictures from "../generated/pictures.js";
import * as wasm from "../generated/solver.js";
import * as vision from "../generated/vision.js";
import { parentPort } from "./platform.js";
import { readPicture } from "./screenshot.js";
import type * as Public from "./types.js";

/** A browser ends a worker promptly only between two tasks, so a search is cut into tasks this long. */
const SLICE_MS = 15;
const PROGRESS_MS = 100;

/** A level's text, and options as JSON. */
interface Task {
  level: string;
  options: string;
}

/** The classic Hanoi solution, with what each method has in hand at each move. */
export interface Lesson {
  /** Every position as SVG, from the start on. */
  pictures: string[];
  moves: ({ disc: number; from: string; to: string } & Record<Method, string[]>)[];
}
type Method = "recursive" | "stack" | "pattern";

/** A game of Hanoi. A move is the letters of two pegs. */
export interface TowerGame {
  /** The position, as SVG. */
  picture: string;
  /** Why the last move cannot be made. */
  fault: string | null;
  /** The top disc of each peg. */
  tops: (number | null)[];
  /** The fewest moves to the goal, and the first of them. */
  left: number;
  next: string | null;
}

/** The solution behind an earlier hint. */
export interface Plan {
  level: string;
  after: string;
  solution: string;
}

type Report = (progress: Public.Progress) => void;

const channel = new MessageChannel();
let watched: { level: string; detector: wasm.Detector } | undefined;

/** Unlike a timer, a message is not delayed. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}

async function run(job: wasm.Job, report: Report): Promise<unknown> {
  let result;
  let reported = performance.now();
  while ((result = job.run_for(SLICE_MS)) === undefined) {
    if (performance.now() - reported >= PROGRESS_MS) {
      reported = performance.now();
      report(JSON.parse(job.progress()) as Public.Progress);
    }
    await nextTask();
  }
  job.free();
  return JSON.parse(result);
}

const methods = {
  solve: ({ level, options }: Task, report: Report) =>
    run(wasm.Job.solve(level, options), report) as Promise<Public.SolveResult>,

  optimize: ({ level, options }: Task, report: Report) =>
    run(wasm.Job.optimize(level, options), report) as Promise<Public.OptimizeResult>,

  hint: ({ level, options, plans }: Task & { plans: Plan[] }, report: Report) => {
    const guide = new wasm.Guide();
    for (const plan of plans) guide.learn(plan.level, plan.after, plan.solution);
    return run(guide.hint(level, options), report) as Promise<Public.HintResult>;
  },

  deadlock: ({ level, after }: { level: string; after: string }) => {
    if (watched?.level !== level) {
      watched?.detector.free();
      watched = { level, detector: new wasm.Detector(level) };
    }
    return JSON.parse(watched.detector.check(after)) as Public.Deadlock | null;
  },

  analyze: ({ level, options }: Task) =>
    JSON.parse(wasm.analyze(level, options)) as Public.Analysis,

  abandonedAnalysis: () => JSON.parse(wasm.abandoned_analysis()) as Public.Analysis,

  /** Reports each level, and returns why there were no more, if too few were made. */
  generate: (options: string, report: (level: Public.Generated) => void) =>
    wasm.generate(options, {
      receive: (level: string) => report(JSON.parse(level) as Public.Generated),
    }),

  read: ({ bytes, notation }: { bytes: Uint8Array; notation: string }) =>
    JSON.parse(files.read(bytes, notation)) as Public.Collection,

  verify: ({ level, moves, options }: Task & { moves: string }) =>
    JSON.parse(files.verify(level, moves, options)) as Public.Verdict,

  addSolution: ({ level, moves, options }: Task & { moves: string }) =>
    files.add_solution(level, moves, options),

  position: ({ level, options }: Task) =>
    JSON.parse(files.position(level, options)) as Public.Snapshot,

  scores: ({ bytes, against }: { bytes: Uint8Array; against?: Uint8Array }) =>
    JSON.parse(files.scores(bytes, against)) as Public.Scoring[],

  convert: (input: { bytes: Uint8Array; levels?: Uint32Array; options: string }) =>
    files.convert(input.bytes, input.levels, input.options),

  picture: ({ level, format, options }: Task & { format: string }) =>
    pictures.picture(level, format, options) as Uint8Array<ArrayBuffer>,

  moveLists: (bytes: Uint8Array) => JSON.parse(files.move_lists(bytes)) as object[],
  readPicture,

  importProgress: (bytes: Uint8Array) =>
    JSON.parse(files.import_progress(bytes)) as { records: { board: string }[]; damage: string[] },

  hanoiLesson: (discs: number) => JSON.parse(pictures.hanoi_lesson(discs)) as Lesson,

  hanoiGame: ({ discs, moves }: { discs: number; moves: string }) =>
    JSON.parse(pictures.hanoi_game(discs, moves)) as TowerGame,
};

const modules = { solver: wasm, files, pictures, vision };

export type Methods = typeof methods;

export interface Request {
  /** Which module `module` is. A worker is only ever given one. */
  name: keyof typeof modules;
  module: WebAssembly.Module;
  method: keyof Methods;
  input: unknown;
}

export type Reply =
  | { progress: unknown }
  | { value: unknown; memory: number }
  | { error: unknown; outOfMemory: boolean };

const port = parentPort();
const send = (reply: Reply) => port.postMessage(reply);

/** A panic arrives as an ordinary exception, so this trap is an allocation that failed. */
function isOutOfMemory(error: unknown): boolean {
  const isAbort = error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message);
  return isAbort || (error instanceof RangeError && /memory/i.test(error.message));
}

port.onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    // This does nothing the second time.
    const { memory } = await modules[data.name].default({
      module_or_path: data.module,
    });
    const method = methods[data.method] as (input: unknown, report: unknown) => unknown;
    const value = await method(data.input, (progress: unknown) => send({ progress }));
    send({ value, memory: memory.buffer.byteLength });
  } catch (error) {
    send({ error, outOfMemory: isOutOfMemory(error) });
  }
};
