import { callTool } from "../../src/tools/call.ts";
import { Session } from "../../src/tools/session.ts";
import { createProject } from "../support/project.ts";

/** A small project with an interface, a base class, a callback, an unknown receiver and a same-named decoy. */
export const SHOP = {
  "src/store.ts": `export interface Store {
  save(key: string): void;
}

/** Writes baskets to the hard drive. */
export class DiskStore implements Store {
  save(key: string): void {
    log(key);
  }
}

export class MemoryStore implements Store {
  save(_key: string): void {}
}

export function log(
  message: string,
): void {
  console.log(message);
}

function neverUsed(): void {}
`,
  "src/cart.ts": `import { log, type Store } from "./store";

export class Cart {
  private store: Store;
  constructor(store: Store) {
    this.store = store;
    log("new cart");
  }
  total(): number {
    return 0;
  }
  checkOut(): void {
    this.total();
    this.store.save("cart");
    this.total();
  }
}

export class Draft {
  save(_name: string): void {}
}
`,
  "src/main.ts": `import { Cart } from "./cart";
import { DiskStore, log } from "./store";

export function backUp(disk: DiskStore): void {
  // A direct call.
  disk.save("backup");
}

export function flush(target: any): void {
  target.save("late");
}

export function main(): void {
  const cart = new Cart(new DiskStore());
  cart.checkOut();
  ["done"].forEach(log);
}
`,
  "tools/report.py": `def total(rows):
    return len(rows)


def send(sink):
    sink.save()
`,
};

/** Calls tools in this process, and gives their envelopes as a client would parse them. */
export function toolsOn(files, project = createProject(files)) {
  const session = new Session({
    workspaces: project.workspaces(),
    start: { root: project.root },
    rebuildWaitMs: undefined,
  });
  const call = async (name, input = {}) => JSON.parse(JSON.stringify(await callTool(name, input, { session })));
  return { project, call };
}
