// Levels from screenshots, in Chromium. The pictures are drawn here, of our own boards.
import assert from "node:assert/strict";

import { PHONE } from "./browser.js";
import { siteTest } from "./site.js";

const PANTRY = " #######\n #  @  #\n## # # ##\n#   .   #\n# $#.#$ #\n##     ##\n #######";
/** With boxes and goals exchanged it is solvable too. */
const OPEN = "#######\n#     #\n# $ . #\n#  @  #\n# . $ #\n#     #\n#######";

/** A phone's screenshot as a JPEG. With `isVague`, boxes and goals differ only in colour. */
async function screenshot({ page }, board, isVague = false) {
  const draw = ([board, isVague]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 540, height: 900 });
    const pen = canvas.getContext("2d");
    const fill = (colour, shape) => ((pen.fillStyle = colour), pen.fill(new Path2D(shape)));
    fill("#e8e4d8", "M0 0h540v900H0Z");
    fill("#234", "M0 0h540v70H0Z");
    board.split("\n").forEach((line, row) =>
      [...line].forEach((symbol, column) => {
        if (column < line.indexOf("#")) return;
        pen.setTransform(4.73, 0, 0, 4.41, 41 + 47.3 * column, 263 + 44.1 * row);
        fill("#969696", "M0 0h10v10H0Z");
        if (symbol === "#") fill("#46281e", "M0 0h10v10H0Z");
        if (symbol === "#") fill("#7a4636", "M1 1h8v8H1Z");
        if (symbol === "@") fill("#fd3", "M5 1l4 8H1Z");
        if (symbol === "$") fill("#e66e96", "M1.5 1.5h7v7h-7Z");
        if (symbol === ".") fill("#46be96", isVague ? "M1.5 1.5h7v7h-7Z" : "M3.5 3.5h3v3h-3Z");
      }),
    );
    return canvas.toDataURL("image/jpeg", 0.8).split(",")[1];
  };
  return Buffer.from(await page.evaluate(draw, [board, isVague]), "base64");
}

const square = (site, row, column) =>
  site.page.getByRole("button", { name: `Row ${row}, column ${column}:` });

const name = (site, group, name) =>
  site.page.getByRole("group", { name: group }).getByRole("button", { name, exact: true }).click();

async function shownBoard(site) {
  await site.click("Edit it");
  return (await site.field("As text").inputValue()).trimEnd();
}

siteTest("a dropped screenshot is read and solved, and goes nowhere", async (visit) => {
  const requests = [];
  const prepare = (page) => page.context().on("request", (request) => requests.push(request));
  const site = await visit("", { prepare });
  const isReader = (request) => request.url().endsWith("vision.wasm");
  const picture = await screenshot(site, PANTRY);
  assert.ok(!requests.some(isReader));
  await site.drop("shot.jpg", picture);
  await site.see("Solvable in");
  await site.click("Solve it");
  await site.see("Solved.");
  await site.page.goBack();
  assert.equal(await shownBoard(site), PANTRY);
  assert.ok(requests.some(isReader));
  const { origin } = new URL(site.page.url());
  for (const request of requests.filter((request) => !request.url().startsWith("data:"))) {
    assert.equal(request.method(), "GET");
    assert.match(request.url().replace(origin, ""), /^\/web\/[\w.-]*$/);
  }
});

siteTest("an unsure reading waits, and is corrected by group or by square", async (visit) => {
  const site = await visit("#levels", PHONE);
  const file = { name: "a", mimeType: "image/jpeg", buffer: await screenshot(site, OPEN, true) };
  await site.page.locator('button:has-text("Open a screenshot") + input').setInputFiles(file);
  await site.see("The reading is unsure.");
  assert.equal(await site.page.locator(".doubtful").count(), 4);

  await square(site, 3, 3).click();
  await name(site, "All 2 that look like this", "Wall");
  await site.see("Not a level yet");
  await name(site, "All 2 that look like this", "Box");
  await square(site, 3, 5).click();
  await name(site, "All 2 that look like this", "Goal");
  await square(site, 2, 2).click();
  await name(site, "This square alone", "Box on a goal");
  await site.click("Undo");
  await site.press("Tab");
  await square(site, 2, 2).press("ArrowRight");
  await name(site, "This square alone", "Wall");
  await site.see("The reading is unsure.");
  assert.equal(await site.page.getByText(/Solvable|Solving/).count(), 0);
  await site.click("It is right: solve it");
  await site.see("Solved.");
  await site.page.goBack();
  assert.equal(await shownBoard(site), OPEN.replace("#     #", "# #   #"));
});

siteTest("a pasted picture with no board, or too large, gets a plain message", async (visit) => {
  const site = await visit();
  const paste = (bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([Uint8Array.from(bytes)], "image", { type: "image/jpeg" }));
    dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
  };
  await site.page.evaluate(paste, [...(await screenshot(site, ""))]);
  await site.see("No Sokoban board was found in the picture.");

  // Only a header, which says 9,000 by 9,000.
  const header = Buffer.from("89504e470d0a1a0a0000000d494844520000232800002328080200", "hex");
  await site.drop("large.png", header);
  await site.see("The picture is larger than the limit of 40 million pixels");
  await site.drop("cut.png", header.fill(0, 18, 19).fill(0, 22, 23));
  await site.see("The browser cannot decode this picture.");
});
