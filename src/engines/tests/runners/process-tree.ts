/** Ends a process with all that it started. Synchronous, since it must also work while this process exits. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { namesIn } from "./files.ts";
import { IS_WINDOWS } from "./programs.ts";

type Row = readonly [pid: number, parent: number, group: number];

function processTable(): Row[] {
  if (process.platform !== "linux") {
    const { stdout } = spawnSync("/bin/ps", ["-A", "-o", "pid=,ppid=,pgid="], { encoding: "utf8" });
    return [...(stdout ?? "").matchAll(/(\d+) +(\d+) +(\d+)/g)].map(([, pid, parent, group]) => [
      Number(pid),
      Number(parent),
      Number(group),
    ]);
  }
  return namesIn("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid): Row[] => {
      try {
        const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
        const [, parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
        return [[Number(pid), Number(parent), Number(group)]];
      } catch {
        return []; // It ended meanwhile.
      }
    });
}

function kill(target: number): void {
  try {
    process.kill(target, "SIGKILL");
  } catch {
    // It ended meanwhile.
  }
}

/** `leader` was started in a process group of its own. Descendants that left the group are found by their parents. */
export function endTree(leader: number, { hasExited }: { hasExited: boolean }): void {
  if (IS_WINDOWS) {
    // Windows hands out an ended process's id again at once.
    if (hasExited) return;
    const taskkill = path.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    spawnSync(taskkill, ["/pid", String(leader), "/t", "/f"], { windowsHide: true });
    return;
  }
  const table = processTable();
  const tree = new Set(table.filter(([, , group]) => group === leader).map(([pid]) => pid));
  for (const member of tree)
    for (const [pid, parent, group] of table) if (parent === member || group === member) tree.add(pid);
  kill(-leader);
  for (const pid of tree) kill(pid);
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const running = new Set<() => void>();

function endAll(): void {
  for (const end of running) end();
}

function onSignal(signal: NodeJS.Signals): void {
  endAll();
  // Listening took away the signal's own effect.
  if (process.listenerCount(signal) > 1) return;
  process.off(signal, onSignal);
  process.kill(process.pid, signal);
}

/** A group of its own hears no Ctrl-C, so `end` is called if this process is stopped. Returns how to withdraw that. */
export function whenStopped(end: () => void): () => void {
  if (running.size === 0) {
    process.on("exit", endAll);
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  }
  running.add(end);
  return () => {
    running.delete(end);
    if (running.size > 0) return;
    process.off("exit", endAll);
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
}
