/** What a test runner must declare. Paths are absolute in this folder, unless a comment says otherwise. */
import type { Report } from "./report.ts";

/** A program and its arguments. Never a shell's text. */
export type Command = readonly [program: string, ...args: string[]];

export interface Place {
  /** The workspace. */
  readonly root: string;
  /** Where the runner starts. */
  readonly folder: string;
}

export interface Job extends Place {
  readonly files: readonly string[];
  readonly parallel: boolean;
  /** In a temporary folder, for a runner that writes its results. */
  readonly reportFile: string;
}

/** Made before the run starts. */
export interface Reader {
  /** Sees every line, those past the output limit too. May give other text to keep in its place. */
  line?(text: string): string | undefined;
  /** Undefined if the runner left no results. */
  report(): Report | undefined;
}

export interface Runner {
  readonly name: string;
  /** Recognises the runner in the words of a configured command. */
  readonly calledBy: RegExp;
  /** The folder to start in, if the file is this runner's. */
  claim(file: string, root: string): string | undefined;
  /** Files that differ in this cannot share a run. */
  batchOf?(file: string, folder: string): string;
  /** The installed copy, or what is missing. A configured command takes its place. */
  start(place: Place): Command | string;
  /** Asks for a report, and names the tests. */
  args(job: Job): string[];
  /** The line by which an interpreter says that the runner is not installed. */
  readonly absence?: RegExp;
  readonly env?: Readonly<Record<string, string>>;
  reader(job: Job): Reader;
}
