// Solve, Edit and the example game, in Chromium.
import assert from "node:assert/strict";

import { link } from "./browser.js";
import { CORNERED, pushpeg, solves, WAREHOUSE, YARD } from "./fixtures.js";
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

siteTest("after a click, Space is for watching, and a seek stops it", async (visit) => {
  const site = await visit(link("solve", WAREHOUSE), { reducedMotion: "reduce" });
  await site.see("Solved.");
  await site.click("Solve it");
  await site.page.getByLabel("Speed").selectOption("16×");
  await site.press("Space");
  await site.see(/^[1-9]\d* \/ \d+$/);
  await site.click("To the start");
  await site.page.getByRole("button", { name: "Watch" }).waitFor();
  await site.see(/^0 \/ \d+$/);
});

siteTest("the pictures of an unsolvable level mark what is at fault", async (visit) => {
  const site = await visit(link("solve", CORNERED));
  await site.see("Unsolvable.");
  const marked = await pushpeg.picture(CORNERED, "png", { marks: [[1, 1]] });
  assert.notDeepEqual(marked, await pushpeg.picture(CORNERED, "png"));
  assert.deepEqual(await site.download("PNG"), Buffer.from(marked));
  assert.match(`${await site.download("SVG")}`, /href="#fault"/);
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
