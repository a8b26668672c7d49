/** The entry point of the thread that watches and indexes one project for a server. */
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { LiveIndex } from "./live-index.ts";
import type { ThreadData, ThreadMessage, ThreadRequest } from "./thread-protocol.ts";
import { asIndexFailure } from "./updater.ts";

const port = parentPort as MessagePort;
const { setup, closing } = workerData as ThreadData;

function send(message: ThreadMessage): void {
  port.postMessage(message);
}

const index = new LiveIndex(setup, {
  onState: (state) => send({ kind: "state", state }),
  onNotice: (message) => send({ kind: "notice", message }),
  isClosing: () => Atomics.load(closing, 0) === 1,
});

port.on("message", async (request: ThreadRequest) => {
  if (request.kind === "close") {
    await index.close();
    port.close();
    return;
  }
  const { id } = request;
  try {
    const report = await (request.kind === "update" ? index.update(request) : index.barrier(request.damaged));
    send({ kind: "done", id, report: report ?? undefined });
  } catch (error) {
    const { code, message: reason, hint } = asIndexFailure(error);
    send({ kind: "failed", id, code, reason, hint });
  }
});
index.updateInBackground();
