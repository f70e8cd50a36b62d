/** Workers that each run one call at a time. Aborting a call ends its worker. */

import { compile, cores, once, spawn, type Thread } from "./platform.js";
import type { Methods, Reply, Request } from "./worker.js";

/** WebAssembly never gives memory back, so a worker that has grown past this is not kept. */
const KEPT_BYTES = 128 << 20;

/** Fetches and compiles the solver, once. */
export const loadSolver = once(() => compile("solver", new URL("./solver.wasm", import.meta.url)));
const loadFiles = once(() => compile("files", new URL("./files.wasm", import.meta.url)));
const loadPictures = once(() => compile("pictures", new URL("./pictures.wasm", import.meta.url)));
const loadVision = once(() => compile("vision", new URL("./vision.wasm", import.meta.url)));

/** The system refused a worker more memory. */
export class OutOfMemory extends Error {
  constructor() {
    super("the memory limit was reached");
  }
}

type Method = keyof Methods;
type Input<M extends Method> = Parameters<Methods[M]>[0];
type Output<M extends Method> = Awaited<ReturnType<Methods[M]>>;
type Report<M extends Method> = Parameters<Methods[M]> extends [unknown, infer R] ? R : never;

interface Call {
  request: Pick<Request, "method" | "input">;
  report: ((progress: never) => void) | undefined;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

interface Slot {
  thread: Thread;
  call?: Call;
}

class Pool {
  readonly #slots = new Set<Slot>();
  #waiting: Call[] = [];

  constructor(
    private readonly name: Request["name"],
    private readonly load: () => Promise<WebAssembly.Module>,
    private readonly size: number,
  ) {}

  /** Runs one of the worker's methods, as soon as a worker is free. */
  async call<M extends Method>(
    method: M,
    input: Input<M>,
    signal?: AbortSignal,
    report?: Report<M>,
  ): Promise<Output<M>> {
    signal?.throwIfAborted();
    const finished = new AbortController();
    return new Promise<Output<M>>((resolve, reject) => {
      const request = { method, input };
      const call: Call = { request, report: report as Call["report"], resolve, reject };
      const abort = () => this.#fail(call, signal?.reason);
      signal?.addEventListener("abort", abort, { signal: finished.signal });
      this.#waiting.push(call);
      this.load().then(
        (module) => this.#assign(module),
        (error: unknown) => this.#fail(call, error),
      );
    }).finally(() => finished.abort());
  }

  /** Gives waiting calls to idle or new workers. */
  #assign(module: WebAssembly.Module): void {
    for (let call; (call = this.#waiting[0]); this.#waiting.shift()) {
      const idle = [...this.#slots].find((slot) => !slot.call);
      if (!idle && this.#slots.size >= this.size) return;
      try {
        const slot = idle ?? this.#start();
        slot.thread.post({ ...call.request, name: this.name, module });
        slot.call = call;
        slot.thread.hold(true);
      } catch (error) {
        call.reject(error);
      }
    }
  }

  #start(): Slot {
    const slot: Slot = {
      thread: spawn(
        this.name,
        (reply) => this.#receive(slot, reply as Reply),
        (error) => this.#receive(slot, { error, outOfMemory: false }),
      ),
    };
    slot.thread.hold(false);
    this.#slots.add(slot);
    return slot;
  }

  #receive(slot: Slot, reply: Reply): void {
    const call = slot.call;
    if ("progress" in reply) {
      try {
        call?.report?.(reply.progress as never);
      } catch (error) {
        if (call) this.#fail(call, error);
      }
    } else if ("error" in reply) {
      call?.reject(reply.outOfMemory ? new OutOfMemory() : reply.error);
      // After a panic or a trap, the module's state cannot be trusted.
      this.#release(slot, false);
    } else {
      call?.resolve(reply.value);
      this.#release(slot, reply.memory <= KEPT_BYTES);
    }
  }

  #fail(call: Call, reason: unknown): void {
    call.reject(reason);
    this.#waiting = this.#waiting.filter((other) => other !== call);
    for (const slot of this.#slots) if (slot.call === call) this.#release(slot, false);
  }

  #release(slot: Slot, keep: boolean): void {
    slot.call = undefined;
    slot.thread.hold(false);
    if (!keep) {
      slot.thread.end();
      this.#slots.delete(slot);
    }
    void this.load().then((module) => this.#assign(module));
  }
}

/** One core is left for the page, and each search may take 1 GiB. */
const WORKERS = Math.min(Math.max(cores() - 1, 2), 4);

/** For calls that may run long. */
export const searches = new Pool("solver", loadSolver, WORKERS);

/** For calls that must not wait behind a search. */
export const errands = new Pool("solver", loadSolver, 1);

/** For the calls that read or write files, or replay moves. */
export const files = new Pool("files", loadFiles, WORKERS);

/** For the calls that draw. */
export const drawings = new Pool("pictures", loadPictures, 1);

/** For the calls that read screenshots. */
export const readings = new Pool("vision", loadVision, 1);
