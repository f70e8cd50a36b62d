// Boards that are larger than the screen, and what a finger on a board means.
import assert from "node:assert/strict";

import { link, PHONE } from "./browser.js";
import { touches } from "./fingers.js";
import { YARD } from "./fixtures.js";
import { siteTest } from "./site.js";

const SIDE = 60;
/** An empty hall with the worker in one corner, and the box and its goal in the opposite one. */
const HALL = Array.from({ length: SIDE }, (_, row) => {
  const things = { 1: "@".padEnd(SIDE - 2), [SIDE - 3]: "$. ".padStart(SIDE - 2) };
  return row % (SIDE - 1) ? `#${things[row] ?? " ".repeat(SIDE - 2)}#` : "#".repeat(SIDE);
}).join("\n");

const STILL = { ...PHONE, reducedMotion: "reduce" };
const COLOURS = { worker: 0x5263ee, box: 0x30a8f0, hint: 0xffffff };

/** Waits until the board shows these of the worker, the box and a hint, and no others. */
function shows(page, ...things) {
  return page.waitForFunction(
    ([colours, things]) => {
      const canvas = document.querySelector(".board canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const pixels = new Uint32Array(data.buffer);
      return Object.entries(colours).every(
        ([name, colour]) => pixels.includes(0xff000000 + colour) === things.includes(name),
      );
    },
    [COLOURS, things],
  );
}

const twice = (gesture) => gesture().then(gesture);

/** Opens the hall, and returns a function that gives points by fractions of the canvas. */
async function hall(visit, screen = "play") {
  const site = await visit(link(screen, HALL), { ...STILL, deviceScaleFactor: 3 });
  const { x, y, width, height } = await site.page.locator(".board canvas").boundingBox();
  const at = (across, down = across) => ({ x: x + across * width, y: y + down * height });
  return { site, page: site.page, at };
}

siteTest("two fingers pan and pinch, and the view comes back to the worker", async (visit) => {
  const { site, page, at } = await hall(visit);
  await shows(page, "worker");
  const pair = (place) => [at(place - 0.1, place), at(place + 0.1, place)];
  await twice(() =>
    touches(
      page,
      [0, pair(0.85)[0]],
      [10, ...pair(0.85)],
      [99, ...pair(0.5)],
      [200, ...pair(0.15)],
    ),
  );
  await shows(page, "box");
  await site.shows("Moves", 0);
  await site.walk("r");
  await shows(page, "worker");

  await touches(page, [0, at(0.1), at(0.9)], [100, at(0.3), at(0.7)], [200, at(0.45), at(0.55)]);
  await shows(page, "worker", "box");
  await touches(page, [0, at(0.45), at(0.55)], [100, at(0.3), at(0.7)], [200, at(0.1), at(0.9)]);
  await shows(page);
  await site.shows("Moves", 1);
});

siteTest("one finger steps by a swipe, and pans after a rest", async (visit) => {
  const { site, page, at } = await hall(visit);
  await touches(page, [0, at(0.2, 0.5)], [50, at(0.5)], [100, at(0.8, 0.5)]);
  await site.shows("Moves", 1);
  await twice(() => touches(page, [0, at(0.9)], [300, at(0.5)], [400, at(0.1)]));
  await shows(page, "box");
  await site.shows("Moves", 1);
});

siteTest("the wheel, the mouse and the keys pan and zoom", async (visit) => {
  const { site, page, at } = await hall(visit);
  const { mouse, keyboard } = page;
  await mouse.move(at(0.1).x, at(0.1).y);
  await mouse.wheel(3000, 3000);
  await shows(page, "box");
  await mouse.down();
  await mouse.move(at(0.9).x, at(0.9).y, { steps: 3 });
  await mouse.up();
  await shows(page, "worker");
  await keyboard.down("Control");
  await mouse.wheel(0, 3000);
  await keyboard.up("Control");
  await shows(page, "worker", "box");

  await site.press("+", "+", "+");
  await shows(page);
  await site.press("0");
  await shows(page, "worker", "box");
  await site.press("+");
  await site.press(...Array(3).fill(["Shift+ArrowRight", "Shift+ArrowDown"]).flat());
  await shows(page, "box");
  await site.shows("Moves", 0);
});

siteTest("the view goes to the box of a hint, and zooms in on it", async (visit) => {
  const { site, page } = await hall(visit);
  await shows(page, "worker");
  await site.click("Hint");
  await shows(page, "box", "hint");
  await site.click("Zoom in");
  await site.click("Zoom in");
  await shows(page, "box", "hint");
  await site.walk("r");
  await shows(page, "worker");
});

siteTest("a tap lands on its square after a pan", async (visit) => {
  const { site, page, at } = await hall(visit);
  await twice(() => touches(page, [0, at(0.9)], [300, at(0.5)], [400, at(0.1)]));
  await shows(page, "box");
  // Tiles start at 9 pixels, and the view is in the far corner: this is the last square of floor.
  await touches(page, [0, { x: at(1).x - 13, y: at(1).y - 13 }]);
  await site.shows("Moves", 2 * (SIDE - 3));
});

siteTest("a pinch in the editor draws nothing", async (visit) => {
  const { page, at } = await hall(visit, "edit");
  await shows(page, "worker", "box");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await touches(page, [0, at(0.45)], [40, at(0.45), at(0.55)], [200, at(0.2), at(0.8)]);
  await page.clock.resume();
  await shows(page);
  assert.equal(await page.getByRole("textbox", { name: "As text" }).inputValue(), HALL);
});

siteTest("a swipe from a box is a step, and a finger that rests on it drags it", async (visit) => {
  const site = await visit(link("play", YARD), STILL);
  const way = await Promise.all([3, 4, 5].map((column) => site.point(YARD, [2, column])));
  const drag = (...times) => touches(site.page, ...way.map((point, at) => [times[at], point]));
  await drag(0, 80, 160);
  await site.shows("Moves", 1);
  await site.shows("Pushes", 0);
  for (const times of [
    [0, 300, 350],
    [0, 100, 700],
  ]) {
    await drag(...times);
    await site.shows("Pushes", 2);
    await site.press("z");
    await site.shows("Pushes", 0);
  }
});
