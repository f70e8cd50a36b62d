import type * as Core from "./reports.js";
import type { Listing, Notation, Progress, Square } from "./reports.js";

export type { Algorithm, Analysis, Deadlock, Generated, Limit, Listing } from "./reports.js";
export type { Metric, Notation, Progress, Question, Square, Status } from "./reports.js";
export type { Lead, Measure, Score, Scores, Snapshot, Standing, Verdict } from "./reports.js";

/** What every call in a worker takes. */
export interface Abortable {
  /** Ends the call at once, and rejects it with the signal's reason. */
  signal?: AbortSignal;
}

/** When to give up with the status `limit`. `Infinity` is no limit. */
export interface Limits extends Core.Limits, Abortable {}

/** What `solve`, `hint` and `optimize` share. */
export interface SearchOptions extends Limits, Pick<Core.Solve, "after" | "requirePush"> {
  /** Called about ten times a second during a long search. */
  onProgress?: (progress: Progress) => void;
}

/** The options of `solve` and `hint`. */
export interface SolveOptions extends SearchOptions, Core.Solve {}

/** The options of `optimize`. */
export interface OptimizeOptions extends SearchOptions, Omit<Core.Optimize, "solution"> {}

/** The options of `analyze`. */
export interface AnalyzeOptions extends Limits, Core.Analyze {}

/** A solution and its length, or three nulls. */
export type Solution = Pick<Core.Outcome, "solution" | "moves" | "pushes">;

type OptimizeOnly =
  | "moves_before"
  | "pushes_before"
  | "improved"
  | "skipped"
  | Exclude<keyof Core.Scores, "moves" | "pushes">;

/** The JSON fields of `pushpeg sokoban solve`. */
export interface SolveResult extends Omit<Core.Outcome, OptimizeOnly> {
  /** `unsolvable` is a proof, and `error` a fault of pushpeg's. */
  status: Exclude<Core.Status, "illegal" | "unfinished">;
}

/** A solution from the position, and where it starts. */
export type HintResult = SolveResult & Omit<Core.Hint, keyof Core.Outcome>;

/** The JSON fields of `pushpeg sokoban optimize`. */
export type OptimizeResult = Core.Outcome &
  Required<Pick<Core.Outcome, "moves_before" | "pushes_before">>;

/** An exact number, the least and the most, or text such as `"50-70"` or `"50-"`. */
export type Range = number | [least: number, most: number] | string;

/** What to generate. `timeLimit` is for each level. */
export interface GenerateOptions
  extends Limits, Omit<Core.Generate, "seed" | "moves" | "pushes" | "difficulty"> {
  /** The same options and seed give the same levels. Default: a new one each time. */
  seed?: number;
  /** The fewest moves that solve each level. */
  moves?: Range;
  /** The fewest pushes that solve each level. */
  pushes?: Range;
  difficulty?: Range;
  /** Called with each level as it is made. */
  onProgress?: (level: Core.Generated) => void;
}

/** A file's text, or its bytes in any encoding. */
export type FileContent = string | Uint8Array | ArrayBuffer;

/** The options of `verify` and `addSolution`. */
export interface VerifyOptions extends Abortable, Core.Analyze {}

/** The options of `position`. */
export interface PositionOptions extends Abortable {
  /** How many steps to make. Default: `end`. */
  at?: number | "end";
}

/** The options of `scores`. */
export interface ScoresOptions extends Abortable {
  /** A file to compare with. Levels are matched by their boards, however they are turned. */
  against?: FileContent;
}

/** A level's records. The other fields of a comparison are there only with `against`. */
export type Scoring = Core.Standing & Partial<Core.Comparison>;

/** The options of `convert`. */
export interface ConvertOptions extends Abortable, Core.Convert {
  /** The levels to take, in this order, counted from 1. Default: all. */
  level?: number[];
}

/** The options of `read`. */
export interface ReadOptions extends Abortable {
  /** Default: `xsb`. */
  notation?: Notation;
}

/** A file of levels. */
export interface Collection {
  title: string | null;
  author: string | null;
  levels: Listing[];
}

/** `gif` and `html` play the moves. `png` and `svg` show where they end. */
export type PictureFormat = "png" | "svg" | "gif" | "html";

/** What a picture shows, and the credit that it carries. */
export interface PictureOptions extends Abortable {
  /** In LURD. */
  moves?: string;
  /** Squares to mark as at fault, such as `culprits`. They make any format a still picture. */
  marks?: Square[];
  title?: string;
  collection?: string;
  author?: string;
  /** The most pixels across. */
  width?: number;
}
