// A headless browser on the built site: Chromium, or Firefox if ENGINE says `firefox`. CHROMIUM and
// FIREFOX may name other binaries.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";

import { chromium, firefox } from "playwright-core";

import { serve } from "../scripts/serve.js";
import { TARGET } from "./fixtures.js";

export const IS_FIREFOX = process.env.ENGINE === "firefox";
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** The fragment that opens a board on a screen. */
export function link(screen, board, fields = {}) {
  return `#${screen}?${new URLSearchParams({ board, ...fields })}`;
}

function launch() {
  const { CHROMIUM = "chromium", FIREFOX = "firefox-esr", PATH } = process.env;
  const name = IS_FIREFOX ? FIREFOX : CHROMIUM;
  const executablePath = PATH.split(delimiter)
    .map((place) => resolve(place, name))
    .find(existsSync);
  assert.ok(executablePath, `${name} is not on the PATH`);
  if (!IS_FIREFOX) return chromium.launch({ executablePath, args: ["--disable-quic"] });
  // This channel drives an ordinary Firefox, through WebDriver BiDi. Playwright 1.66 cannot: it
  // sends `emulation.setMediaFeaturesOverride`, which Firefox 153 lacks.
  const firefoxUserPrefs = { "dom.events.testing.asyncClipboard": true };
  return firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs });
}

/** Starts the browser, and serves the site from a folder, as GitHub Pages does. */
export async function start() {
  const browser = await launch();
  const server = await serve(TARGET);

  /** Opens the site in a new profile. `prepare` gets the page before it loads. */
  async function visit(
    fragment = "",
    { prepare, host = server, folder = "web/", ...options } = {},
  ) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const settings = { ...DESKTOP, permissions, serviceWorkers: "block", ...options };
    const context = await browser.newContext(settings);
    // The machine may be slow. Nothing here measures time.
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
    const site = new Visit(await context.newPage());
    await prepare?.(site.page);
    return site.open(host.url + folder + fragment);
  }
  return { visit, stop: () => Promise.all([browser.close(), server.stop()]) };
}

/** A page, with the things that a player does there. */
class Visit {
  /** `errors` gathers the exceptions and broken content policies of every tab. */
  constructor(page, errors = []) {
    this.page = page;
    this.errors = errors;
    // Firefox also reports each file that fails to load, or that a reload cuts short.
    const isOfLoading = /^(Failed to load|Loading (module|Worker) from) /;
    page.on("pageerror", ({ message }) => isOfLoading.test(message) || errors.push(message));
    page.on("console", (line) => /Content.Security/.test(line.text()) && errors.push(line.text()));
  }

  async open(url) {
    await this.page.goto(url, { waitUntil: "commit" });
    await this.page.locator("main, output").waitFor();
    return this;
  }

  /** Opens the site in another tab of this profile. */
  async tab(fragment = "") {
    const tab = new Visit(await this.page.context().newPage(), this.errors);
    return tab.open(this.page.url().split("#")[0] + fragment);
  }

  /** Follows a link within the site, and waits until its screen is drawn. */
  go(fragment) {
    return this.page.evaluate(
      (fragment) =>
        new Promise((resolve) => {
          addEventListener("hashchange", () => setTimeout(resolve), { once: true });
          location.hash = fragment;
        }),
      fragment,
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

  field(name) {
    return this.page.getByRole("textbox", { name }).or(this.page.getByRole("spinbutton", { name }));
  }

  /** Waits until a field has a value. */
  async holds(name, value) {
    const field = await this.field(name).elementHandle();
    await this.page.waitForFunction(([field, value]) => field.value === value, [field, value], {
      polling: 20,
    });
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

  /** Puts a finger down on the first point, and lifts it at the last. Firefox gets the mouse. */
  async touch(first, ...rest) {
    if (IS_FIREFOX) {
      const { mouse } = this.page;
      await mouse.move(first.x, first.y);
      await mouse.down();
      for (const { x, y } of rest) await mouse.move(x, y);
      return mouse.up();
    }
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

  /** Gives a file to the button that asks for one. */
  choose(name, content) {
    const file = { name: "file.sok", mimeType: "text/plain", buffer: Buffer.from(content) };
    return this.page.locator(`button:has-text("${name}") + input`).setInputFiles(file);
  }

  /** Leaves no room in local storage. */
  fillStorage() {
    return this.page.evaluate(() => {
      for (let size = 1 << 22, index = 0; size > 0; index++) {
        try {
          localStorage.setItem(index, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
  }

  /** Presses a button, and returns the file that it saves. */
  async download(name) {
    if (IS_FIREFOX) {
      // It saves the file, but does not tell Playwright.
      await this.page.evaluate(() => {
        const create = URL.createObjectURL;
        window.saved = new Promise((resolve) => {
          URL.createObjectURL = (blob) => (resolve(blob.text()), create(blob));
        });
      });
      await this.click(name);
      return Buffer.from(await this.page.evaluate(() => window.saved));
    }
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
