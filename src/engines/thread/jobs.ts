/** The questions about a whole graph, which can take seconds. Their inputs and results are plain data. */
import type { Scope } from "../../indexer/discovery/discovery.ts";
import type { GraphReader } from "../../store/reader.ts";

export interface Place {
  readonly root: string;
  readonly scope: Scope;
}

/** Each loads its code, and gives the function that runs on one snapshot. */
export const JOBS = {
  catalog: async () => (await import("../across/catalog.ts")).catalogOf,
  communities: async () => (await import("../graph/clustering.ts")).clusteringOf,
  overview: async () => (await import("../architecture/overview-survey.ts")).surveyOf,
  unused: async () => (await import("../unused/find.ts")).findUnused,
} satisfies Record<string, () => Promise<(graph: GraphReader, input: never, place: Place) => object>>;

export type JobName = keyof typeof JOBS;
type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type InputOf<Name extends JobName> = Parameters<Job<Name>>[1];
export type ResultOf<Name extends JobName> = ReturnType<Job<Name>>;

export interface JobOrder extends Place {
  readonly home: string;
  readonly name: JobName;
  readonly input: unknown;
}
