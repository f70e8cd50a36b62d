/** All that differs between browsers and Node. */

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

/** Starts a worker. */
export function spawn(receive: (message: unknown) => void, fail: (error: Error) => void): Thread {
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
  // Bundlers look for exactly this expression.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => fail(new Error(event.message || "the worker cannot be loaded"));
  return {
    post: (message) => worker.postMessage(message),
    hold: () => undefined,
    end: () => worker.terminate(),
  };
}

/** The way to the page or main thread, from inside a worker. */
export function parentPort(): Pick<MessagePort, "postMessage" | "onmessage"> {
  return (threads?.parentPort ?? globalThis) as unknown as MessagePort;
}

/** Fetches and compiles a module, off the calling thread. */
export async function compile(url: URL): Promise<WebAssembly.Module> {
  if (node)
    return WebAssembly.compile(new Uint8Array(await node("node:fs/promises").readFile(url)));
  return WebAssembly.compileStreaming(fetch(url));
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
