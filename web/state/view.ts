/** What the page shows, mirrored in the URL's query, so that each view has an address and the back button works. */
import { computed, type ReadonlySignal, signal } from "@preact/signals";

/** To keep more in the URL, add a name here. */
const FIELDS = [
  "project",
  "node",
  "tab",
  "from",
  "to",
  "query",
  "label",
  "scope",
  "question",
  "grouping",
  "everything",
  "radius",
  "path",
  "budget",
  "pruning",
  "tests",
  "focus",
  "files",
  "decisions",
] as const;
type Field = (typeof FIELDS)[number];

export type View = { readonly [Name in Field]?: string | undefined } & { readonly expanded?: readonly string[] };

const address = signal(location.search);
const parameters = computed(() => new URLSearchParams(address.value));
addEventListener("popstate", () => {
  address.value = location.search;
});

/** Undefined when absent or empty. */
export function field(name: Field): ReadonlySignal<string | undefined> {
  return computed(() => parameters.value.get(name) || undefined);
}

export const project = field("project");
/** The id of the selected node. */
export const selected = field("node");
export const tab = field("tab");
export const pathFrom = field("from");
export const pathTo = field("to");
/** The text in the search box. */
export const query = field("query");

// By way of a string, so that the array keeps its identity while other fields change.
const expandedText = computed(() => JSON.stringify(parameters.value.getAll("expanded")));
/** The ids of the graph's open groups. */
export const expanded = computed<readonly string[]>(() => JSON.parse(expandedText.value));

/** Another project keeps only the tab, since all else names things in the old one. */
function searchFor(change: View): string {
  const next = new URLSearchParams(address.value);
  if ("project" in change && next.has("project") && change.project !== next.get("project")) {
    for (const name of [...next.keys()]) if (name !== "tab") next.delete(name);
  }
  for (const [name, value] of Object.entries(change)) {
    next.delete(name);
    for (const item of [value].flat()) if (item) next.append(name, item);
  }
  return next.size > 0 ? `?${next}` : "";
}

export function hrefFor(change: View): string {
  return location.pathname + searchFor(change);
}

/** `replace` is for changes that the back button should not stop at, such as typing. */
export function navigate(change: View, { replace = false } = {}): void {
  const search = searchFor(change);
  if (search === address.peek()) return;
  history[replace ? "replaceState" : "pushState"](null, "", location.pathname + search);
  address.value = search;
}

export function select(node: string | undefined): void {
  navigate({ node });
}
