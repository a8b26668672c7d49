/** Data goes to standard output; everything else to standard error. */
import { writeSync } from "node:fs";
import { codeOf } from "../model/errors.ts";

const CHUNK_CHARACTERS = 1 << 16;
const pause = new Int32Array(new SharedArrayBuffer(4));

/** Blocks while the reader is behind, so a long output never piles up in memory. False once the reader has left. */
function writeAll(text: string): boolean {
  if (process.stdout.isTTY) {
    // The stream, unlike the descriptor, knows a Windows console's encoding.
    process.stdout.write(text);
    return true;
  }
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(1, bytes, written);
    } catch (error) {
      if (codeOf(error) === "EPIPE" || codeOf(error) === "EOF") return false;
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(pause, 0, 0, 1);
    }
  }
  return true;
}

/** Names and source come from the repository, and must not reach a terminal as escape sequences. */
function printable(line: string): string {
  return line.replace(/[^\P{Cc}\t\n]/gu, "\uFFFD");
}

export function printLines(lines: readonly string[]): void {
  writeAll(lines.map((line) => `${printable(line)}\n`).join(""));
}

export function printJsonLines(values: Iterable<unknown>): void {
  let chunk = "";
  for (const value of values) {
    chunk += `${JSON.stringify(value)}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    if (!writeAll(chunk)) return;
    chunk = "";
  }
  writeAll(chunk);
}

/** Indented for a person, on one line for a program. */
export function printJson(value: unknown): void {
  writeAll(`${JSON.stringify(value, undefined, process.stdout.isTTY ? 2 : undefined)}\n`);
}

export function printNote(note: string): void {
  process.stderr.write(`${printable(note)}\n`);
}

export function printFailure(reason: string, hint: string): void {
  printNote(`error: ${reason}\nhint: ${hint}`);
  process.exitCode = 1;
}
