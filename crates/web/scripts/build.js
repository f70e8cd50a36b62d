// Bundles the package into TARGET/npm and the site into TARGET/web. `cargo xtask web` runs this
// once it has put the WebAssembly in generated/.
//
// Usage: node scripts/build.js TARGET VERSION
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

import binaryen from "binaryen";
import { build } from "esbuild";

import { namedInOrder } from "./order.js";

const [target, version] = process.argv.slice(2);
const [npm, web] = [join(target, "npm"), join(target, "web")];
const BUNDLE = {
  bundle: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
  define: { EMBEDDED: "undefined" },
};
const LICENCES = ["LICENSE-MIT", "LICENSE-APACHE"];

binaryen.setGenerateStackIR(true);
binaryen.setOptimizeStackIR(true);

/** A module without its names, and with like functions side by side. */
function packed(name) {
  const module = binaryen.readBinary(readFileSync(`generated/${name}_bg.wasm`));
  // These shrink the search's copies alike. A full optimization makes them differ and compress worse.
  module.runPasses(["optimize-instructions", "remove-unused-brs", "merge-blocks", "code-folding"]);
  module.runPasses(["reorder-functions-by-name", "strip-debug", "strip-producers"]);
  const ordered = binaryen.readBinary(namedInOrder(module.emitBinary(), module.getNumFunctions()));
  ordered.runPasses(["reorder-functions-by-name", "strip-debug"]);
  return ordered.emitBinary();
}

const modules = Object.fromEntries(
  ["rules", "solver", "files", "pictures", "vision"].map((name) => [`${name}.wasm`, packed(name)]),
);

function startFolder(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(modules)) writeFileSync(join(folder, name), bytes);
  for (const name of LICENCES) cpSync(join("../..", name), join(folder, name));
}

/** The whole package in one file: see `EMBEDDED` in platform.ts. */
async function buildEmbedded() {
  const embedded = { worker: readFileSync(join(npm, "worker.js"), "utf8") };
  for (const [name, bytes] of Object.entries(modules)) {
    const base64 = Buffer.from(bytes).toString("base64");
    embedded[basename(name, ".wasm")] = `data:application/wasm;base64,${base64}`;
  }
  const entryPoints = { embedded: "package/index.ts" };
  const define = { EMBEDDED: JSON.stringify(embedded) };
  await build({ ...BUNDLE, entryPoints, define, outdir: npm });
}

async function buildPackage() {
  startFolder(npm);
  await build({ ...BUNDLE, entryPoints: ["package/index.ts", "package/worker.ts"], outdir: npm });
  await buildEmbedded();

  const declarations = "generated/declarations";
  const tsc = ["node_modules/typescript/bin/tsc", "--project", "package", "--outDir", declarations];
  execFileSync(process.execPath, tsc, { stdio: "inherit" });
  for (const name of [
    "index.d.ts",
    "types.d.ts",
    "reports.d.ts",
    "game.d.ts",
    "reading.d.ts",
    "errors.d.ts",
  ]) {
    cpSync(join(declarations, name), join(npm, name));
  }
  for (const name of ["README.md", "example"]) {
    cpSync(join("package", name), join(npm, name), { recursive: true });
  }
  const manifest = {
    name: "pushpeg",
    version,
    description: "A strong Sokoban solver and level generator for browsers and Node",
    keywords: ["sokoban", "solver", "puzzle", "webassembly"],
    license: "MIT OR Apache-2.0",
    type: "module",
    main: "index.js",
    types: "index.d.ts",
    exports: {
      ".": {
        types: "./index.d.ts",
        // webpack asks for `development` too, but finds the files by itself.
        webpack: "./index.js",
        browser: { development: "./embedded.js", default: "./index.js" },
        default: "./index.js",
      },
    },
    engines: { node: ">=20.16" },
  };
  writeFileSync(join(npm, "package.json"), JSON.stringify(manifest, null, 2) + "\n");
}

/** The levels and tiles that the site starts with, so that it need not wait for the solver. */
async function assets() {
  const { picture, read } = await import(pathToFileURL(join(npm, "index.js")));
  const collections = [];
  for (const [id, title] of [
    ["puzzles", "Puzzles"],
    ["goal-rooms", "Warehouses"],
  ]) {
    const { levels } = await read(readFileSync(`../../levels/${id}.xsb`));
    collections.push({ id, title, levels: levels.map(({ title, board }) => ({ title, board })) });
  }
  // Any picture defines every tile.
  const svg = new TextDecoder().decode(await picture(collections[0].levels[0].board, "svg"));
  const sprites = svg.split("</defs>")[0].matchAll(/<g id="([^"]+)">(.*?)<\/g>/g);
  const tiles = Object.fromEntries([...sprites].map(([, name, shapes]) => [name, shapes]));
  return { collections, tiles };
}

/** Puts boot.ts into the page, whose policy allows that one inline script by its hash. */
async function inlineBoot(page) {
  const options = { entryPoints: ["site/boot.ts"], format: "iife", minify: true, write: false };
  const code = (await build({ ...BUNDLE, ...options })).outputFiles[0].text;
  const html = readFileSync(page, "utf8")
    .replace("BOOT", createHash("sha256").update(code).digest("base64"))
    .replace(/<script>.*?<\/script>/s, () => `<script>${code}</script>`);
  writeFileSync(page, html);
}

async function buildSite() {
  startFolder(web);
  const site = await assets();
  writeFileSync("generated/assets.json", JSON.stringify(site));
  const entryPoints = {
    site: "site/main.tsx",
    worker: "package/worker.ts",
    style: "site/style.css",
  };
  await build({ ...BUNDLE, entryPoints, outdir: web, minify: true });
  cpSync("site/static", web, { recursive: true });
  for (const name of readdirSync("site/language").filter((name) => name.endsWith(".json"))) {
    const catalogue = JSON.parse(readFileSync(join("site/language", name)));
    writeFileSync(join(web, name), JSON.stringify(catalogue));
  }
  await inlineBoot(join(web, "index.html"));
  const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48" stroke-linecap="round" stroke-linejoin="round">${site.tiles.box}</svg>`;
  writeFileSync(join(web, "icon.svg"), icon);
  const packages = Object.entries(JSON.parse(readFileSync("package-lock.json")).packages);
  const bundled = packages.filter(([folder, { dev }]) => folder && !dev);
  const notices = bundled.map(([folder]) => {
    const name = folder.replace("node_modules/", "");
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `${name}\n\n${readFileSync(join(folder, licence), "utf8")}`;
  });
  writeFileSync(join(web, "LICENSE-BUNDLED"), notices.join("\n\n"));

  const files = readdirSync(web).filter((name) => !name.startsWith("LICENSE"));
  const hash = createHash("sha256");
  for (const name of files) hash.update(readFileSync(join(web, name)));
  const define = { FILES: JSON.stringify(files), VERSION: JSON.stringify(hash.digest("hex")) };
  const offline = { entryPoints: ["site/offline/offline.ts"], format: "iife", define };
  await build({ ...BUNDLE, ...offline, outdir: web, minify: true });
}

await buildPackage();
await buildSite();
console.log(`The package is in ${npm}, and the site in ${web}.`);
