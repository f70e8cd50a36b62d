// The editor's text, fields and history, in Chromium.
import assert from "node:assert/strict";

import { link } from "./browser.js";
import { CORRIDOR, YARD } from "./fixtures.js";
import { siteTest } from "./site.js";

async function clickSquare(site, board, square) {
  const { x, y } = await site.point(board, square);
  await site.page.mouse.click(x, y);
}

siteTest(
  "a redrawn level loses its author's name, and Undo brings everything back",
  async (visit) => {
    const site = await visit(link("edit", YARD, { title: "Yard", author: "Author A" }));
    await site.field("Title").pressSequentially(" two");
    await site.holds("Author", "Author A");
    await clickSquare(site, YARD, [1, 6]);
    await site.holds("Author", "");
    const title = await site.field("Title").inputValue();
    await site.click("Play it");
    await site.page.getByRole("heading", { name: title }).waitFor();
    await site.click("Edit");
    await site.click("Empty room");
    await site.holds("Title", "");
    await site.press("Control+z");
    await site.holds("Title", title);
    await site.page.reload();
    await site.holds("Title", title);
    await site.press("Control+z", "Control+z");
    await site.holds("Title", "Yard");
    await site.holds("Author", "Author A");
    await site.press("Control+Shift+z");
    await site.holds("Title", title);
  },
);

siteTest("the picture is of the board that the text means", async (visit) => {
  const site = await visit(link("edit", YARD));
  for (const text of ["#######\n#p_b_.#\n#######", "7#|#@-$-.#|7#"]) {
    await site.field("As text").fill(text);
    await site.page.reload();
    await site.holds("As text", text);
    const other = await visit(new URL(await site.copied("Copy link", "link")).hash);
    await other.walk("rRR");
    await other.see("Solved in 3 moves");
    await clickSquare(site, CORRIDOR, [1, 4]);
    await site.holds("As text", "#######\n#@ $#.#\n#######");
  }
  const broken = "######\n#@_$?#\n######";
  await site.field("As text").fill(broken);
  await clickSquare(site, broken, [1, 2]);
  await site.see("Mend the text first");
  const other = await visit(new URL(await site.copied("Copy link", "link")).hash);
  await other.holds("As text", broken);
});

siteTest("a verdict counts the editor's rows and columns, and agrees with Solve", async (visit) => {
  const site = await visit(link("edit", YARD));
  await site.field("As text").fill("\n\n ######\n #$ @.#\n ######");
  await site.see("The box at row 4, column 3");
  await site.field("As text").fill("#####\n#@* #\n#####");
  await site.see("It starts solved, so it needs a push, and no solution has one.");
  await site.click("Solve");
  await site.shows("States", 2);
  await site.see("It starts solved, so it needs a push, and no solution has one.");
});

siteTest("a size counts once it is typed", async (visit) => {
  const site = await visit(link("edit", YARD));
  await site.field("Width").selectText();
  await site.press("1", "4", "Tab", "1");
  // The verdict draws the screen again between the two digits.
  await site.see("with a difficulty of");
  await site.press("2", "Tab");
  const rows = (await site.field("As text").inputValue()).split("\n");
  assert.deepEqual([rows[0].length, rows.length], [14, 12]);
});

siteTest("a pasted board that is no level opens in the editor", async (visit) => {
  const site = await visit("#levels");
  await site.field("Levels as text").fill("#####\n#@$ #\n#####");
  await site.click("Open text");
  await site.see("Not a level yet: 1 box, 0 goals");
});
