// Tests that each visit the site in a profile of their own, and share one browser.
import { after, before, test } from "node:test";

import { start } from "./browser.js";
import { Host } from "./host.js";

let browser;
before(async () => (browser = await start()));
after(() => browser.stop());

/**
 * `body` gets a function that opens the site, and one that starts a host of its own. The test fails
 * if any page throws.
 */
export function siteTest(name, body) {
  test(name, async () => {
    const [visits, hosts] = [[], []];
    const kept = (all, one) => all.push(one) && one;
    try {
      await body(
        async (...args) => kept(visits, await browser.visit(...args)),
        async (settings) => kept(hosts, await Host.start(settings)),
      );
    } finally {
      for (const host of hosts) host.stop();
      for (const visit of visits) await visit.close();
    }
  });
}
