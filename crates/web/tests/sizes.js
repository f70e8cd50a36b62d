import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { TARGET } from "./fixtures.js";

const LATER = {
  "solver.wasm": "solver",
  "worker.js": "solver",
  "files.wasm": "files",
  "pictures.wasm": "pictures",
  "vision.wasm": "vision",
};

/** The site's bytes as a server would gzip them: the parts that come later, and what comes first. */
export function sizes() {
  const total = { first: 0, solver: 0, files: 0, pictures: 0, vision: 0 };
  for (const name of readdirSync(join(TARGET, "web"))) {
    if (name.startsWith("LICENSE")) continue;
    const part = LATER[name] ?? "first";
    total[part] += gzipSync(readFileSync(join(TARGET, "web", name))).length;
  }
  return total;
}
