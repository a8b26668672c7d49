/** Parses texts for their layout, in parser processes that end with the job, so that a server keeps no grammar. */
import { ParserPool } from "../indexer/parsing/parser-pool.ts";
import type { Layout } from "../model/layout.ts";
import type { Settings } from "./settings.ts";

export interface LayoutText {
  readonly path: string;
  readonly language: string;
  readonly text: string;
}

/** By path. A file is missing if its language has no grammar, or if its parser failed. */
export type LayoutsOf = (files: readonly LayoutText[]) => Promise<ReadonlyMap<string, Layout>>;

export async function withLayouts<T>(settings: Settings, job: (layoutsOf: LayoutsOf) => Promise<T>): Promise<T> {
  const pool = new ParserPool({ timeoutMs: settings.parseTimeoutMs });
  try {
    return await job(async (files) => {
      const layouts = new Map<string, Layout>();
      const jobs = files.map(({ path, language, text }) => ({ path, language, size: text.length, layoutText: text }));
      await pool.parse({ root: "", maxFileBytes: settings.maxFileBytes, jobs }, ({ path }, result) => {
        if (result.kind === "parsed" && result.layout) layouts.set(path, result.layout);
      });
      return layouts;
    });
  } finally {
    await pool.close();
  }
}
