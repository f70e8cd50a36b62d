// The site on hosts that redirect or fail, on no network, and across an update.
import assert from "node:assert/strict";

import { link } from "./browser.js";
import { CORRIDOR, YARD } from "./fixtures.js";
import { siteTest } from "./site.js";

const isKept = ({ page }) => page.waitForFunction(() => navigator.serviceWorker.controller);
const hasNoNotice = ({ page }) => page.locator(".notice").waitFor({ state: "detached" });

for (const redirect of [undefined, "/web/", "/web"]) {
  const how = redirect ? `index.html redirects to ${redirect}` : "nothing redirects";
  siteTest(`after one visit it all works offline, where ${how}`, async (visit, startHost) => {
    const host = await startHost({ redirect });
    const site = await visit("", { host, folder: "web/index.html", serviceWorkers: "allow" });
    await isKept(site);
    await site.page.reload();
    await site.see("First Delivery");
    host.isDown = true;
    await site.page.reload();
    await site.click("Solve");
    await site.see("Solved.");
    await site.click("Learn");
    await site.see("The start");
    await site.drop("yard.xsb", `${YARD}\nTitle: Dropped`);
    await site.page.getByRole("heading", { name: "Dropped" }).waitFor();
  });
}

for (const name of ["rules.wasm", "site.js", "style.css"]) {
  siteTest(`without ${name} the page says so, and tries again`, async (visit, startHost) => {
    const host = await startHost({ failing: new Set([name]) });
    const site = await visit(link("play", YARD, { title: "Yard" }), { host });
    await site.see("pushpeg could not be loaded");
    host.failing.clear();
    await site.click("Retry");
    await site.see("Yard");
  });
}

for (const [name, fragment, result] of [
  ["solver.wasm", link("edit", YARD), "with a difficulty of"],
  ["worker.js", link("solve", YARD), "Solved."],
  ["pictures.wasm", "#learn", "The start"],
  ["pictures.wasm", "#learn?part=practice", "Drag a disc"],
]) {
  siteTest(
    `${fragment.split("?board")[0]} waits out a failure of ${name}`,
    async (visit, startHost) => {
      const host = await startHost({ failing: new Set([name]) });
      const site = await visit(fragment, { host });
      await site.page.getByRole("alert").getByText("could not be downloaded.").waitFor();
      await site.page.locator(".spinning").waitFor({ state: "detached" });
      host.failing.clear();
      // It tries again by itself if another download comes through first.
      const retry = site.page.getByRole("button", { name: "Retry" });
      await retry.or(site.page.getByText(result)).first().click();
      await site.see(result);
      await hasNoNotice(site);
    },
  );
}

siteTest("a warning goes once the download has come through", async (visit, startHost) => {
  const host = await startHost({ failing: new Set(["solver.wasm"]) });
  const site = await visit(link("play", CORRIDOR), { host });
  await site.see("The solver could not be downloaded.");
  host.failing.clear();
  await site.press("h");
  await site.see("Push the marked box");
  await hasNoNotice(site);
});

siteTest("a failed download for use offline is told, and tried again", async (visit, startHost) => {
  const host = await startHost({ failing: new Set(["pictures.wasm"]) });
  const site = await visit("", { host, serviceWorkers: "allow" });
  await site.see("could not be downloaded for use offline");
  host.failing.clear();
  await site.click("Retry");
  await isKept(site);
});

siteTest("each tab keeps its version until it takes the update", async (visit, startHost) => {
  const host = await startHost();
  const first = await visit("", { host, serviceWorkers: "allow" });
  await isKept(first);
  const second = await first.tab();
  host.edits = {
    "offline.js": (text) => text.replace(/[0-9a-f]{64}/, "next"),
    "site.js": (text) => text.replace("First Delivery", "New Delivery"),
    "worker.js": (text) => `// New\n${text}`,
  };
  const hasNewWorker = ({ page }) =>
    page.evaluate(async () => (await (await fetch("worker.js")).text()).startsWith("// New"));
  await first.page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  for (const site of [first, second]) {
    await site.click("Levels");
    assert.equal(await hasNewWorker(site), false);
    await site.click("Reload");
    await site.see("New Delivery");
    assert.equal(await hasNewWorker(site), true);
  }
});
