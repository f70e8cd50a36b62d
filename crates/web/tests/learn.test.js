// The lessons.
import assert from "node:assert/strict";

import { link, PHONE } from "./browser.js";
import { touches } from "./fingers.js";
import { boards, CORNERED, pushpeg } from "./fixtures.js";
import { siteTest } from "./site.js";

const [PRACTICE, RACE] = ["#learn?part=practice", "#learn?part=race"];
const STILL = { reducedMotion: "reduce" };

const choice = ({ page }, name = "Tower") => page.getByRole("combobox", { name });
const lines = ({ page }, name) =>
  page.getByRole("list", { name }).getByRole("listitem").allTextContents();
const hasPegs = ({ page }, words) => page.getByRole("img", { name: words }).waitFor();
const lane = ({ page }, name) => page.getByRole("region", { name: `${name} search` });

siteTest("Hanoi's three methods give their reasons for the same move", async (visit) => {
  const site = await visit("#learn");
  await choice(site).selectOption("3 discs");
  await site.click("Forward");
  await site.click("Forward");
  await site.see("Move 2: disc 2 from A to B");
  assert.deepEqual(await lines(site, "Calls"), ["tower(3, A → C)", "tower(2, A → B)"]);
  assert.deepEqual(await lines(site, "Taken"), ["disc(2, A → B)"]);
  assert.match((await lines(site, "The rule"))[0], /only move that leaves disc 1 on C/);
  await hasPegs(site, "Peg A has disc 3. Peg B has disc 2. Peg C has disc 1.");
});

siteTest("at every move the stack card shows what a real stack does", async (visit) => {
  const site = await visit("#learn");
  const stack = [["tower", 4, "A", "C"]];
  const text = ([kind, size, from, to]) => `${kind}(${size}, ${from} → ${to})`;
  await site.see("The start");
  assert.deepEqual(await lines(site, "Waiting"), stack.map(text));
  for (let move = 1; move <= 15; move++) {
    const unfolded = [];
    while (stack[0][0] === "tower") {
      unfolded.push(text(stack[0]));
      const [, size, from, to] = stack.shift();
      const spare = "ABC".replace(from, "").replace(to, "");
      const rest = (from, to) => (size > 1 ? [["tower", size - 1, from, to]] : []);
      stack.unshift(...rest(from, spare), ["disc", size, from, to], ...rest(spare, to));
    }
    await site.press("ArrowRight");
    await site.see(`Move ${move}:`);
    assert.deepEqual(await lines(site, "Unfolded"), unfolded);
    assert.deepEqual(await lines(site, "Taken"), [text(stack.shift())]);
    assert.deepEqual(await lines(site, "Waiting"), stack.map(text));
  }
  assert.deepEqual(stack, []);
});

siteTest("a tower is moved by keys and taps, and a screen reader is told", async (visit) => {
  const site = await visit(PRACTICE);
  await choice(site).selectOption("2 discs");
  await hasPegs(site, "Peg A has discs 2, 1. Peg B is empty.");
  await site.click("Peg A");
  await site.see("Holding disc 1 from A.");
  await site.click("Peg B");
  await site.page.locator("[aria-live]", { hasText: "Peg B has disc 1." }).waitFor();
  await site.press("a", "b");
  await site.see("Disc 2 cannot go on top of the smaller disc 1");
  await site.press("a", "c", "b", "c");
  await site.see("Solved in 3 moves. Nobody can do better.");
  await site.press("z");
  await site.shows("Fewest left", 1);
});

siteTest("a hint that is asked for with a disc in hand can be followed", async (visit) => {
  const site = await visit(PRACTICE);
  await site.shows("Fewest left", 7);
  await site.press("a", "h");
  await site.see("Move the disc from A to C.");
  await site.press("a");
  await site.see("Put it on C.");
  await site.press("c", "c", "h");
  await site.see("Move the disc from A to B.");
  await site.press("a", "b");
  await site.shows("Fewest left", 5);
  await site.shows("Moves", 2);
});

siteTest("discs are dragged by a finger and by the mouse", async (visit) => {
  const site = await visit(PRACTICE, PHONE);
  const middle = async (peg) => {
    const { x, y, width, height } = await site.page
      .getByLabel(`Peg ${peg}`, { exact: true })
      .boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const [a, b, c] = await Promise.all([..."ABC"].map(middle));
  await touches(site.page, [0, a], [100, b], [200, c]);
  await hasPegs(site, "Peg B is empty. Peg C has disc 1.");
  await touches(site.page, [0, a], [100, b], [200, c]);
  await site.see("Disc 2 cannot go on top");

  const { mouse } = site.page;
  await mouse.move(a.x, a.y);
  await mouse.down();
  await mouse.move(b.x, b.y, { steps: 3 });
  await site.see("Holding disc 2 from A.");
  await mouse.up();
  await hasPegs(site, "Peg A has disc 3. Peg B has disc 2.");
  await site.click("Peg C");
  await site.see("Holding disc 1 from C.");
});

siteTest("a tower outlives another lesson, another size, a reload and a restart", async (visit) => {
  const site = await visit(PRACTICE);
  const partMoved = () =>
    hasPegs(site, "Peg A has discs 4, 3. Peg B has disc 1. Peg C has disc 2.");
  await choice(site).selectOption("4 discs");
  await site.press("a", "b", "a", "c");
  await partMoved();
  await site.click("Hanoi");
  await site.see("The start");
  await site.press("ArrowRight", "ArrowRight", "ArrowRight");
  await site.click("Your turn");
  await partMoved();
  await choice(site).selectOption("5 discs");
  await site.shows("Moves", 0);
  await choice(site).selectOption("4 discs");
  await site.page.reload();
  await partMoved();

  await site.click("Restart");
  await site.shows("Moves", 0);
  await site.page.reload();
  await choice(site, "Earlier games").selectOption("2 moves");
  await partMoved();
  await site.click("Hanoi");
  await site.see("Move 3:");
});

siteTest("two tabs move one tower", async (visit) => {
  const first = await visit(PRACTICE);
  await first.shows("Moves", 0);
  const second = await first.tab(PRACTICE);
  await second.shows("Moves", 0);
  await first.press("a", "c", "a", "b");
  await second.shows("Moves", 2);
  await second.press("c", "b");
  await hasPegs(first, "Peg A has disc 3. Peg B has discs 2, 1.");
  await choice(second).selectOption("5 discs");
  await second.shows("Fewest left", 31);
  await first.page.reload();
  await first.shows("Moves", 3);
});

siteTest("a stored tower with an illegal move keeps the moves before it", async (visit) => {
  const tower = JSON.stringify({ moves: "ACABABAC", earlier: [] });
  const store = (tower) => localStorage.setItem("pushpeg:tower:3", tower);
  const site = await visit(PRACTICE, { prepare: (page) => page.addInitScript(store, tower) });
  await site.shows("Moves", 2);
  await site.press("c", "b");
  await site.shows("Fewest left", 4);
});

siteTest("the keys work while the list of sizes has the focus", async (visit) => {
  const site = await visit("#learn", STILL);
  await choice(site).focus();
  await site.press("ArrowDown", "ArrowRight", "End");
  await site.see("Move 31:");
  await site.click("Your turn");
  await choice(site).focus();
  await site.press("ArrowUp", "1", "2", "a", "c");
  await site.shows("Moves", 2);
  await site.shows("Fewest left", 1);
});

siteTest("step search walks where push search jumps", async (visit) => {
  const site = await visit(RACE, STILL);
  await site.see("Each dot");
  const pictures = new Set();
  for (let states = 2; states <= 10; states++) {
    await site.click("Forward");
    await site.see(`${states - 1} / 70`);
    const [steps, pushes] = [lane(site, "Step"), lane(site, "Push")];
    assert.deepEqual(await steps.locator("dd").allInnerTexts(), [`${states}`, "1"]);
    assert.match(await steps.innerText(), /just walks/);
    assert.match(await pushes.innerText(), /a box goes/);
    pictures.add(await steps.locator(".board canvas").evaluate((canvas) => canvas.toDataURL()));
  }
  assert.equal(pictures.size, 9);
  await site.click("To the end");
  await site.see(/visited [1-9]\d\.\d times as many states/);
});

siteTest("the race finds the solver's fewest moves and pushes", async (visit) => {
  const site = await visit(RACE, STILL);
  for (const [index, board] of (await boards("puzzles")).slice(0, 8).entries()) {
    await choice(site, "Level").selectOption({ index });
    await site.see("Each dot");
    await site.click("To the end");
    for (const optimal of ["moves", "pushes"]) {
      await site.see(
        `The fewest ${optimal}: ${(await pushpeg.solve(board, { optimal }))[optimal]}.`,
      );
    }
  }
});

siteTest("a race that nobody wins gets no tick", async (visit) => {
  for (const [board, verdict] of [
    [CORNERED, "This level has no solution. Both searches saw that at the start."],
    ["########\n#@ $$..#\n########", "no solution. Push search took 1 state to prove it"],
    ["#####\n#@ *#\n#####", "This level starts solved"],
    ["#####\n#@$.#\n#####", "push search gains nothing"],
  ]) {
    const site = await visit(link("learn", board, { part: "race", title: "Mine" }), STILL);
    await choice(site, "Level").selectOption("Mine");
    await site.page.locator(".status:not(.busy)").waitFor();
    await site.click("To the end");
    await site.page.locator(".status:not(.good)", { hasText: verdict }).waitFor();
    await site.page.close();
  }
});

for (const [width, height] of [
  [1366, 650],
  [844, 390],
]) {
  siteTest(`each lesson is all in sight at ${width}×${height}`, async (visit) => {
    const site = await visit("#learn", { ...STILL, viewport: { width, height } });
    const allInSight = async () => {
      const hidden = await site.page.evaluate(() => {
        const parts = "li, h2, h3, dd, button, select, canvas, .pegs, [role=status], .doing";
        const holds = (outer, inner) =>
          Math.max(inner.bottom - outer.bottom, inner.right - outer.right) < 0.5;
        const screen = { bottom: innerHeight, right: innerWidth };
        const isHidden = (part) => {
          const [box, card] = [part, part.closest(".memory")].map((e) =>
            e?.getBoundingClientRect(),
          );
          const isCut = part.matches("li") && part.scrollWidth > part.clientWidth;
          return isCut || box.height < 10 || !holds(screen, box) || !holds(card ?? screen, box);
        };
        const all = [...document.querySelector("main").querySelectorAll(parts)];
        return all.filter(isHidden).map((part) => part.outerHTML.slice(0, 80));
      });
      assert.deepEqual(hidden, []);
    };
    for (const discs of ["4 discs", "8 discs"]) {
      await choice(site).selectOption(discs);
      await site.click("Forward");
      await site.see("Move 1:");
      await allInSight();
    }
    await site.click("Your turn");
    await site.shows("Moves", 0);
    await choice(site).selectOption("8 discs");
    await site.press("a", "b", "r", "a", "c", "a", "c");
    await site.see("cannot go on top");
    await allInSight();
    await site.click("Steps or pushes");
    await site.see("Each dot");
    await site.click("To the end");
    await site.see("times as many");
    await allInSight();
  });
}
