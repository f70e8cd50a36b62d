// Measures the figures in docs/benchmarks.md. Run `cargo xtask web` and a release build first.
//
// Usage: node scripts/figures.js speed PUSHPEG LEVELS   the package against a native binary
//        node scripts/figures.js size                   the download
//        node scripts/figures.js page LEVELS NUMBER     the page, while it solves a hard level
//        node scripts/figures.js picture FILE...        from choosing a screenshot to its reading
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

import { link, start } from "../tests/browser.js";
import { pushpeg, solves } from "../tests/fixtures.js";
import { sizes } from "../tests/sizes.js";

const SEARCH_MS = 4000;
const ROUNDS = 5;

/** Each level is solved by one and then the other, so that both meet the same load. */
async function speed(binary, file) {
  const total = { levels: 0, sameNodes: 0, native: 0, package: 0, packageCpu: 0 };
  for (const { board } of (await pushpeg.read(readFileSync(file))).levels) {
    const args = ["sokoban", "solve", "-", "--threads=1", "--time-limit=600", "--json"];
    const native = JSON.parse(execFileSync(binary, args, { input: board }));
    const [started, used] = [performance.now(), process.cpuUsage()];
    const { solution, nodes } = await pushpeg.solve(board, { timeLimit: 600 });
    total.package += (performance.now() - started) / 1000;
    const { user, system } = process.cpuUsage(used);
    total.packageCpu += (user + system) / 1e6;
    total.native += native.seconds;
    assert.ok(await solves(board, solution));
    total.levels++;
    total.sameNodes += nodes === native.nodes;
  }
  return { ...total, ratio: total.package / total.native };
}

/** The longest task on the main thread, and how soon a cancel shows and its worker is gone. */
async function page(file, number) {
  const { board } = (await pushpeg.read(readFileSync(file))).levels[number - 1];
  const browser = await start();
  const site = await browser.visit(link("solve", board));
  const chromium = site.page.context().browser();
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    await site.see("The best position so far");
    await chromium.startTracing(site.page, {
      categories: ["disabled-by-default-devtools.timeline"],
    });
    await new Promise((resolve) => setTimeout(resolve, SEARCH_MS));
    const { traceEvents } = JSON.parse(await chromium.stopTracing());
    const mains = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
    const isMain = (task) => mains.some(({ pid, tid }) => pid === task.pid && tid === task.tid);
    const tasks = traceEvents.filter((task) => task.name === "RunTask" && task.dur && isMain(task));

    const ended = site.page.workers().at(-1).waitForEvent("close").then(Date.now);
    const [clicked, shown] = await site.page.getByText("Cancel").evaluate(async (button) => {
      const clicked = Date.now();
      button.click();
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return [clicked, document.body.innerText.includes("Cancelled") ? Date.now() : NaN];
    });
    rounds.push({
      longestTask: Math.max(...tasks.map(({ dur }) => dur)) / 1000,
      longestTaskCpu: Math.max(...tasks.map(({ tdur = 0 }) => tdur)) / 1000,
      cancelShown: shown - clicked,
      workerGone: (await ended) - clicked,
    });
    await site.click("Solve it");
  }
  await browser.stop();
  return rounds;
}

/** Each in a new profile, so the time includes fetching and compiling the reader, and decoding. */
async function picture(...files) {
  const browser = await start();
  const times = [];
  for (const file of files) {
    const site = await browser.visit("#picture");
    await site.page.evaluate(() => {
      const time = (resolve) => {
        const started = performance.now();
        const isDone = () => document.querySelector(".overlay, .status.bad");
        const watch = () => isDone() && resolve(Math.round(performance.now() - started));
        new MutationObserver(watch).observe(document.body, { childList: true, subtree: true });
      };
      window.taken = new Promise((resolve) =>
        addEventListener("change", () => time(resolve), true),
      );
    });
    await site.page.locator("input[type=file]").setInputFiles(file);
    const milliseconds = await site.page.evaluate(() => window.taken);
    times.push({ file, milliseconds, workerCpu: await workerCpu(site) });
    await site.close();
  }
  await browser.stop();
  return times;
}

/** The milliseconds that the busiest worker has run for, which a busy machine changes little. Linux only. */
async function workerCpu({ page }) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const threads = processInfo
    .filter(({ type }) => type === "renderer")
    .flatMap(({ id }) => readdirSync(`/proc/${id}/task`).map((task) => `/proc/${id}/task/${task}`))
    .filter((thread) => readFileSync(`${thread}/comm`, "utf8").startsWith("DedicatedWorker"));
  const used = threads.map((thread) => parseInt(readFileSync(`${thread}/schedstat`, "utf8")));
  return Math.round(Math.max(...used) / 1e6);
}

const [figure, ...args] = process.argv.slice(2);
console.table(await { speed, size: sizes, page, picture }[figure](...args));
