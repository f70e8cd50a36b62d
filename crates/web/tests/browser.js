// Headless Chromium on the built site. CHROMIUM may name another binary.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";

import { chromium } from "playwright-core";

import { serve } from "../scripts/serve.js";
import { TARGET } from "./fixtures.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** The fragment that opens a board on a screen. */
export function link(screen, board, fields = {}) {
  return `#${screen}?${new URLSearchParams({ board, ...fields })}`;
}

/** Starts the browser, and serves the site from a folder, as GitHub Pages does. */
export async function start() {
  const places = process.env.PATH.split(delimiter);
  const name = process.env.CHROMIUM ?? "chromium";
  const executablePath = places.map((place) => resolve(place, name)).find(existsSync);
  assert.ok(executablePath, `${name} is not on the PATH`);
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  const server = await serve(TARGET);

  /** Opens the site in a new profile. `prepare` gets the page before it loads. */
  async function visit(fragment = "", { prepare, folder = "web/", ...options } = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const settings = { ...DESKTOP, permissions, serviceWorkers: "block", ...options };
    const context = await browser.newContext(settings);
    // The machine may be slow. Nothing here measures time.
    context.setDefaultTimeout(60_000);
    const page = new Visit(await context.newPage());
    await prepare?.(page.page);
    await page.page.goto(server.url + folder + fragment);
    await page.page.locator("main, output").waitFor();
    return page;
  }
  return { visit, stop: () => Promise.all([browser.close(), server.stop()]) };
}

/** A page, with the things that a player does there. */
class Visit {
  /** Exceptions and broken content policies. */
  errors = [];

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on(
      "console",
      (line) => /Content Security/.test(line.text()) && this.errors.push(line.text()),
    );
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }

  see(text) {
    return this.page.getByText(text).first().waitFor();
  }

  click(name) {
    const [button, link] = ["button", "link"].map((role) =>
      this.page.getByRole(role, { name, exact: true }),
    );
    return button.or(link).click();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Makes moves with the arrow keys. */
  walk(moves) {
    const keys = { l: "ArrowLeft", u: "ArrowUp", r: "ArrowRight", d: "ArrowDown" };
    return this.press(...[...moves.toLowerCase()].map((move) => keys[move]));
  }

  /** Waits until a figure has a value. */
  shows(name, value) {
    return this.page.locator(`dt:text-is("${name}") + dd:text-is("${value}")`).waitFor();
  }

  /** The middle of a square of a board that fits its canvas. */
  async point(board, [row, column]) {
    const rows = board.split("\n");
    const { x, y, width, height } = await this.page.locator(".board canvas").boundingBox();
    const tile = Math.floor(Math.min(width / rows[0].length, height / rows.length, 76));
    return {
      x: x + width / 2 + (column + 0.5 - rows[0].length / 2) * tile,
      y: y + height / 2 + (row + 0.5 - rows.length / 2) * tile,
    };
  }

  /** Puts a finger down on the first point, and lifts it at the last. */
  async touch(first, ...rest) {
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await send("touchStart", first);
    for (const point of rest) await send("touchMove", point);
    await send("touchEnd");
  }

  /** Drops a file on the page. */
  async drop(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      },
      [name, [...Buffer.from(content)]],
    );
    await this.page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** Presses a button, and returns the file that it saves. */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    return readFileSync(await file.path());
  }

  /** Presses a button, and returns the text that it copies. */
  async copied(name, what) {
    await this.click(name);
    await this.see(`Copied the ${what}.`);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}
