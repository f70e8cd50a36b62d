// A static host with the habits and the faults of real ones. It serves the site from `/web/`.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

import { TARGET } from "./fixtures.js";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export class Host {
  /** Where `index.html` is redirected to, if anywhere. */
  redirect;
  /** The names of files that give an error. */
  failing = new Set();
  /** Whether every connection is cut. */
  isDown = false;
  /** Changes a file's text, by its name, as a new version would. */
  edits = {};

  #server = createServer((request, response) => this.#answer(request, response));

  static async start(settings) {
    const host = Object.assign(new Host(), settings);
    await once(host.#server.listen(0, "127.0.0.1"), "listening");
    host.url = `http://127.0.0.1:${host.#server.address().port}/`;
    return host;
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  #answer(request, response) {
    if (this.isDown) return request.socket.destroy();
    const { pathname } = new URL(request.url, this.url);
    if (this.redirect && pathname === "/web/index.html") {
      return response.writeHead(301, { Location: this.redirect }).end();
    }
    const path = join(TARGET, pathname.replace(/^\/web\/?$/, "/web/index.html"));
    const name = basename(path);
    if (this.failing.has(name)) return response.writeHead(503).end();
    if (!pathname.startsWith("/web") || !existsSync(path)) return response.writeHead(404).end();
    const headers = {
      "Content-Type": TYPES[extname(name)] ?? "text/plain",
      "Cache-Control": "no-store",
    };
    const bytes = readFileSync(path);
    response.writeHead(200, headers).end(this.edits[name]?.(bytes.toString()) ?? bytes);
  }
}
