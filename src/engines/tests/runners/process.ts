/** Runs one command without a shell, and without blocking. */
import { spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import type { BoundedText } from "./output.ts";
import { endTree, whenStopped } from "./process-tree.ts";
import { IS_WINDOWS } from "./programs.ts";
import type { Command } from "./runner.ts";

/** A longer line is passed on in pieces. */
const MAX_LINE_LENGTH = 256 * 1024;
/** A process that escaped the tree may hold the pipes open for ever. */
const DRAIN_MS = 500;
/** `npm_config_yes` stops npx from fetching what it lacks. */
const QUIET = { NO_COLOR: "1", npm_config_yes: "false", COREPACK_ENABLE_NETWORK: "0" };
/** Lodegraph's own secrets, and what would make a runner think that it is another's worker. */
const WITHHELD =
  /^(?:LODEGRAPH_\w*(?:KEY|TOKEN|TOKEN_FILE|BOLT_URL|QDRANT_URL)|MEMGRAPH_(?:HOST|USER|PASSWORD)|QDRANT_(?:HOST|API_KEY)|NODE_TEST_CONTEXT|FORCE_COLOR)$/;

export interface ProcessOptions {
  readonly folder: string;
  readonly env: Readonly<Record<string, string>> | undefined;
  readonly signal: AbortSignal;
  readonly stdout: BoundedText;
  readonly stderr: BoundedText;
  readonly onLine: (line: string) => string | undefined;
}

export interface Ending {
  /** Null if a signal ended it. */
  readonly exitCode: number | null;
  readonly wasStopped: boolean;
}

function follow(stream: Readable, kept: BoundedText, onLine: ProcessOptions["onLine"]): () => void {
  let open = "";
  const pass = (lines: readonly string[]): void => {
    const plain = lines.map((line) => stripVTControlCharacters(line).replace(/\r$/, ""));
    kept.add(plain.map((line) => onLine(line) ?? `${line}\n`).join(""));
  };
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = (open + chunk).split("\n");
    open = (lines.at(-1) as string).length > MAX_LINE_LENGTH ? "" : (lines.pop() as string);
    pass(lines);
  });
  return () => pass(open ? [open] : []);
}

/** Rejects if the program cannot start. */
export function runProcess([program, ...args]: Command, options: ProcessOptions): Promise<Ending> {
  return new Promise((resolve, reject) => {
    const inherited = Object.entries(process.env).filter(([name]) => !WITHHELD.test(name));
    const child = spawn(program, args, {
      cwd: options.folder,
      env: { ...Object.fromEntries(inherited), ...QUIET, ...options.env },
      stdio: ["ignore", "pipe", "pipe"],
      detached: !IS_WINDOWS,
      windowsHide: true,
    });
    child.on("error", reject);
    const { pid } = child;
    if (pid === undefined) return;

    let wasStopped = false;
    const stop = (): void => {
      wasStopped = true;
      endTree(pid, { hasExited: false });
    };
    const withdraw = whenStopped(stop);
    options.signal.addEventListener("abort", stop);
    const flushes = [
      follow(child.stdout, options.stdout, options.onLine),
      follow(child.stderr, options.stderr, options.onLine),
    ];
    let draining: NodeJS.Timeout | undefined;
    child.on("exit", () => {
      withdraw();
      options.signal.removeEventListener("abort", stop);
      endTree(pid, { hasExited: true });
      draining = setTimeout(() => {
        child.stdout.destroy();
        child.stderr.destroy();
      }, DRAIN_MS);
    });
    child.on("close", (exitCode) => {
      clearTimeout(draining);
      for (const flush of flushes) flush();
      resolve({ exitCode, wasStopped });
    });
  });
}
