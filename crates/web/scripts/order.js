// Orders a WebAssembly module's functions so that it compresses well. gzip looks back only 32 kB, and
// the search has a copy of each function for each width of board.

const HEADER_BYTES = 8;
const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];
/** Functions are alike if they share runs of this many bytes. */
const RUN_BYTES = 6;
/** A run that more functions have says nothing of any. */
const MAX_OWNERS = 200;
/** A function counts for less by a factor of e once this much code has followed it. */
const FADE_BYTES = 10_000;

/** Reads unsigned LEB128 numbers, and byte strings that start with their length. */
function reader(bytes) {
  let at = 0;
  const number = () => {
    const byte = bytes[at++];
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const sized = (length = number()) => bytes.subarray(at, (at += length));
  return { number, sized };
}

const leb = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...leb(value >>> 7)]);
const withLength = (bytes) => [...leb(bytes.length), ...bytes];

/** The hashes of a quarter of the runs in `body`: the same quarter in every function. */
function runsIn(body) {
  const runs = new Set();
  for (let at = 0; at + RUN_BYTES <= body.length; at++) {
    const [head, tail] = [body.readInt32LE(at), body.readInt32LE(at + RUN_BYTES - 4)];
    const hash = Math.imul(Math.imul(head, 0x9e3779b1) ^ tail, 0x85ebca6b) >>> 2;
    if (hash < 1 << 28) runs.add(hash);
  }
  return runs;
}

/** Each body's place in a chain, where the next is always the one most like those just before. */
function places(bodies) {
  const runs = bodies.map(runsIn);
  const owners = new Map();
  runs.forEach((own, index) => {
    for (const run of own) (owners.get(run) ?? owners.set(run, []).get(run)).push(index);
  });
  const likeness = new Float64Array(bodies.length);
  const left = new Set(bodies.keys());
  const placeOf = [];
  for (let next = 0; left.delete(next);) {
    placeOf[next] = bodies.length - left.size;
    for (const run of runs[next]) {
      const others = owners.get(run);
      if (others.length > MAX_OWNERS) continue;
      for (const other of others) likeness[other] += 1 / Math.sqrt(others.length);
    }
    const fade = 0.7 * Math.exp(-bodies[next].length / FADE_BYTES);
    let best = -1;
    for (const other of left) {
      // The 8 keeps a tiny function from winning by a run or two.
      const share = likeness[other] / (runs[other].size + 8);
      if (share > best) [best, next] = [share, other];
      likeness[other] *= fade;
    }
  }
  return placeOf;
}

/**
 * A module that has no names, with each function named for its place. Binaryen's
 * `reorder-functions-by-name` then moves it there. `functions` counts the imported ones too.
 */
export function namedInOrder(module, functions) {
  const sections = reader(Buffer.from(module).subarray(HEADER_BYTES));
  while (sections.number() !== CODE_SECTION) sections.sized();
  const code = reader(sections.sized());
  const bodies = Array.from({ length: code.number() }, () => code.sized());
  const names = places(bodies).flatMap((place, index) => [
    ...leb(functions - bodies.length + index),
    ...withLength(Buffer.from(`f${String(place).padStart(6, "0")}`)),
  ]);
  const list = withLength([...leb(bodies.length), ...names]);
  const section = withLength([...withLength(Buffer.from("name")), FUNCTION_NAMES, ...list]);
  return Buffer.concat([module, Buffer.from([CUSTOM_SECTION, ...section])]);
}
