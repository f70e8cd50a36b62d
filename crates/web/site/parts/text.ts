/** Wording that several screens share. */

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

export function pushesIn(moves: string): number {
  return moves.replace(/[lurd]/g, "").length;
}

/** Such as "33 moves, 8 pushes". */
export function length(moves: string): string {
  return `${count(moves.length, "move")}, ${count(pushesIn(moves), "push", "pushes")}`;
}

/** Such as "33 / 8". */
export function score(moves: string): string {
  return `${moves.length} / ${pushesIn(moves)}`;
}

/** One of the solver's messages, as a sentence. */
export function sentence(message: string | null): string {
  return message ? `${message[0]?.toUpperCase()}${message.slice(1)}.` : "";
}
