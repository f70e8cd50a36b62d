/** All that differs between browsers and Node. */

import { LoadError } from "./errors.js";

/**
 * In `embedded.js`, the worker's source and each module as a data URL. Vite's development server
 * moves a package's code away from its other files, or refuses to serve those, so it gets that build.
 */
declare const EMBEDDED: Record<Part | "worker", string> | undefined;

/** The WebAssembly modules. */
export type Part = "rules" | "solver" | "files" | "pictures" | "vision";

const NAMES: Partial<Record<Part, string>> = { files: "file reader", vision: "picture reader" };
const nameOf = (part: Part) => NAMES[part] ?? part;

// Asked for at run time, so that bundlers for the browser never see Node's modules.
const host = (globalThis as { process?: Partial<NodeJS.Process> }).process;
const node = host?.getBuiltinModule?.bind(host);
const threads = node?.("node:worker_threads");

/** A worker, from outside. */
export interface Thread {
  post(message: unknown): void;
  /** Whether Node should keep running for its sake. */
  hold(held: boolean): void;
  end(): void;
}

/** Starts a worker for one of the modules. */
export function spawn(
  part: Part,
  receive: (message: unknown) => void,
  fail: (error: Error) => void,
): Thread {
  if (threads) {
    // The process's own options, such as --eval, may not suit a worker.
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", receive).on("error", fail);
    return {
      post: (message) => worker.postMessage(message),
      hold: (held) => (held ? worker.ref() : worker.unref()),
      end: () => void worker.terminate(),
    };
  }
  const worker = webWorker();
  worker.onmessage = (event) => receive(event.data);
  // A worker that runs sends its exceptions as replies, so this is one that never started.
  worker.onerror = (cause) => {
    cause.preventDefault();
    fail(new LoadError(`the ${nameOf(part)} could not be downloaded`, { cause }));
  };
  return {
    post: (message) => worker.postMessage(message),
    hold: () => undefined,
    end: () => worker.terminate(),
  };
}

let embeddedWorker: string | undefined;

function webWorker(): Worker {
  if (EMBEDDED) {
    embeddedWorker ??= URL.createObjectURL(
      new Blob([EMBEDDED.worker], { type: "text/javascript" }),
    );
    return new Worker(embeddedWorker, { type: "module" });
  }
  // Bundlers look for exactly this expression.
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}

/** The way to the page or main thread, from inside a worker. */
export function parentPort(): Pick<MessagePort, "postMessage" | "onmessage"> {
  return (threads?.parentPort ?? globalThis) as unknown as MessagePort;
}

/** The modules whose last download failed. The browser may have kept that answer. */
const failed = new Set<Part>();

/** Fetches and compiles a module, off the calling thread. */
export async function compile(part: Part, url: URL): Promise<WebAssembly.Module> {
  if (node)
    return WebAssembly.compile(new Uint8Array(await node("node:fs/promises").readFile(url)));
  let response;
  try {
    const cache = failed.delete(part) ? "reload" : "default";
    response = await fetch(EMBEDDED ? EMBEDDED[part] : url, { cache });
    return await WebAssembly.compileStreaming(response);
  } catch (cause) {
    failed.add(part);
    throw new LoadError(`the ${nameOf(part)} ${faultOf(response, cause)}`, { cause });
  }
}

function faultOf(response: Response | undefined, error: unknown): string {
  if (response?.ok && response.headers.get("Content-Type") !== "application/wasm") {
    return "could not be loaded, as the host did not send application/wasm";
  }
  return `could not be ${error instanceof WebAssembly.CompileError ? "started" : "downloaded"}`;
}

/** How many threads can run at once. */
export function cores(): number {
  return node?.("node:os").availableParallelism() ?? navigator.hardwareConcurrency;
}

/** Calls `load` on first use, and again only after a failure, as when the network comes back. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}
