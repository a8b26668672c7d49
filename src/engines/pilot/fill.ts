/** Fills a budget of real tokens with pruned files, best file first. */

import { holdsSettings } from "../../languages/settings/secrets.ts";
import type { Layout } from "../../model/layout.ts";
import type { LayoutsOf } from "../../workspace/layouts.ts";
import type { PruningMode } from "../../workspace/pilot-defaults.ts";
import { countTokens } from "../tokens.ts";
import type { Keeping, PrunableFile } from "./prepare.ts";
import { type Depth, prunerOf, type Rendition } from "./prune.ts";

/** Files are parsed this many at a time, and no more once the budget is full. */
const BATCH_FILES = 24;
/** Less room than this holds nothing worth reading. */
const LEAST_ROOM = 24;
/** Past this many files in a row that do not fit, only trivial ones would. */
const MAX_MISSES = 12;
/** Where the pilot chooses, a file first gets the richest form within this share of the budget. */
const FILE_SHARES = { best: 0.6, other: 0.3 };
/** Text longer than this for each token of room is not worth counting. */
const MAX_CHARACTERS_PER_TOKEN = 20;

export interface PilotChunk {
  readonly file: string;
  readonly language: string;
  readonly kind: Rendition["kind"];
  /** Of `content`. */
  readonly tokens: number;
  readonly symbols: readonly string[];
  /** Sorted by path. */
  readonly dependencies: readonly string[];
  readonly moreDependencies: number | undefined;
  readonly removed: readonly string[] | undefined;
  readonly content: string;
}

export interface Filled {
  readonly chunks: readonly PilotChunk[];
  readonly prompt: string;
  readonly totalTokens: number;
  /** The files of which pruning left nothing. */
  readonly empty: readonly string[];
  /** Among the chunks, those that had no syntax tree, so that comments stay in whole code. */
  readonly unparsed: readonly string[];
}

export interface FillOptions {
  readonly budget: number;
  readonly mode: PruningMode;
  readonly keeping: Keeping;
  readonly maxDependencies: number;
  readonly layoutsOf: LayoutsOf;
}

interface Entry {
  readonly file: PrunableFile;
  readonly isParsed: boolean;
  readonly prune: (depth: Depth) => Rendition;
  readonly rendition: Rendition;
  readonly block: string;
  readonly cost: number;
}

function blockOf({ path, language }: PrunableFile, { kind, content, removed }: Rendition): string {
  const longestRun = (content.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  const without = removed.length > 0 ? `, without ${removed.join(", ")}` : "";
  return `## ${path} (${kind}${without})\n${fence}${language}\n${content}\n${fence}\n\n`;
}

function formOf(base: Pick<Entry, "file" | "isParsed" | "prune">, rendition: Rendition, room: number): Entry {
  const block = blockOf(base.file, rendition);
  const cost = block.length > room * MAX_CHARACTERS_PER_TOKEN ? Number.POSITIVE_INFINITY : countTokens(block);
  return { ...base, rendition, block, cost };
}

/** Richest first. */
function renditionsOf(
  { file, prune }: Pick<Entry, "file" | "prune">,
  layout: Layout | undefined,
  { mode, keeping }: FillOptions,
): Rendition[] {
  if (mode !== "semantic") return [prune(mode)];
  const [best, second] = holdsSettings(file.language) ? [] : file.focus;
  const pruners = best === undefined ? [] : [prune];
  if (best !== undefined && second !== undefined)
    pruners.push(prunerOf({ ...file, focus: new Set([best]) }, layout, keeping));
  return [...pruners.flatMap((focused) => [focused("focus"), focused("focus-only")]), prune("signatures")];
}

export async function fill(files: readonly PrunableFile[], options: FillOptions): Promise<Filled> {
  const { budget, mode, keeping } = options;
  const entries: Entry[] = [];
  const empty: string[] = [];
  let room = budget;
  let misses = 0;
  let layouts: ReadonlyMap<string, Layout> = new Map();
  for (const [position, file] of files.entries()) {
    if (room < LEAST_ROOM || misses >= MAX_MISSES) break;
    if (position % BATCH_FILES === 0) layouts = await options.layoutsOf(files.slice(position, position + BATCH_FILES));
    const layout = layouts.get(file.path);
    const base = { file, isParsed: layout !== undefined, prune: prunerOf(file, layout, keeping) };
    const forms = renditionsOf(base, layout, options).map((rendition) => formOf(base, rendition, room));
    const share = budget * FILE_SHARES[position === 0 ? "best" : "other"];
    const fitting = forms.filter(({ rendition, cost }) => rendition.content !== "" && cost <= room);
    const entry = fitting.find(({ cost }) => cost <= share) ?? fitting.toSorted((a, b) => a.cost - b.cost)[0];
    if (entry) {
      entries.push(entry);
      room -= entry.cost;
      misses = 0;
    } else if (forms.every(({ rendition }) => rendition.content === "")) empty.push(file.path);
    else misses++;
  }

  // What is left buys whole files, best first.
  for (const [position, entry] of mode === "semantic" ? entries.entries() : []) {
    if (room < LEAST_ROOM) break;
    // Their signatures hide secrets, which only a caller who asks for whole files should get.
    if (holdsSettings(entry.file.language)) continue;
    const whole = formOf(entry, entry.prune("full"), room + entry.cost);
    if (whole.cost > room + entry.cost) continue;
    entries[position] = whole;
    room -= whole.cost - entry.cost;
  }
  return { ...assemble(entries, options), empty };
}

/** Tokens can merge where two blocks meet, so the whole is counted again. */
function assemble(entries: readonly Entry[], options: FillOptions): Omit<Filled, "empty"> {
  const { budget, maxDependencies } = options;
  const prompt = entries.map(({ block }) => block).join("");
  const totalTokens = countTokens(prompt);
  if (totalTokens > budget) return assemble(entries.slice(0, -1), options);
  return {
    prompt,
    totalTokens,
    unparsed: entries.flatMap(({ file, isParsed, rendition }) =>
      !isParsed && rendition.kind !== "signature" && rendition.kind !== "imports" ? file.path : [],
    ),
    chunks: entries.map(({ file, rendition: { kind, symbols, removed, content } }) => ({
      file: file.path,
      language: file.language,
      kind,
      tokens: countTokens(content),
      symbols,
      dependencies: file.dependencies.slice(0, maxDependencies).sort(),
      moreDependencies: Math.max(0, file.dependencies.length - maxDependencies) || undefined,
      removed: removed.length > 0 ? removed : undefined,
      content,
    })),
  };
}
