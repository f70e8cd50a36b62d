/** A row and a column, from 0. */
export type Square = [row: number, column: number];

/** A measure of a solution's length. In a pair, the second breaks ties. */
export type Metric = "pushes" | "moves" | "pushes-moves" | "moves-pushes";

/** `auto` is the real solver. The rest are plain searches, for small levels. */
export type Algorithm = "auto" | "step-bfs" | "step-dfs" | "push-bfs" | "push-dfs";

/** What every call in a worker takes. */
export interface Abortable {
  /** Ends the call at once, and rejects it with the signal's reason. */
  signal?: AbortSignal;
}

/** When to give up with the status `limit`. */
export interface Limits extends Abortable {
  /** Seconds. 0 or `Infinity` is no limit. Default: 60. */
  timeLimit?: number;
  /** States stored. Default: no limit. */
  nodeLimit?: number;
  /** Bytes that the search's tables may take. Default: 1 GiB. */
  memoryLimit?: number;
  /** Taken so that options can be shared with the other fronts. WebAssembly uses one. */
  threads?: number;
}

/** What `solve`, `hint` and `optimize` share. */
export interface SearchOptions extends Limits {
  /** Moves to make first. The result goes on from there. */
  after?: string;
  /** A level that starts solved needs at least one push. */
  requirePush?: boolean;
  /** Called about ten times a second during a long search. */
  onProgress?: (progress: Progress) => void;
}

/** The options of `solve` and `hint`. */
export interface SolveOptions extends SearchOptions {
  /** Default: `auto`. */
  algorithm?: Algorithm;
  /** Prove the solution best by this measure. */
  optimal?: Metric;
}

/** The options of `optimize`. */
export interface OptimizeOptions extends SearchOptions {
  /** What to shorten first. Default: `moves`. */
  metric?: Metric;
}

/** A solution and its length, or three nulls. */
export interface Solution {
  /** LURD, with exactly the pushes in capitals. */
  solution: string | null;
  moves: number | null;
  pushes: number | null;
}

/** How far a search has come, with its best solution so far. */
export interface Progress extends Solution {
  /** States stored. */
  nodes: number;
  seconds: number;
  /** Bytes that the tables hold. */
  memory: number;
  /** The most advanced position seen, as XSB. It may be a dead end. */
  board: string;
  /** With `optimal`: no solution is shorter by the first measure. */
  lower_bound: number | null;
}

/** The JSON fields of `pushpeg sokoban solve`. */
export interface SolveResult extends Solution {
  /** `unsolvable` is a proof. `error` is a search that cannot be run as asked. */
  status: "solved" | "unsolvable" | "limit" | "invalid" | "error";
  /** The cause, for every status but `solved`. */
  message: string | null;
  /** What was proved of the solution. */
  optimal: Metric | null;
  /** With `optimal`: no solution is shorter by the first measure. */
  lower_bound?: number | null;
  /** When `unsolvable`: the boxes or goals at fault. */
  culprits?: Square[];
  nodes: number;
  seconds: number;
}

/** A solution from the position, and where it starts. */
export interface HintResult extends SolveResult {
  /** The walk to the next box, and one push. Null if none is known or none is needed. */
  push: string | null;
}

/** The JSON fields of `pushpeg sokoban optimize`. */
export interface OptimizeResult extends Omit<SolveResult, "status"> {
  /** `illegal` and `unfinished` are faults of the solution given. */
  status: SolveResult["status"] | "illegal" | "unfinished";
  moves_before: number | null;
  pushes_before: number | null;
}

/** The proof that a position is lost. */
export interface Deadlock {
  message: string;
  /** The boxes at fault. */
  culprits: Square[];
}

/** The JSON fields of `pushpeg sokoban analyze`. What the limits left unknown is null. */
export interface Analysis {
  status: SolveResult["status"];
  message: string | null;
  /** When `unsolvable`: the boxes or goals at fault. */
  culprits: Square[];
  fewest_moves: number | null;
  fewest_pushes: number | null;
  /** Where the fewest moves lie, proved or not. */
  moves_between: [least: number, most: number] | null;
  pushes_between: [least: number, most: number] | null;
  /** The solution with the fewest pushes among those found. */
  solution: string | null;
  /** From 0 to 100. */
  difficulty: number | null;
  /** Whether the difficulty is an estimate from one solution. */
  difficulty_estimated: boolean | null;
  /** The same for a level that is turned, mirrored or decorated. */
  fingerprint: string | null;
  /** Boxes on goals that could be walls. */
  idle_boxes: Square[];
  /** Empty squares that could be walls. */
  spare_floor: Square[];
  /** The fields that the limits left open. */
  undecided: Question[];
  seconds: number;
}

/** What an analysis may leave open. */
export type Question =
  "fewest_moves" | "fewest_pushes" | "difficulty" | "idle_boxes" | "spare_floor";

/** An exact number, the least and the most, or text such as `"50-70"` or `"50-"`. */
export type Range = number | [least: number, most: number] | string;

/** What to generate. `timeLimit` is for each level. */
export interface GenerateOptions extends Limits {
  /** Default: 1. */
  count?: number;
  /** With the outer wall. Default: `[10, 10]`. */
  size?: [width: number, height: number];
  /** Default: 4. */
  boxes?: number;
  /** The same options and seed give the same levels. Default: a new one each time. */
  seed?: number;
  /** The fewest moves that solve each level. */
  moves?: Range;
  /** The fewest pushes that solve each level. */
  pushes?: Range;
  difficulty?: Range;
  /** Spend each level's whole limit on making its shortest solution long. */
  hardest?: boolean;
  /** Boards not to make again, in any orientation. */
  exclude?: string[];
  /** Called with each level as it is made. */
  onProgress?: (level: Generated) => void;
}

/** The JSON fields of `pushpeg sokoban generate`. */
export interface Generated {
  /** The seed that makes these levels again. */
  seed: number;
  board: string;
  fingerprint: string;
  solution: string;
  /** Null unless `moves` was asked for. */
  fewest_moves: number | null;
  /** Null if only `moves` was asked for. */
  fewest_pushes: number | null;
  /** Null unless it was asked for. */
  difficulty: number | null;
}

/** How a file writes its boards. `xsb` covers XSB, SOK and SLC. */
export type Notation =
  "xsb" | "reasoning-gym" | "ragen" | "lmgame" | "gym" | "jumanji" | "pddl" | "textarena";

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

/** The JSON fields of `pushpeg sokoban list`, and a solution. */
export interface Listing {
  /** The place in the file, from 1. */
  level: number;
  title: string | null;
  author: string | null;
  status: "ok" | "invalid";
  /** Why the board is not a level. */
  message: string | null;
  board: string;
  width: number | null;
  height: number | null;
  boxes: number | null;
  /** How many move lists are saved with it. */
  solutions: number;
  /** The shortest of them that solves it. */
  solution: string | null;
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
