// The site on a slow network, on a phone and without a mouse.
import assert from "node:assert/strict";

import { link, PHONE } from "./browser.js";
import { WAREHOUSE } from "./fixtures.js";
import { siteTest } from "./site.js";
import { sizes } from "./sizes.js";

siteTest("the first level is won without the solver", async (visit) => {
  const site = await visit("", { prepare: (page) => page.route("**/solver.wasm", () => {}) });
  await site.walk("rRRR");
  await site.see("Solved in");
  const { first, solver } = sizes();
  assert.ok(first <= 300_000, `${first} bytes come first`);
  // 1,200 kB of code, and the weights of the policy.
  assert.ok(solver <= 1_200_000 + 576_000, `the solver takes ${solver} bytes`);
});

siteTest("every screen fits 360 pixels, in light and dark", async (visit) => {
  const title = "A title that goes on and on ".repeat(5);
  const boards = ["play", "solve", "edit"].map((screen) => link(screen, WAREHOUSE, { title }));
  const { page } = await visit("", PHONE);
  for (const fragment of [
    ...boards,
    "#levels",
    "#levels?part=mine",
    "#learn",
    "#learn?part=practice",
    "#learn?part=race",
  ]) {
    await page.goto(page.url().split("#")[0] + fragment);
    await page.locator(`header [aria-current="page"][href="${fragment.split("?")[0]}"]`).waitFor();
    const grounds = new Set();
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const cramped = await page.evaluate(() =>
        [document.documentElement, ...document.querySelectorAll("button, .button, dd")]
          .filter((element) => element.scrollWidth > Math.min(element.clientWidth, 360) + 1)
          .map((element) => element.textContent.slice(0, 40)),
      );
      assert.deepEqual(cramped, [], fragment);
      grounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
    assert.equal(grounds.size, 2);
  }
});

siteTest("a level is chosen, and its solution watched, by keyboard alone", async (visit) => {
  const site = await visit();
  const choose = async (text) => {
    for (let tabs = 0; tabs < 100; tabs++) {
      await site.press("Tab");
      const focused = await site.page.evaluate(
        () => document.activeElement.closest("a")?.innerText,
      );
      if (focused?.includes(text)) return site.press("Enter");
    }
    assert.fail(`Tab never reaches ${text}`);
  };
  await choose("Levels");
  await choose("Two Errands");
  await site.page.getByRole("heading", { name: "Two Errands" }).waitFor();
  await choose("Solve");
  await site.see("Solved.");
  await site.press("End");
  await site.page.getByRole("img", { name: "2 of 2 boxes" }).waitFor();
});
