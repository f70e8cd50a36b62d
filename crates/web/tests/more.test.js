// The tools behind More: reverse play, snapshots, parts, the view and the list of solutions.
import assert from "node:assert/strict";

import { link, PHONE } from "./browser.js";
import { CORRIDOR, pushpeg, YARD } from "./fixtures.js";
import { siteTest } from "./site.js";

/** Opens a board in Play, and presses More and then some buttons. */
async function withTools(visit, board, buttons, options) {
  const site = await visit(link("play", board, { title: "Yard" }), options);
  for (const name of ["More", ...buttons]) await site.click(name);
  return site;
}

async function touch(site, board, ...squares) {
  await site.touch(...(await Promise.all(squares.map((square) => site.point(board, square)))));
}

const rows = ({ page }) =>
  page.locator(".solutions tbody").evaluateAll((all) =>
    all.map((row) =>
      row.innerText
        .trim()
        .split(/\s*[\n\t]/)
        .join("|"),
    ),
  );

siteTest("a newcomer sees no tool, and no key reaches one", async (visit) => {
  const site = await visit(link("play", YARD), PHONE);
  await site.press("x", "t", "k");
  await site.walk("rR");
  await site.shows("Pushes", 1);
  const names = await site.page
    .locator("main button")
    .evaluateAll((all) => all.map((button) => button.ariaLabel ?? button.innerText));
  assert.deepEqual(names, [
    "Undo",
    "Redo",
    "Restart",
    "Hint",
    "Back to last solvable",
    "Link",
    "Earlier games",
    "More",
  ]);
  assert.ok(await site.page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
});

siteTest("two games, played from either end by keys, win when they meet", async (visit) => {
  const site = await visit(link("play", YARD));
  await site.walk("rRR");
  await site.press("m", "x");
  await site.walk("drrrl");
  await site.shows("Pulls", 1);
  await site.press("g");
  await site.walk("lr");
  await site.page.reload();
  await site.shows("Moves", 7);
  await site.shows("Pulls", 1);
  await site.walk("l");
  await site.see("The two games meet. Solved in 10 moves, 4 pushes. A new best!");

  await site.press("z");
  await site.shows("Pulls", 1);
  await site.press("x");
  await site.shows("Pushes", 2);
  await site.walk("lldR");
  await site.see("The two games meet.");
  // The next game starts afresh at both ends.
  await site.press("r", "x");
  await site.shows("Pulls", 0);
  await site.click("Earlier games");
  await site.click("7 moves, 1 pull");
  await site.shows("Moves", 7);
});

siteTest("a finger pulls a level back to its start, from any side of a box", async (visit) => {
  // Solved, it has three areas, and a box where the worker starts.
  const board = "###########\n# . $ +$  #\n###########";
  const site = await withTools(visit, board, ["Reverse"], PHONE);
  await site.click("Jump to another area");
  await site.shows("Moves", 0);
  await touch(site, board, [1, 6]);
  await touch(site, board, [1, 7]);
  await site.shows("Pulls", 1);
  assert.ok(await site.page.getByRole("button", { name: "Jump" }).isDisabled());
  await touch(site, board, [1, 2]);
  await touch(site, board, [1, 4]);
  await site.see("That box cannot be pulled there.");

  await site.go(link("play", CORRIDOR, { part: "backward" }));
  await touch(site, CORRIDOR, [1, 5]);
  await touch(site, CORRIDOR, [1, 3]);
  await site.see("Solved in 3 moves, 2 pushes.");
});

siteTest("snapshots of both directions are kept, and travel in a SOK file", async (visit) => {
  const site = await withTools(visit, YARD, ["Snapshots"]);
  await site.walk("rR");
  await site.field("Name of the snapshot").fill("left");
  await site.press("Enter");
  await site.press("r", "x");
  await site.walk("drrrl");
  await site.press("k", "r");
  await site.page.reload();
  await site.click("Snapshots");
  await site.click("left 2 / 1");
  await site.shows("Pushes", 1);
  await site.page.getByRole("button", { name: "Remove" }).first().click();
  await site.page.getByRole("alert").getByRole("button", { name: "Undo" }).click();
  await site.press("r");
  const file = await site.download("Save as a SOK file");
  assert.equal((await pushpeg.read(file)).levels[0].solutions, 2);

  const other = await visit();
  await other.drop("yard.sok", file);
  await other.see("Yard");
  for (const name of ["More", "Snapshots", "left 2 / 1"]) await other.click(name);
  await other.shows("Pushes", 1);
  await other.click("Snapshot 2 5 / 1");
  await other.shows("Pulls", 1);
  await other.click("Import");
  await other.see("Imported 2 snapshots.");
  assert.match(`${await other.download("Export")}`, /Snapshot: Snapshot 2\n\[\]drrrL\n/);
});

siteTest(
  "the solver fills a rectangle, offline too, and that counts as help",
  async (visit, startHost) => {
    const host = await startHost();
    const options = { ...PHONE, host, serviceWorkers: "allow" };
    const site = await withTools(visit, YARD, ["Part", "Mark a rectangle"], options);
    await site.page.waitForFunction(() => navigator.serviceWorker.controller);
    host.isDown = true;
    await site.page.reload();
    for (const name of ["Part", "Mark a rectangle"]) await site.click(name);
    await touch(site, YARD, [1, 4], [2, 5], [3, 6]);
    await site.click("Solve this part");
    await site.see("The rectangle has too few boxes");
    await touch(site, YARD, [2, 2]);
    await touch(site, YARD, [2, 6]);
    await site.click("Solve this part");
    await site.see("The solver did that part in 3 moves, 2 pushes.");
    await site.press("z");
    await site.shows("Moves", 0);
    await site.walk("rRRlldRR");
    await site.see("With help.");
  },
);

siteTest("the solver reaches a position set up by keys, or joins two games", async (visit) => {
  const site = await withTools(visit, YARD, ["Part", "Set up a position"]);
  const carry = async (toBox, toPlace) => {
    await site.walk(toBox);
    await site.press("Space");
    await site.walk(toPlace);
    await site.press("Space", "Enter");
  };
  await carry("drr", "uu");
  await site.see("No sequence of moves leads to the target.");
  await carry("", "ddr");
  await site.see("The solver did that part in");
  await site.shows("Pushes", 1);

  await site.press("x");
  await site.walk("rrrl");
  await site.shows("Pulls", 1);
  for (const name of ["Part", "Join my two games"]) await site.click(name);
  await site.see(/The two games meet. Solved in \d+ moves, 4 pushes. With help./);
});

siteTest("in every view, keys and touches go the way that they look", async (visit) => {
  const site = await withTools(visit, YARD, ["View"]);
  const moves = async () =>
    new URLSearchParams((await site.copied("Link", "link")).split("?")[1]).get("moves");
  // The first box on the screen, and the arrows that push it, after each of the keys.
  const [wide, tall] = [YARD, Array(8).fill("#####").join("\n")];
  for (const [key, shape, box, arrows] of [
    ["t", tall, [3, 2], "ddl"],
    ["f", tall, [3, 2], "ddr"],
    ["t", wide, [2, 4], "lld"],
    ["f", wide, [2, 3], "rrd"],
  ]) {
    await site.press("r", key);
    await site.walk(arrows.slice(0, 2) + { l: "r", r: "l", d: "u" }[arrows[2]]);
    await site.shows("Moves", 3);
    assert.equal(await moves(), "rRu", key);
    await site.press("r");
    await touch(site, shape, box);
    await touch(
      site,
      shape,
      box.map((at, axis) => at + { d: [1, 0], l: [0, -1], r: [0, 1] }[arrows[0]][axis]),
    );
    await site.shows("Pushes", 1);
    assert.equal(await moves(), "rR", key);
  }

  await site.press("r", "t", "c");
  await site.page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (...args) {
      window.written.add(args[0]);
      fillText.apply(this, args);
    };
  });
  await site.page.reload();
  await site.page.waitForFunction(() => window.written.size > 0);
  const written = await site.page.evaluate(() => [...window.written].join(" "));
  assert.equal(written, "R5 R4 R3 R2 R1 C1 C2 C3 C4 C5 C6 C7 C8");
});

siteTest("a level's solutions are listed with six measures, and each is watched", async (visit) => {
  const site = await visit();
  const lists = "Solution (by turns)\nrRldRlurRldR\n\nSolution (in reverse)\n[rrrd]LLurrLL";
  await site.drop("yard.sok", `${YARD}\n\n${lists}\n`);
  await site.see("yard 1 of 1");
  await site.walk("udrRRlldRR");
  for (const name of ["More", "Solutions"]) await site.click(name);
  assert.deepEqual(await rows(site), [
    "Solution (in reverse)|8|4|2|2|2|4",
    "Your solution|10|4|2|2|2|6",
    "Solution (by turns)|12|4|4|4|4|10",
  ]);
  await site.click("Solution (by turns)");
  await site.see("/ 12");
  await site.page.reload();
  await site.shows("Moves", 12);
  await site.click("Your solution");
  await site.shows("Moves", 10);
});
