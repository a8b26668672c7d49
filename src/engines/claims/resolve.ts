/** What an agent means by a target. Paths, tasks and features need no index. */
import { LodegraphError } from "../../model/errors.ts";
import type { Claim, ClaimTarget } from "../../model/memory.ts";
import { extensionOf, folderOf } from "../../model/paths.ts";
import type { GraphNode, GraphReader } from "../../store/reader.ts";
import type { Checkout } from "../../workspace/types.ts";
import { type Location, locate, nameParts } from "../locate.ts";
import { didYouMean } from "../spelling.ts";
import { isResource, isType } from "../structure.ts";
import { pathInProject, targetOf } from "./code-targets.ts";
import type { Place } from "./spelling.ts";

export interface Asked {
  readonly text: string;
  readonly place: Place;
  readonly claimType: Claim["claimType"];
  /** The task or feature whose id the text is. */
  readonly work: ClaimTarget | undefined;
  readonly root: string;
  readonly checkout: Checkout;
}

export type Resolved =
  { readonly target: ClaimTarget; readonly note?: string | undefined } | { readonly candidates: readonly GraphNode[] };

const WORK_PREFIX = /^(task|feature):(?!:|file:)(.+)$/s;

/** `task:ID` and `feature:ID` are for an id that code has too. */
export function workNamed(
  text: string,
  claimType: Claim["claimType"],
  known: Readonly<Record<"tasks" | "features", readonly { readonly id: string }[]>>,
): ClaimTarget | undefined {
  const kinds = claimType === "feature" ? (["feature", "task"] as const) : (["task", "feature"] as const);
  const kind = kinds.find((it) => known[`${it}s`].some(({ id }) => id === text));
  if (kind) return { kind, id: text };
  const [, spelled, id] = WORK_PREFIX.exec(text) ?? [];
  return id === undefined ? undefined : { kind: spelled as "task" | "feature", id };
}

/** Whether the answer is good without an index. */
export function needsNoIndex({ place, work }: Asked): boolean {
  return work !== undefined || (place.certainty === "exact" && place.inside === undefined);
}

function find(graph: GraphReader, { root }: Asked, text: string): Location {
  return locate(graph, text, { root, exactOnly: true });
}

function settled(graph: GraphReader, { checkout }: Asked, location: Location): Resolved | undefined {
  if (location.kind === "found") return { target: targetOf(graph, checkout, location.node) };
  return location.kind === "ambiguous" ? { candidates: location.candidates } : undefined;
}

function unindexedSymbol(path: string, names: readonly string[], owners?: readonly string[]): Resolved {
  const id = `${path}::${names.join(".")}`;
  return {
    target: { kind: "code", id, owners, byName: true },
    note: `The index has no ${id}, so it is known by its name, and any edit of its file counts as a change.`,
  };
}

/** The type that a method will belong to once it is written at this path. */
function ownersOfNew(graph: GraphReader, { checkout }: Asked, path: string, names: readonly string[]): string[] {
  const types = graph.nodesNamed(names.at(-2) ?? "").filter((node) => isType(node) && node.name === names.at(-2));
  const fileOf = (type: GraphNode): string => checkout.prefix + type.file;
  const inLanguage = types.filter((type) => extensionOf(type.file) === extensionOf(path));
  const nearest = [
    types.filter((type) => fileOf(type) === path),
    /\.(?:go|rs)$/.test(path) ? inLanguage.filter((type) => folderOf(fileOf(type)) === folderOf(path)) : [],
    path.endsWith(".rs") ? inLanguage : [],
  ].find((found) => found.length > 0);
  return (nearest ?? []).map((type) => checkout.prefix + type.id);
}

function atPlace(graph: GraphReader | undefined, asked: Asked): Resolved {
  const { path, inside } = asked.place;
  if (path === undefined) {
    const reason = `${asked.text} lies in no worktree of ${asked.checkout.top}.`;
    throw new LodegraphError("PATH_OUTSIDE_WORKSPACE", reason, "Give a path inside the repository.");
  }
  const own = pathInProject(asked.checkout, path);
  const file = own ? graph?.inventory.file(own) : undefined;
  if (graph && file) {
    const known = settled(graph, asked, find(graph, asked, inside ? `./${own}::${inside}` : `./${own}`));
    if (known) return known;
  }
  const whole: ClaimTarget = { kind: "code", id: path || "." };
  if (inside === undefined) return { target: whole };
  const names = nameParts(inside.replace(/(?:^|:)\d+(?::\d+)?$/, ""));
  if (names.length > 0) return unindexedSymbol(path, names, graph && ownersOfNew(graph, asked, path, names));
  return { target: whole, note: `The index has no symbol at ${asked.text}, so the whole file is meant.` };
}

/** `Cart.refund`, before it is written. */
function newMember(graph: GraphReader, asked: Asked): Resolved | undefined {
  const names = nameParts(asked.text);
  if (names.length < 2 || /\s/.test(asked.text)) return undefined;
  const owner = find(graph, asked, names.slice(0, -1).join("."));
  if (owner.kind === "ambiguous" && owner.candidates.some(isType)) return { candidates: owner.candidates };
  if (owner.kind !== "found" || !isType(owner.node)) return undefined;
  const { id, owners = [] } = targetOf(graph, asked.checkout, owner.node);
  const chain = [owner.node.qualifiedName, ...names.slice(-1)];
  return unindexedSymbol(asked.checkout.prefix + owner.node.file, chain, [...owners, id]);
}

/** Undefined if only an index could tell. */
function asCode(graph: GraphReader | undefined, asked: Asked): Resolved | undefined {
  const { place, text, work } = asked;
  if (place.certainty === "exact" && place.path !== undefined) return atPlace(graph, asked);
  if (graph) {
    const location = find(graph, asked, text.replaceAll("\\", "/"));
    // A task's id may well stand in a heading or a settings file.
    if (work && (location.kind !== "found" || isResource(location.node))) return undefined;
    const known = settled(graph, asked, location);
    if (known) return known;
  }
  if (work) return undefined;
  if (place.certainty !== "none") return atPlace(graph, asked);
  const member = graph && newMember(graph, asked);
  return member ?? (asked.claimType === "file" ? atPlace(graph, asked) : undefined);
}

/** Undefined if only an index could tell, and there is none. */
export function resolveTarget(graph: GraphReader | undefined, asked: Asked): Resolved | undefined {
  const { text, work, claimType, root } = asked;
  if (work && work.id !== text) return { target: work };
  const code = asCode(graph, asked);
  if (code && work) return { ...code, note: `${text} names code. For the ${work.kind}, claim ${work.kind}:${text}.` };
  if (code || work) return code ?? (work && { target: work });
  if (!graph) return undefined;
  const near = claimType === "function" ? locate(graph, text, { root }) : undefined;
  if (near?.kind === "found" || near?.kind === "ambiguous") {
    return { ...(settled(graph, asked, near) as Resolved), note: `Only another letter case matches ${text}.` };
  }
  const note = `No code, task or feature is named ${JSON.stringify(text)}, so only that name is meant.`;
  return { target: { kind: "name", id: text }, note: `${note} ${didYouMean(near?.suggestions ?? [])}`.trim() };
}
