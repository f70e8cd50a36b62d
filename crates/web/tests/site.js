// Tests that each visit the site in a profile of their own, and share one browser.
import { after, before, test } from "node:test";

import { start } from "./browser.js";

let browser;
before(async () => (browser = await start()));
after(() => browser.stop());

/** `body` gets a function that opens the site. The test fails if any page throws. */
export function siteTest(name, body) {
  test(name, async () => {
    const visits = [];
    try {
      await body(async (...args) => {
        visits.push(await browser.visit(...args));
        return visits.at(-1);
      });
    } finally {
      for (const visit of visits) await visit.close();
    }
  });
}
