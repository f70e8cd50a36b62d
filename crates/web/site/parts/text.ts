/** Wording that several screens share. */

import { t, translated } from "../language/text.js";

/** In moves of reverse play, these are the pulls. */
export function pushesIn(moves: string): number {
  return moves.replace(/[^LURD]/g, "").length;
}

/** The jumps of reverse play do not count. */
export function stepsIn(moves: string): number {
  return moves.replace(/\[.*?\]/g, "").length;
}

/** Such as "33 moves". */
export function moveCount(count: number): string {
  return t("{count, plural, one {# move} other {# moves}}", { count });
}

/** Such as "8 pushes". */
export function pushCount(count: number): string {
  return t("{count, plural, one {# push} other {# pushes}}", { count });
}

/** Such as "33 moves, 8 pushes". */
export function counts(moves: number, pushes: number): string {
  return t("{first}, {second}", { first: moveCount(moves), second: pushCount(pushes) });
}

/** The {@link counts} of some moves. */
export function length(moves: string): string {
  const [steps, count] = [stepsIn(moves), pushesIn(moves)];
  if (!moves.startsWith("[")) return counts(steps, count);
  const pulls = t("{count, plural, one {# pull} other {# pulls}}", { count });
  return t("{first}, {second}", { first: moveCount(steps), second: pulls });
}

/** Such as "33 / 8". */
export function score(moves: string): string {
  return `${stepsIn(moves)} / ${pushesIn(moves)}`;
}

/** One of the libraries' messages, as a sentence. */
export function sentence(message: string | null): string {
  if (!message) return "";
  const text = translated(message);
  return t("{clause}.", { clause: text.charAt(0).toUpperCase() + text.slice(1) });
}

/** What a screen reader is told of a board. */
export function describeBoard(boxes: { boxes: number; placed: number }): string {
  return t("The board: {placed} of {boxes} boxes are on goals", boxes);
}

/** Typed text, as a line of a file can hold it. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}
