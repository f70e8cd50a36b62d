// What is stored: by the first release, by two tabs at once, and in a file.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { link } from "./browser.js";
import { CORRIDOR, pushpeg, TWO_WAYS, WAREHOUSE, YARD } from "./fixtures.js";
import { siteTest } from "./site.js";

const released = (name) => readFileSync(new URL(`released/9a886f0/${name}`, import.meta.url));
const TWO_LEVELS = `${YARD}\nTitle: Yard\nAuthor: Author A\n\n${CORRIDOR}\nTitle: Corridor\n`;

const card = (site, title, text) =>
  site.page.getByRole("listitem").filter({ hasText: title }).getByText(text).waitFor();

const titled = (site, title) => site.page.getByRole("listitem").getByText(title, { exact: true });

async function generate(site) {
  await site.page.getByLabel("Kind").selectOption("Gentle: 2 boxes");
  await site.click("Generate 6");
}

siteTest("all that the first release stored opens whole", async (visit) => {
  const storage = JSON.parse(released("storage.json"));
  const site = await visit("", { folder: "npm/example/index.html" });
  await site.page.evaluate(async ({ localStorage: keys, indexedDB: { name, version, stores } }) => {
    Object.assign(localStorage, keys);
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("collections");
      for (const [id, collection] of Object.entries(stores.collections)) store.put(collection, id);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, storage);
  await site.page.goto(new URL("/web/", site.page.url()).href);
  await site.see("My design");
  await site.see("My levels 1 of 1");

  await site.go("#levels?part=puzzles");
  await card(site, "First Delivery", "Best 4 / 3");
  await card(site, "Round the Bend", "In progress");
  await card(site, "Two Errands", "With help 20 / 5");
  await site.click("Two rooms 3");
  await card(site, "Yard", "Best 10 / 4");
  await card(site, "Broken", "Not a level");
  await site.page.getByText("Yard").click();
  await site.see("by Author A");
  await site.shows("Moves", 2);
  await site.click("Solve");
  await site.see("The level's own solution: 8 moves");
  for (const { title, solution } of storage.indexedDB.stores.collections.generated.levels) {
    await site.go("#levels?part=generated");
    await titled(site, title).click();
    await site.page.getByRole("heading", { name: title }).waitFor();
    await site.click("Solve");
    await site.shows("Moves", solution.length);
  }
  await site.page.reload();
  await site.click("Levels");
  await site.click("My levels 1");
  assert.equal(await site.page.locator(".notice").count(), 0);
});

siteTest("a second tab follows a game, and goes on from it", async (visit) => {
  const first = await visit(link("play", YARD));
  const second = await first.tab(link("play", YARD));
  await first.walk("rRR");
  await second.shows("Moves", 3);
  await second.press("h");
  await second.see("Push the marked box");
  await second.walk("l");
  await first.shows("Moves", 4);
  await first.walk("ldRR");
  await first.see("Solved in 8 moves, 4 pushes. With help.");
  await second.shows("Best, with help", "8 / 4");
});

siteTest("levels that two tabs generate are all kept", async (visit) => {
  const first = await visit("#levels");
  const second = await first.tab("#levels");
  await generate(first);
  await generate(second);
  for (const site of [first, second]) await titled(site, "Generated 12").waitFor();
  await first.page.reload();
  await titled(first, "Generated 12").waitFor();
});

siteTest("levels are still made while another is played", async (visit, startHost) => {
  // Without the solver, none can be made before the player has left.
  const host = await startHost({ failing: new Set(["solver.wasm"]) });
  const site = await visit("#levels", { host });
  await generate(site);
  await titled(site, "First Delivery").click();
  await site.shows("Moves", 0);
  host.failing.clear();
  await site.click("Retry");
  await site.click("Levels");
  await site.page.getByRole("link", { name: "Generated 6", exact: true }).waitFor();
});

siteTest("what a tab shows stays its own", async (visit) => {
  const first = await visit(link("edit", YARD));
  await first.field("Title").fill("Mine");
  await first.click("Levels");
  const second = await first.tab(link("play", CORRIDOR, { title: "Theirs" }));
  await second.walk("r");
  await second.shows("Moves", 1);
  await first.page.reload();
  await first.click("Solve");
  await first.page.getByRole("heading", { name: "Mine" }).waitFor();
  await first.click("Edit");
  await first.holds("Title", "Mine");
});

siteTest("a drawing is kept, level or not, and listed and exported", async (visit) => {
  const site = await visit("#edit");
  const unfinished = "#####\n#@$ #\n#####";
  await site.click("Empty room");
  await site.field("As text").fill(unfinished);
  await site.field("Title").fill("Half");
  await site.field("Author").fill("Author A");
  await site.click("Play");
  await site.click("Edit");
  await site.holds("As text", unfinished);

  const later = await site.tab("#edit");
  await later.holds("As text", unfinished);
  await later.click("Empty room");
  await later.field("As text").fill(CORRIDOR);
  await later.field("Title").fill("Whole");
  await later.click("Empty room");
  await later.field("As text").fill("  @ $");
  await later.field("Title").fill("No walls");
  await later.go(link("play", YARD));
  await later.go("#levels?part=mine");
  await card(later, "Half", "Not a level yet");
  await card(later, "Whole", "1 box");
  const file = await later.download("Export these levels");
  assert.ok(file.includes("Comment:\n  @ $\nTitle: No walls\n"));
  const { levels } = await pushpeg.read(file);
  assert.deepEqual(
    levels.map(({ title, author, board }) => [title, author, board]),
    [
      ["Half", "Author A", unfinished],
      ["Whole", null, CORRIDOR],
    ],
  );

  await later.page.getByRole("button", { name: "Remove" }).first().dblclick();
  await later.click("My levels 2");
  await later.page.reload();
  await later.click("Bring back");
  await later.click("My levels 3");
});

siteTest("two tabs draw on one design", async (visit) => {
  const first = await visit(link("edit", YARD));
  await first.field("Title").fill("Shared");
  const second = await first.tab("#levels?part=mine");
  await titled(second, "Shared").waitFor();
  await second.page.getByRole("listitem").getByRole("link", { name: "Edit" }).click();
  await second.field("As text").fill(CORRIDOR);
  await first.holds("As text", CORRIDOR);
  await first.field("Author").fill("Author A");
  await second.holds("Author", "Author A");
  await second.holds("As text", CORRIDOR);
});

siteTest("a shortened solution is kept as the solver's, and earns no tick", async (visit) => {
  const site = await visit(link("solve", YARD, { moves: "udrRRlldRR", title: "Yard" }));
  await site.click("Fewer moves");
  await site.see("Shortened from 10 moves");
  await site.page.reload();
  await site.see("The solver's solution: 8 moves");
  await site.page.getByLabel("Show").selectOption("From the link: 10 / 4");
  await site.shows("Moves", 10);
  await site.go("#levels?part=other");
  await card(site, "Yard", "Solver 8 / 4");
  assert.equal(await site.page.getByRole("img", { name: "Solved" }).count(), 0);
});

siteTest("neither a new search nor a cancelled proof shows a longer solution", async (visit) => {
  const first = await pushpeg.solve(WAREHOUSE);
  const { solution, moves } = await pushpeg.optimize(WAREHOUSE, first.solution, {
    nodeLimit: 50_000,
  });
  assert.ok(moves < first.moves);
  const site = await visit(link("solve", WAREHOUSE, { moves: solution }));
  await site.click("Solve it");
  await site.see("A shorter one was known already");
  await site.shows("Moves", moves.toLocaleString("en"));
  await site.page.getByLabel("Find").selectOption("Fewest moves");
  await site.click("Solve it");
  await site.see(/It takes at least [\d,]+ moves/);
  await site.click("Cancel");
  assert.ok((await site.copied("Copy moves", "moves")).length <= moves);
});

siteTest("a double click removes one collection, which can be brought back", async (visit) => {
  const site = await visit();
  for (const name of ["one", "two"]) {
    await site.drop(`${name}.xsb`, `${TWO_LEVELS}; ${name}`);
    await site.click(`${name} 2`);
  }
  const remove = site.page.getByRole("button", { name: "Remove these levels" });
  await remove.dblclick();
  await site.click("Undo");
  await site.page.getByRole("link", { name: "two 2" }).waitFor();
  await remove.click();
  await site.see("two, 2 levels");
  await site.page.reload();
  await site.click("one 2");
  await site.click("Bring back");
  await site.page.getByRole("link", { name: "two 2" }).waitFor();
  await remove.press("Enter");
  await site.click("Delete for good");
  await site.click("Delete");
  await site.page.getByRole("heading", { name: "Removed" }).waitFor({ state: "detached" });
});

siteTest("a link's moves leave one's own game alone", async (visit) => {
  const site = await visit(link("play", YARD));
  await site.walk("urr");
  const guest = await site.tab(link("play", YARD, { moves: "rRRl" }));
  await guest.walk("l");
  await guest.page.reload();
  await guest.shows("Moves", 5);
  await guest.click("My game");
  await guest.shows("Moves", 3);
  await site.page.reload();
  await site.shows("Moves", 3);
  await site.click("Earlier games");
  await site.click("5 moves, 2 pushes");
  await site.shows("Moves", 5);
});

siteTest("a restarted game is brought back after a reload", async (visit) => {
  const site = await visit(link("play", YARD));
  await site.walk("rRRl");
  await site.press("r");
  await site.page.reload();
  await site.see("Your earlier game of 4 moves is kept.");
  await site.press("z");
  await site.shows("Moves", 4);

  // However many slips are undone in the next game.
  await site.press("r");
  for (let slip = 0; slip < 10; slip++) {
    await site.walk("udd");
    await site.press("z");
  }
  await site.page.reload();
  await site.click("Earlier games");
  await site.click("4 moves, 2 pushes");
  await site.shows("Pushes", 2);
});

siteTest("a dropped export brings its levels, ticks, games and solutions", async (visit) => {
  const site = await visit();
  await site.walk("rRRR");
  await site.go(link("play", YARD, { title: "Yard", author: "Author A" }));
  await site.see("by Author A");
  await site.walk("rR");
  await site.go(link("solve", CORRIDOR, { title: "Corridor" }));
  await site.see("Solved.");
  await site.click("Levels");
  const file = await site.download("Export");

  const other = await visit();
  await other.drop("renamed.txt", file);
  await other.see("Imported 2 solutions and 1 game. See Other levels for 2 levels");
  await card(other, "Corridor", "Solver 3 / 2");
  await card(other, "Yard", "In progress");
  assert.equal(await other.page.getByRole("img", { name: "Solved" }).count(), 0);
  assert.equal(`${await other.download("Export")}`, `${file}`);
  await other.drop("again.sok", file);
  await other.see("That file has no progress that is new here.");
});

siteTest("the first release's export is imported, or offered if it was renamed", async (visit) => {
  const site = await visit();
  await site.drop("pushpeg-progress.sok", released("pushpeg-progress.sok"));
  await site.see("Imported 3 solutions and 2 games.");
  const other = await visit();
  await other.drop("backup.sok", released("pushpeg-progress.sok"));
  await card(other, "Yard", "2 boxes");
  await other.page.getByRole("alert").getByRole("button", { name: "Import" }).click();
  await card(other, "Yard", "Best 10 / 4");
});

siteTest("an import says what really came", async (visit) => {
  const site = await visit(link("play", YARD));
  await site.walk("urr");
  await site.click("Levels");
  await site.choose("Import", TWO_LEVELS);
  await site.see("That file has no solutions or games to import.");
  await site.choose("Import", `${YARD}\n\nSnapshot\nrR\n\n${CORRIDOR}\n`);
  await site.see("Imported 1 game. Your own stayed on 1 level");
  const keys = await site.page.evaluate(() => Object.keys(localStorage));
  assert.equal(keys.filter((key) => key.startsWith("pushpeg:board:")).length, 1);

  await site.fillStorage();
  await site.choose("Import", `${CORRIDOR}\n\nSolution\nrRR\n`);
  await site.see("Read 1 solution, but storage had no room");
  await site.go(link("play", YARD));
  await site.shows("Moves", 3);
  await site.click("Earlier games");
  await site.click("2 moves, 1 push");
});

siteTest("the best by moves and the best by pushes are both shown", async (visit) => {
  const { board, byMoves, byPushes } = TWO_WAYS;
  const site = await visit(link("play", board));
  await site.walk(byMoves);
  await site.see("A new best!");
  await site.press("r");
  await site.walk(byPushes);
  await site.see("A new best by pushes!");
  const score = (moves) => `${moves.length} / ${moves.match(/[LURD]/g).length}`;
  await site.shows("Best", score(byMoves));
  await site.shows("By pushes", score(byPushes));
  await site.click("Solve");
  await site.page.getByLabel("Show").selectOption(`Best by pushes: ${score(byPushes)}`);
  await site.page.reload();
  await site.shows("Moves", byPushes.length);
});
