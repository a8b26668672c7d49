export { type Highlight, highlight } from "./highlight.ts";
export { indexRevision, revision } from "./revision.ts";
export { theme } from "./theme.ts";
export * from "./view.ts";
