// Serves a folder to this machine alone.
//
// Usage: node scripts/serve.js FOLDER PORT
import { fileURLToPath } from "node:url";

import { context } from "esbuild";

/** Starts serving. Port 0 takes any that is free. */
export async function serve(folder, port = 0) {
  const server = await context({ logLevel: "silent" });
  const bound = await server.serve({ servedir: folder, host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${bound.port}/`, stop: () => server.dispose() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { url } = await serve(process.argv[2], Number(process.argv[3])).catch((error) => {
    console.error(`${error.message}\nChoose another port with --port.`);
    process.exit(1);
  });
  console.log(`Serving ${url} until Ctrl-C.`);
}
