import { setTimeout as delay } from "node:timers/promises";
import { LodegraphError } from "../model/errors.ts";
import { startSession } from "./open.ts";
import { printNote } from "./output.ts";

/** An index is whole or absent whenever its writer ends, so a slow close need not be waited for. */
export const CLOSE_WAIT_MS = 1000;

export async function mcp(folder: string | undefined, options: { tools: "all" | "core" }): Promise<void> {
  const session = startSession(folder, { serving: true });
  try {
    // Indexing starts here, and runs while the SDK loads.
    printNote(`lodegraph: serving ${session.active.project.root}`);
  } catch (error) {
    if (!(error instanceof LodegraphError)) throw error;
    // A client shows a dead server without its reason. This one stays, and its tools give the reason.
    printNote(`lodegraph: ${error.message} ${error.hint}`);
  }
  const { serveOverStdio } = await import("../mcp/stdio.ts");
  await serveOverStdio(session, options.tools, (error) => printNote(`lodegraph: ${error.message}`));
  await Promise.race([session.workspaces.close(), delay(CLOSE_WAIT_MS)]);
  process.exit();
}
