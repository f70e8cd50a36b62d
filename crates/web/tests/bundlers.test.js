// The package in a project with no configuration, and on a network that fails.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { promisify } from "node:util";

import webpack from "webpack";

import { serve } from "../scripts/serve.js";
import { CORRIDOR, ROOT, TARGET } from "./fixtures.js";
import { siteTest } from "./site.js";

const scratch = mkdtempSync(join(tmpdir(), "pushpeg-"));
after(() => rmSync(scratch, { recursive: true }));

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd }).toString().trim();
const page = (script) =>
  `<!doctype html><output></output><script type="module" src="${script}"></script>`;

/** Needs four of the modules, and the worker. */
const PROGRAM = `import { Game, picture, read, solve } from "pushpeg";
  const board = ${JSON.stringify(CORRIDOR)};
  const solved = read(board).then(({ levels }) => solve(levels[0].board));
  Promise.all([Game.start(board), solved, picture(board, "svg")])
    .then(([game, { solution }, svg]) => [game.width, solution, String.fromCharCode(svg[0])], String)
    .then((found) => (document.querySelector("output").value = "Got " + found));`;

const SOURCES = {
  tarball: () => join(scratch, run(scratch, "npm", "pack", "--silent", join(TARGET, "npm"))),
  folder: () => join(TARGET, "npm"),
};

const viteDev = (vite) => async (root) => {
  const { createServer } = await import(vite);
  const server = await createServer({ root, server: { host: "127.0.0.1", port: 0 } });
  await server.listen();
  return { url: server.resolvedUrls.local[0], stop: () => server.close() };
};

const viteBuild = (vite) => (root) => {
  // Vite follows NODE_ENV, which a development server has set in this process.
  const program = join(ROOT, "crates/web/node_modules", vite, "bin/vite.js");
  run(root, "env", "-u", "NODE_ENV", process.execPath, program, "build");
  return serve(join(root, "dist"));
};

/** Each serves a project, and returns its address and how to stop. Vite 8 has another bundler than 7. */
const TOOLS = {
  "vite dev": viteDev("vite"),
  "vite build": viteBuild("vite"),
  "vite 7 dev": viteDev("vite7"),
  "vite 7 build": viteBuild("vite7"),
  async webpack(root) {
    const stats = await promisify(webpack)({ context: root, output: { path: join(root, "dist") } });
    assert.deepEqual(stats.compilation.errors, []);
    writeFileSync(join(root, "dist/index.html"), page("main.js"));
    return serve(join(root, "dist"));
  },
};

function project(source) {
  const root = mkdtempSync(join(scratch, "project-"));
  mkdirSync(join(root, "src"));
  writeFileSync(join(root, "package.json"), '{ "type": "module" }');
  writeFileSync(join(root, "src/index.js"), PROGRAM);
  writeFileSync(join(root, "index.html"), page("/src/index.js"));
  run(root, "npm", "install", "--offline", "--no-audit", source);
  return root;
}

for (const [kind, source] of Object.entries(SOURCES)) {
  for (const [tool, start] of Object.entries(TOOLS)) {
    siteTest(`the ${kind} works under ${tool}`, async (visit) => {
      const server = await start(project(source()));
      try {
        const { page } = await visit();
        await page.goto(server.url);
        assert.equal(await page.getByText("Got").innerText(), "Got 7,rRR,<");
      } finally {
        await server.stop();
      }
    });
  }
}

const FAILURES = [
  [(route) => route.abort(), "could not be downloaded"],
  [(route) => route.fulfill({ status: 503 }), "could not be downloaded"],
  [(route) => route.fulfill({ contentType: "text/html", body: "<p>Sign in" }), "could not be"],
];

siteTest("a failed download rejects plainly, and the next call tries again", async (visit) => {
  const { page } = await visit();
  const call = (name) =>
    page.evaluate(
      async ([name, board]) => {
        const { Game, picture, read, solve } = await import("../npm/index.js");
        const pictures = (board) => picture(board, "svg");
        const calls = { rules: Game.start, solver: solve, "file reader": read, pictures };
        return calls[name](board).then(() => "done", String);
      },
      [name, CORRIDOR],
    );
  for (const [file, name] of [
    ["rules.wasm", "rules"],
    ["pictures.wasm", "pictures"],
    ["files.wasm", "file reader"],
    ["solver.wasm", "solver"],
    ["worker.js", "solver"],
  ]) {
    let answer;
    await page.context().route(`**/npm/${file}`, (route) => answer?.(route) ?? route.continue());
    await page.reload();
    for (const [fail, message] of FAILURES) {
      answer = fail;
      assert.match(await call(name), new RegExp(`^LoadError: the ${name} ${message}`), file);
    }
    answer = undefined;
    assert.equal(await call(name), "done", file);
  }
});
