/** A call may read a published project many times. Its first read pins the version, until the call ends. */
import { AsyncLocalStorage } from "node:async_hooks";

export interface Pin {
  /** Why the version may not be the latest. */
  readonly caveat: string | undefined;
  release(): void;
}

interface Call {
  readonly pins: Map<object, Promise<Pin>>;
  readonly warn: (warning: string) => void;
  /** Work that a call has started may outlive it. */
  isOver: boolean;
}

const calls = new AsyncLocalStorage<Call>();

export async function onOneVersion<T>(job: () => Promise<T>, warn: Call["warn"] = () => {}): Promise<T> {
  if (calls.getStore()?.isOver === false) return job();
  const call: Call = { pins: new Map(), warn, isOver: false };
  try {
    return await calls.run(call, job);
  } finally {
    call.isOver = true;
    for (const pin of call.pins.values()) pin.then(({ release }) => release()).catch(() => {});
  }
}

/** Adds a warning to the answer of the call that is running. */
export function noteInCall(warning: string): void {
  calls.getStore()?.warn(warning);
}

/** Runs `job` under the call's pin of a project, which `take` makes if there is none yet. */
export function withPin<T>(project: object, take: () => Promise<Pin>, job: (pin: Pin) => Promise<T>): Promise<T> {
  const call = calls.getStore();
  if (!call || call.isOver) return onOneVersion(() => withPin(project, take, job));
  const pin = call.pins.get(project) ?? take();
  call.pins.set(project, pin);
  // The pin is released with the call, so a read that has outlived it takes another.
  return pin.then((held) => (call.isOver ? withPin(project, take, job) : job(held)));
}
