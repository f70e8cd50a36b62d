// Solve, Edit, Learn and the example game, in Chromium.
import assert from "node:assert/strict";

import { link } from "./browser.js";
import { CORNERED, solves, WAREHOUSE, YARD } from "./fixtures.js";
import { siteTest } from "./site.js";

siteTest("a solution is found, scrubbed, copied and drawn", async (visit) => {
  const site = await visit(link("solve", YARD), { reducedMotion: "reduce" });
  await site.see("Solved.");
  const moves = await site.copied("Copy moves", "moves");
  assert.ok(await solves(YARD, moves));
  await site.page.getByRole("slider").fill(`${moves.length}`);
  await site.page.getByRole("img", { name: "2 of 2 boxes" }).waitFor();
  await site.click("Back");
  await site.page.getByRole("img", { name: "1 of 2 boxes" }).waitFor();
  assert.equal((await site.download("PNG")).toString("latin1", 1, 4), "PNG");
  assert.equal((await site.download("GIF")).toString("latin1", 0, 6), "GIF89a");
});

siteTest("the solution in a link is played and shortened", async (visit) => {
  const site = await visit(link("solve", YARD, { moves: "udrRRlldRR" }));
  await site.see("10 / 10");
  await site.click("Fewer moves");
  await site.see("Shortened from 10 moves");
  await site.shows("Moves", 8);
});

siteTest("a long search shows its progress, and is cancelled", async (visit) => {
  const site = await visit(link("solve", WAREHOUSE));
  await site.see("Solved.");
  await site.page.getByLabel("Find").selectOption("Fewest moves");
  await site.click("Solve it");
  await site.see("The best position so far");
  await site.click("Cancel");
  await site.see("Cancelled.");
  while (site.page.workers().length > 0) await site.page.workers()[0].waitForEvent("close");
});

siteTest("a search that runs out of memory leaves the page working", async (visit) => {
  const shrink = () => Object.defineProperty(navigator, "deviceMemory", { value: 1 / 64 });
  const site = await visit(link("solve", WAREHOUSE), {
    prepare: (page) => page.addInitScript(shrink),
  });
  await site.page.getByLabel("Find").selectOption("Fewest moves");
  await site.click("Solve it");
  await site.see("the memory limit was reached");
  await site.click("Play");
  await site.shows("Moves", 0);
});

siteTest("the editor's verdict follows the mouse, the keys and the text", async (visit) => {
  const site = await visit(link("edit", YARD));
  await site.shows("Fewest moves", 8);
  await site.shows("Fewest pushes", 4);
  await site.see(/difficulty of \d+ out of 100/);

  await site.click("Box");
  const { x, y } = await site.point(YARD, [1, 1]);
  await site.page.mouse.click(x, y);
  await site.see("3 boxes, 2 goals");
  await site.walk("drr");
  await site.press("4");
  await site.see("Unsolvable. The box at row 2, column 2");
  await site.press("z", "z");
  await site.shows("Fewest moves", 8);

  await site.page.getByRole("textbox", { name: "As text" }).fill(CORNERED);
  await site.see("Unsolvable.");
  await site.page.getByRole("textbox", { name: "As text" }).fill("#####\n#@$.#\n#####");
  await site.page.getByLabel("Title").fill("Mine");
  const other = await visit(new URL(await site.copied("Copy link", "link")).hash);
  await other.see("Mine");
  await other.walk("R");
  await other.see("Solved in 1 move");
});

siteTest("Hanoi's three methods give their reasons for the same move", async (visit) => {
  const site = await visit("#learn");
  await site.page.getByRole("combobox", { name: "Tower" }).selectOption("3 discs");
  await site.see("0 / 7");
  await site.click("Forward");
  await site.click("Forward");
  await site.see("Move 2: disc 2 from A to B");
  const lines = (name) =>
    site.page.getByRole("region", { name }).getByRole("listitem").allInnerTexts();
  assert.deepEqual(await lines("Recursion"), ["tower(3, A → C)", "tower(2, A → B)"]);
  assert.deepEqual(await lines("stack"), ["tower(1, C → B)", "disc(3, A → C)", "tower(2, B → C)"]);
  assert.match((await lines("pattern"))[0], /only move that leaves disc 1 on C/);
});

siteTest("a tower is moved by keys, taps and a hint", async (visit) => {
  const site = await visit("#learn?part=practice");
  await site.page.getByRole("combobox", { name: "Tower" }).selectOption("2 discs");
  await site.shows("Fewest left", 3);
  await site.click("Peg A");
  await site.click("Peg B");
  await site.shows("Moves", 1);
  await site.press("a", "b");
  await site.see("Disc 2 cannot go on top of the smaller disc 1");
  await site.press("h");
  await site.see("Move the disc from A to C.");
  await site.press("a", "c", "b", "c");
  await site.see("Solved in 3 moves. Nobody can do better.");
  await site.press("z");
  await site.shows("Fewest left", 1);
});

siteTest("push search wins the race", async (visit) => {
  const site = await visit("#learn?part=race", { reducedMotion: "reduce" });
  await site.see("Each dot");
  await site.click("To the end");
  await site.see("times as many states");
  const counts = await site.page.locator(".lane dd").allInnerTexts();
  const [steps, pushes] = counts.map((text) => Number(text.replaceAll(",", "")));
  assert.ok(pushes > 0 && steps > 3 * pushes, counts.join(" against "));
});

siteTest("the package's example game is won by its hints", async (visit) => {
  const game = await visit("", { folder: "npm/example/index.html" });
  const output = game.page.locator("output");
  await game.see("Moves: 0");
  for (let shown; (shown = await output.innerText()) !== "Solved!";) {
    assert.match(shown, /^Moves/);
    await game.click("Hint");
    await output.filter({ hasNotText: shown }).waitFor();
  }
});
