// The JavaScript package under Node. This is also the test of the search where there are no
// threads, no system clock and only 32 bits in a `usize`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { boards, CORNERED, CORRIDOR, PACKAGE, pushpeg, ROOT, solves } from "./fixtures.js";
import { TARGET, WAREHOUSE, YARD } from "./fixtures.js";

const { analyze, deadlock, Game, generate, hint, optimize, picture, read, solve } = pushpeg;
const ENDLESS = { optimal: "moves", timeLimit: Infinity };

/** The JSON lines of the native binary, without the fields that place a level in its file. */
function native(...args) {
  const lines = execFileSync(join(TARGET, "debug/pushpeg"), ["sokoban", ...args, "--json"]);
  const place = ["file", "level", "title", "duplicate_of"];
  const parse = (line) =>
    JSON.parse(line, (key, value) => (place.includes(key) ? undefined : value));
  return lines.toString().trim().split("\n").map(parse);
}

/** Runs a module in a Node of its own, which must end by itself. */
function run(source, ...flags) {
  const code = `import * as pushpeg from ${JSON.stringify(PACKAGE)}; ${source}`;
  const args = [...flags, "--input-type=module", "--eval", code];
  return execFileSync(process.execPath, args, { timeout: 300_000 }).toString().trim();
}

test("warehouses are solved with the native fields, solutions and nodes", async () => {
  const file = join(ROOT, "levels/goal-rooms.xsb");
  const expected = native("solve", file, "--threads=1", "--memory-limit=1GiB");
  for (const [index, board] of (await boards("goal-rooms")).entries()) {
    const result = await solve(board, { timeLimit: 0 });
    assert.ok(await solves(board, result.solution));
    assert.deepEqual({ ...result, seconds: 0 }, { ...expected[index], seconds: 0 });
  }
});

test("the table of requests gives the results that every front gives", async () => {
  const table = readFileSync(join(ROOT, "crates/pushpeg/tests/requests.jsonl"), "utf8");
  for (const line of table.trim().split("\n")) {
    const { name, task, level, request, result } = JSON.parse(line);
    const { solution, ...options } = request;
    const takesMoves = ["optimize", "position", "verify"].includes(task);
    const answer = pushpeg[task](level, ...(takesMoves ? [solution, options] : [options]));
    const call = answer.then((result) => (task === "scores" ? result[0] : result));
    if (result === null) await assert.rejects(call, name);
    else assert.deepEqual({ ...(await call), ...result }, await call, name);
  }
});

test("a collection is ordered, pruned, credited and compared", async () => {
  const hall = "#######\n#@ $ .#\n#######";
  const longer = await pushpeg.addSolution(`Hall\n${hall}`, "rlrRR");
  const file = `Pair\n#######\n#.$@$.#\n#######\n\n${await pushpeg.addSolution(longer, "[rrr]LL")}`;
  const pack = await pushpeg.convert(file, {
    level: [2, 1],
    prune: true,
    renumber: true,
    author: "A",
  });
  const { author, levels } = await read(pack);
  assert.deepEqual(
    [author, ...levels.map((it) => `${it.title}:${it.solutions}`)],
    ["A", "1:1", "2:0"],
  );
  const compared = await pushpeg.scores(pack, { against: longer });
  assert.deepEqual(
    compared.map((it) => it.in_moves),
    ["better", null],
  );
  await assert.rejects(pushpeg.addSolution(hall, "rR"), /1 box off/);
  await assert.rejects(pushpeg.convert(file, { level: [3] }), /no level 3/);
});

test("following hints ends, even if each comes from another worker", async () => {
  const file = readFileSync(join(ROOT, "crates/cli/tests/reported/hint-loop.xsb"));
  for (let { board } of (await read(file)).levels) {
    for (let left = (await hint(board)).pushes; left > 0; left--) {
      const [, { push, pushes }] = await Promise.all([solve(CORRIDOR), hint(board)]);
      assert.equal(pushes, left);
      const game = await Game.start(board);
      game.play(push);
      board = game.board;
    }
  }
});

test("every algorithm runs, however many threads are asked for", async () => {
  for (const algorithm of ["auto", "step-bfs", "step-dfs", "push-bfs", "push-dfs"]) {
    for (const threads of [1, 4]) {
      assert.ok(await solves(YARD, (await solve(YARD, { algorithm, threads })).solution));
    }
  }
});

test("proved optima are those of breadth-first search", async () => {
  for (const board of (await boards("puzzles")).slice(0, 12)) {
    const { pushes } = await solve(board, { algorithm: "push-bfs" });
    const { moves } = await solve(board, { algorithm: "step-bfs" });
    for (const optimal of ["pushes", "pushes-moves", "moves", "moves-pushes"]) {
      const result = await solve(board, { optimal });
      const [first] = optimal.split("-");
      assert.equal(result.optimal, optimal);
      assert.equal(result[first], { pushes, moves }[first]);
    }
  }
});

test("a level is read as people save it", async () => {
  const saved = "\uFEFF; A title\r\n\r\n" + CORRIDOR.replaceAll("\n", "\r\n") + "\r\nAuthor: A\r\n";
  for (const text of [saved, `\n${CORRIDOR}\n`, "7#|#@-$-.#|7#"]) {
    assert.equal((await solve(text)).solution, "rRR");
  }
});

test("a bad level is a result, and bad options are an error", async () => {
  const invalid = await solve("#####\n#@$ #\n#####");
  assert.equal(invalid.status, "invalid");
  assert.match(invalid.message, /1 box, 0 goals/);
  assert.match((await solve(`${CORRIDOR}\n\n${YARD}`)).message, /a second board/);
  await assert.rejects(solve(CORRIDOR, { optimal: "steps" }), /unknown name "steps"/);
  await assert.rejects(solve(CORRIDOR, { time_limit: 1 }), /unknown field `time_limit`/);
  await assert.rejects(solve(CORRIDOR, { timeLimit: -1 }), /cannot be negative/);
  await assert.rejects(solve(CORRIDOR, { timeLimit: NaN }), RangeError);
  await assert.rejects(solve(7), TypeError);
  assert.equal((await solve(CORRIDOR)).status, "solved");
});

test("an unsolvable level names its culprits", async () => {
  const { status, culprits } = await solve(CORNERED);
  assert.deepEqual([status, culprits], ["unsolvable", [[1, 1]]]);
});

test("each limit ends a search", async () => {
  const limits = {
    time: { timeLimit: 0.05 },
    node: { nodeLimit: 500 },
    memory: { memoryLimit: 4e6 },
  };
  for (const [name, limit] of Object.entries(limits)) {
    const { status, message } = await solve(WAREHOUSE, { algorithm: "step-bfs", ...limit });
    assert.deepEqual([status, message], ["limit", `the ${name} limit was reached`]);
  }
});

test("memory that the system refuses is a limit, and the next search runs", () => {
  for (const options of [{ algorithm: "step-bfs" }, { optimal: "moves" }]) {
    const source = `
      const options = { ...${JSON.stringify(options)}, timeLimit: 0, memoryLimit: Infinity };
      const { status, message } = await pushpeg.solve(${JSON.stringify(WAREHOUSE)}, options);
      console.log(status, message, (await pushpeg.solve(${JSON.stringify(CORRIDOR)})).solution);`;
    assert.equal(run(source, "--wasm-max-mem-pages=400"), "limit the memory limit was reached rRR");
  }
});

test("progress comes while the caller's thread is free, and a signal ends the search", async () => {
  const controller = new AbortController();
  const seen = [];
  const onProgress = (progress) => seen.push(progress) === 3 && controller.abort();
  const search = solve(WAREHOUSE, { ...ENDLESS, signal: controller.signal, onProgress });
  const aborted = assert.rejects(search, { name: "AbortError" });
  assert.equal((await solve(CORRIDOR)).solution, "rRR");
  await aborted;
  assert.equal(seen.length, 3);
  assert.ok(seen[2].seconds > seen[0].seconds && seen[2].nodes >= seen[0].nodes);
  assert.equal(seen[2].board.match(/[$*]/g).length, WAREHOUSE.match(/[$*]/g).length);
  await assert.rejects(solve(CORRIDOR, { signal: controller.signal }), { name: "AbortError" });
});

test("calls beyond the workers wait their turn, and can be aborted there", async () => {
  const controller = new AbortController();
  const start = () => solve(WAREHOUSE, { ...ENDLESS, signal: controller.signal });
  const endless = Promise.allSettled(Array.from({ length: 6 }, start));
  const waiting = Promise.all(Array.from({ length: 20 }, () => solve(CORRIDOR)));
  assert.equal(await deadlock(YARD), null);
  controller.abort();
  assert.ok((await endless).every(({ reason }) => reason.name === "AbortError"));
  assert.ok((await waiting).every(({ solution }) => solution === "rRR"));
});

test("a player is helped", async () => {
  assert.equal((await hint(CORRIDOR)).push, "rR");
  assert.equal((await hint(CORRIDOR, { after: "rR" })).push, "R");
  assert.equal((await hint(CORRIDOR, { after: "rRR" })).push, null);
  assert.equal((await hint(YARD, { after: "rRRR" })).status, "unsolvable");
  assert.equal((await hint(YARD, { after: "l" })).status, "invalid");
  assert.equal(await deadlock(YARD, { after: "rR" }), null);
  assert.deepEqual((await deadlock(YARD, { after: "rRRR" })).culprits, [[2, 6]]);
});

test("a solution is shortened", async () => {
  const result = await optimize(YARD, "udrRRlldRR");
  assert.deepEqual([result.moves_before, result.moves], [10, 8]);
  assert.equal((await optimize(YARD, "rR")).status, "unfinished");
  assert.equal((await optimize(YARD, "l")).status, "illegal");
});

test("analysis is the native one", async () => {
  const expected = native("analyze", join(ROOT, "levels/puzzles.xsb"), "--level=1-6");
  for (const [index, board] of (await boards("puzzles")).slice(0, 6).entries()) {
    assert.deepEqual({ ...(await analyze(board)), seconds: 0 }, { ...expected[index], seconds: 0 });
  }
  assert.deepEqual((await analyze(CORNERED)).culprits, [[1, 1]]);
  assert.equal((await analyze("#@#")).status, "invalid");
});

test("a seed gives the native levels", async () => {
  const wish = { count: 3, size: [8, 7], boxes: 2, seed: 5, moves: [20, 30] };
  const reported = [];
  const levels = await generate({ ...wish, onProgress: (level) => reported.push(level) });
  const flags = ["--count=3", "--size=8x7", "--boxes=2", "--seed=5", "--moves=20-30"];
  assert.deepEqual(levels, native("generate", ...flags));
  assert.deepEqual(reported, levels);
  for (const { board, fewest_moves } of levels) {
    assert.equal((await solve(board, { algorithm: "step-bfs" })).moves, fewest_moves);
  }
  const [other] = await generate({ ...wish, count: 1, exclude: [levels[0].board] });
  assert.notEqual(other.fingerprint, levels[0].fingerprint);
});

test("a request that cannot be met says why", async () => {
  await assert.rejects(generate({ size: [2, 2] }), /the size is 2x2/);
  await assert.rejects(generate({ moves: "many" }), /expected a range/);
  const hopeless = { size: [5, 5], boxes: 1, pushes: [500, Infinity], nodeLimit: 20_000 };
  await assert.rejects(generate(hopeless), { name: "Shortfall", levels: [] });
});

test("a game plays by the rules", async () => {
  const game = await Game.start(YARD);
  assert.equal(game.play("ul"), false);
  assert.equal(game.moves, "");
  assert.equal(game.walkTo([3, 2]).length, 2);
  assert.equal(game.walkTo([0, 0]), null);
  assert.ok(game.play(game.dragBox([2, 3], [2, 5])));
  assert.equal(game.moves, "rRR");
  assert.ok(game.play(game.follow("rRRlldRR")) && game.solved);
  game.undo(Infinity);
  assert.equal(game.board, YARD);
  await assert.rejects(Game.start("#@$.#"), /not enclosed/);
});

test("a game redoes, restarts, and says what moved", async () => {
  const game = await Game.start(YARD);
  const walk = { direction: "r", worker: { from: [2, 1], to: [2, 2] }, box: null };
  const push = {
    direction: "r",
    worker: { from: [2, 2], to: [2, 3] },
    box: { index: 0, from: [2, 3], to: [2, 4] },
  };
  const back = ({ from, to, ...rest }) => ({ ...rest, from: to, to: from });
  game.play("rR");
  assert.deepEqual(game.changes, [walk, push]);
  game.undo();
  assert.deepEqual(game.changes, [{ ...push, worker: back(push.worker), box: back(push.box) }]);
  assert.equal(game.play("dd"), false);
  assert.deepEqual([game.changes, game.canRedo], [[], true]);
  game.redo();
  assert.deepEqual([game.changes, game.worker, game.boxes[0]], [[push], [2, 3], [2, 4]]);
  game.restart();
  assert.deepEqual([game.board, game.canUndo, game.changes.length], [YARD, false, 2]);
  game.redo(Infinity);
  assert.deepEqual([game.moves, game.canRedo], ["rR", false]);
});

test("under Node a screenshot is read from its pixels", async () => {
  const rows = ["########", "#      #", "# $ $  #", "#. @  .#", "########"];
  const looks = { "#": [15, 130, 60, 40], $: [12, 230, 180, 60], ".": [4, 220, 40, 40] };
  const [width, height] = [8 * 30 + 40, 5 * 30 + 40];
  const data = new Uint8ClampedArray(4 * width * height).map((_, index) => {
    const [x, y] = [((index >> 2) % width) - 20, Math.floor(index / 4 / width) - 20];
    const symbol = rows[Math.floor(y / 30)]?.[Math.floor(x / 30)];
    const [radius, ...colour] = looks[symbol] ?? [symbol === "@" ? 9 : 0, 40, 90, 220];
    const isDrawn = Math.max(Math.abs((x % 30) - 14.5), Math.abs((y % 30) - 14.5)) < radius;
    return index % 4 === 3 || !symbol ? 255 : isDrawn ? colour[index % 4] : 170;
  });
  const reading = await pushpeg.readPicture({ data, width, height });
  const board = rows.join("\n") + "\n";
  assert.deepEqual([pushpeg.boardOf(reading), reading.doubts], [board, []]);
  const box = reading.squares.indexOf("box");
  const walled = pushpeg.renameGroup(reading, box, "wall");
  assert.equal(pushpeg.boardOf(walled), board.replaceAll("$", "#"));
  assert.equal(pushpeg.boardOf(pushpeg.correct(reading, box, "wall")), board.replace("$", "#"));

  await assert.rejects(pushpeg.readPicture({ data, width, height: 1 }), /do not match/);
  await assert.rejects(pushpeg.readPicture(await pushpeg.picture(board, "png")), /give its pixels/);
});

test("files are read in any encoding, and pictures drawn", async () => {
  const text = `\uFEFFÉtoile\n\n${CORRIDOR}\n\nSolution\nrRR\n`;
  const [level] = (await read(Buffer.from(text, "utf16le"))).levels;
  assert.deepEqual([level.title, level.board, level.solution], ["Étoile", CORRIDOR, "rRR"]);
  await assert.rejects(read("no board here"), /no level/i);
  for (const [format, start] of Object.entries({ png: "\x89PNG", gif: "GIF8", svg: "<svg" })) {
    const bytes = await picture(CORRIDOR, format, { moves: "rRR" });
    assert.equal(Buffer.from(bytes).toString("latin1", 0, 4), start);
  }
});

test("the package's types serve a strict project", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "pushpeg-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(join(TARGET, "npm"), join(folder, "node_modules/pushpeg"), { recursive: true });
  const source = `import { Game, solve } from "pushpeg";
    const { moves } = await solve("", { optimal: "moves", onProgress: ({ nodes }) => nodes + 1 });
    export const both: [number | null, boolean] = [moves, (await Game.start("")).solved];
    // @ts-expect-error
    await solve("", { optimal: "steps" });`;
  writeFileSync(join(folder, "use.mts"), source);
  const tsc = join(ROOT, "crates/web/node_modules/typescript/bin/tsc");
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  assert.equal(
    execFileSync(process.execPath, [tsc, ...flags, "use.mts"], { cwd: folder }).length,
    0,
  );
});
