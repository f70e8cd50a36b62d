/** Games that were restarted, undone or replaced, and can be brought back. */

const MOST = 8;

/**
 * The earlier games, latest first, once the game `old` has given way to the moves `now`. A game that
 * another goes on from needs no place of its own, unless it was restarted.
 */
export function setAside<Game extends { moves: string }>(
  earlier: Game[],
  old: Game | null | undefined,
  now: string,
): Game[] {
  const kept = earlier.filter(({ moves }) => !now.startsWith(moves));
  if (!old || now.startsWith(old.moves)) return kept;
  if (now && kept.some(({ moves }) => moves.startsWith(old.moves))) return kept;
  const others = kept.filter(({ moves }) => !old.moves.startsWith(moves));
  if (others.length >= MOST) {
    // The one to forget is the one with the fewest moves that no other game holds.
    const all = [{ moves: now }, old, ...others];
    const own = others.map((game) => {
      const shared = all.map((other) =>
        other === game ? 0 : sharedStart(game.moves, other.moves),
      );
      return game.moves.length - Math.max(...shared);
    });
    others.splice(own.lastIndexOf(Math.min(...own)), 1);
  }
  return [old, ...others];
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
