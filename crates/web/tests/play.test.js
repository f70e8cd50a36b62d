// Playing, the level browser and saved progress.
import assert from "node:assert/strict";

import { link, PHONE } from "./browser.js";
import { boards, CORRIDOR, pushpeg, WAREHOUSE, YARD } from "./fixtures.js";
import { siteTest } from "./site.js";

siteTest("the first level is won by keys, and stays ticked", async (visit) => {
  const site = await visit();
  await site.walk("rRRR");
  await site.see("Solved in 4 moves, 3 pushes.");
  await site.press("Enter");
  await site.see("Round the Bend");
  await site.click("Levels");
  await site.page.reload();
  await site.see("Best 4 / 3");
  assert.equal(await site.page.getByRole("img", { name: "Solved" }).count(), 1);
});

siteTest("a game outlives the page, and can be undone and redone", async (visit) => {
  const site = await visit(link("play", YARD));
  await site.walk("rR");
  await site.page.reload();
  await site.shows("Moves", 2);
  await site.press("z");
  await site.shows("Pushes", 0);
  await site.press("y");
  await site.shows("Pushes", 1);
  await site.press("r");
  await site.shows("Moves", 0);
  await site.press("z");
  await site.shows("Moves", 2);
});

siteTest("a finger swipes, taps to walk, and drags a box", async (visit) => {
  const site = await visit(link("play", YARD), PHONE);
  const at = (row, column) => site.point(YARD, [row, column]);
  await site.touch(await at(1, 3), await at(1, 5));
  await site.shows("Moves", 1);
  await site.touch(await at(3, 1));
  await site.shows("Moves", 3);
  await site.touch(await at(2, 3));
  await site.touch(await at(2, 3), await at(2, 4), await at(2, 5));
  await site.shows("Pushes", 2);
  await site.touch(await at(3, 3));
  await site.touch(await at(1, 1));
  await site.see("That box cannot be pushed there.");
  await site.touch(await at(3, 3));
  await site.touch(await at(3, 5));
  await site.see("Solved in");
});

siteTest("a dead end is marked, and the way back found", async (visit) => {
  const site = await visit(link("play", YARD));
  await site.walk("rRRRul");
  await site.see("Dead end");
  await site.click("Back to last solvable");
  await site.see("Went back 3 moves");
  await site.shows("Pushes", 2);
});

siteTest("hints lead to a win that is marked as helped", async (visit) => {
  const site = await visit(link("play", CORRIDOR));
  for (const pushes of [1, 2]) {
    await site.press("h");
    await site.see("Push the marked box");
    await site.press("h");
    await site.shows("Pushes", pushes);
  }
  await site.see("With help.");
  await site.shows("Best, with help", "3 / 2");
});

siteTest("a hint counts as help until a restart, even if it is not followed", async (visit) => {
  const site = await visit(link("play", CORRIDOR));
  await site.press("h");
  await site.see("Push the marked box");
  await site.press("Escape");
  await site.page.reload();
  await site.shows("Moves", 0);
  await site.walk("rRR");
  await site.see("With help.");
  await site.press("r");
  await site.walk("rRR");
  await site.see("A new best!");
  await site.press("b", "Control+z", "Control+Shift+z");
  await site.see(/^Solved in 3 moves, 2 pushes.$/);
  await site.shows("Best", "3 / 2");
});

siteTest("going back trusts the solution in the level's file", async (visit) => {
  // With this little memory no search can tell that a position is solvable.
  const shrink = () => Object.defineProperty(navigator, "deviceMemory", { value: 1e-6 });
  const site = await visit("", { prepare: (page) => page.addInitScript(shrink) });
  const { solution } = await pushpeg.solve(WAREHOUSE);
  const made = /^([lurd]*[LURD]){5}/.exec(solution)[0];
  await site.drop("one.sok", `${WAREHOUSE}\n\nSolution\n${solution}\n`);
  await site.see("one 1 of 1");
  await site.walk(made);
  await site.press("b");
  await site.see("This position can still be solved.");
  await site.shows("Moves", made.length);
});

siteTest(
  "Levels goes to a number, keeps its place, and passes over what is no level",
  async (visit) => {
    const site = await visit("#levels");
    const level = (_, index) =>
      `${index === 99 ? "####\n#@$#\n####" : CORRIDOR}\nTitle: Room ${index + 1}\n`;
    await site.drop("many.xsb", Array.from({ length: 120 }, level).join("\n"));
    await site.click("Later");
    const isInView = () =>
      site.page.waitForFunction(() => {
        const title = [...document.querySelectorAll("bdi")].find(
          (bdi) => bdi.innerText === "Room 96",
        );
        return title?.getBoundingClientRect().bottom < innerHeight;
      });
    await site.page.getByText("Room 96").click();
    await site.see("many 96 of 120");
    await site.page.goBack();
    await isInView();
    await site.page.reload();
    await isInView();
    await site.field("Level number").fill("99");
    await site.press("Enter");
    await site.see("many 99 of 120");
    await site.click("Next level");
    await site.see("many 101 of 120");
    await site.press("p");
    await site.see("many 99 of 120");
  },
);

siteTest("a link carries a level and its moves to another browser", async (visit) => {
  const site = await visit(link("play", YARD, { title: "A & B?" }));
  await site.walk("rR");
  const other = await visit(new URL(await site.copied("Link", "link")).hash);
  await other.see("A & B?");
  await other.shows("Moves", 2);
  await other.walk("RlldRR");
  await other.see("Solved in 8 moves");
});

siteTest("a dropped file is opened and kept, and its titles stay text", async (visit) => {
  const site = await visit();
  const title = "<img src=x onerror=alert(1)> é";
  const text = `\uFEFF${YARD}\nTitle: ${title}\n\n#####\n#@$ #\n#####\nTitle: Broken\n`;
  await site.drop("mine.sok", Buffer.from(text.replaceAll("\n", "\r\n"), "utf16le"));
  await site.see("Not a level");
  await site.page.reload();
  await site.page.getByText(title).click();
  await site.page.getByRole("heading", { name: title }).waitFor();
  assert.equal(await site.page.locator("main img").count(), 0);
  await site.drop("notes.txt", "Nothing here");
  await site.see("Cannot open notes.txt");
});

siteTest("a pasted level is played", async (visit) => {
  const site = await visit();
  await site.page.evaluate((text) => navigator.clipboard.writeText(text), `; Mine\n${CORRIDOR}`);
  await site.press("ControlOrMeta+v");
  await site.page.getByRole("heading", { name: "Mine" }).waitFor();
  await site.walk("rRR");
  await site.see("Solved in 3 moves");
});

siteTest("a file in a research notation is opened on request", async (visit) => {
  const site = await visit();
  await site.drop("task.txt", "#######\n#P_X_O#\n#######");
  await site.click("Open as ragen");
  await site.see("task 1 of 1");
  await site.walk("rRR");
  await site.see("Solved in 3 moves");
});

siteTest("a generated level is played", async (visit) => {
  const site = await visit("#levels");
  await site.page.getByLabel("Kind").selectOption({ index: 0 });
  await site.click("Generate 6");
  await site.page.getByRole("listitem").getByText("Generated 6").click();
  const { hash } = new URL(await site.copied("Link", "link"));
  const editor = await visit(hash.replace("#play", "#edit"));
  const board = await editor.page.getByRole("textbox", { name: "As text" }).inputValue();
  await site.walk((await pushpeg.solve(board)).solution);
  await site.see("Solved in");
});

siteTest("progress goes to another browser as SOK", async (visit) => {
  const site = await visit();
  await site.walk("rRRR");
  await site.press("n");
  await site.see("Round the Bend");
  await site.walk("r");
  await site.click("Levels");
  const buffer = await site.download("Export");
  const { levels } = await pushpeg.read(buffer);
  const won = levels.find(({ title }) => title === "First Delivery");
  assert.deepEqual([won.board, won.solution], [(await boards("puzzles"))[0], "rRRR"]);

  const other = await visit("#levels");
  await other.choose("Import", buffer);
  await other.see("Best 4 / 3");
  await other.see("In progress");
});

siteTest("damage to one level's progress costs no other, and is told", async (visit) => {
  const site = await visit();
  await site.walk("rRRR");
  await site.press("n");
  await site.see("Round the Bend");
  await site.walk("r");
  await site.page.evaluate(() => {
    for (const [key, value] of Object.entries(localStorage)) {
      if (!value.includes("First Delivery")) localStorage.setItem(key, value.slice(0, 30));
    }
  });
  await site.page.reload();
  await site.see("damaged");
  await site.walk("u");
  await site.shows("Moves", 1);
  await site.click("Levels");
  await site.see("Best 4 / 3");
});

siteTest("full storage keeps what it had, and offers the rest as a file", async (visit) => {
  const site = await visit();
  await site.walk("rRRR");
  await site.fillStorage();
  await site.page.goto(site.page.url().split("#")[0] + link("play", CORRIDOR));
  await site.see("Untitled level");
  await site.walk("rRR");
  await site.see("storage is full");
  const { levels } = await pushpeg.read(await site.download("Export"));
  assert.deepEqual(levels.map(({ solution }) => solution).sort(), ["rRR", "rRRR"]);
  await site.click("Levels");
  await site.page.reload();
  await site.see("Best 4 / 3");
});

siteTest("without any storage the game goes on", async (visit) => {
  const deny = () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  };
  const site = await visit("", { prepare: (page) => page.addInitScript(deny) });
  await site.walk("rRRR");
  await site.shows("Best", "4 / 3");
  await site.see("switched off");
});

siteTest("a damaged link says what is wrong", async (visit) => {
  const site = await visit(link("play", "#####\n#@$ #\n#####"));
  await site.see("1 box, 0 goals");
  const other = await visit(link("play", CORRIDOR, { moves: "9999999(rl)u<b>" }));
  await other.see("do not fit");
  await other.shows("Moves", 0);
});
