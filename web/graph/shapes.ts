/** What each kind of node is called, and its outline, for the canvas and the legend alike. */
import type { MapNode } from "../../src/engines/map/types.ts";
import { LABEL_STYLES } from "../components/index.ts";

/** SVG paths around the origin, with a radius of about 1. */
export const SHAPES = {
  group: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0Z",
  file: "M-.55-.88h1.1q.33 0 .33.33v1.1q0 .33-.33.33h-1.1q-.33 0-.33-.33v-1.1q0-.33.33-.33Z",
  function: "M0-1.12 1.12 0 0 1.12-1.12 0Z",
  other: "M0-1.15 1.1.8H-1.1Z",
} as const;
export type Shape = keyof typeof SHAPES;

export function shapeOf({ kind, label }: MapNode): Shape {
  if (kind !== "symbol") return kind === "file" ? "file" : "group";
  return label === "CodeFunction" || label === "CodeMethod" ? "function" : "other";
}

const KIND_NAMES = { folder: "Package", community: "Community", files: "Files", file: "File", more: "Not shown" };

export function kindOf({ kind, label }: MapNode): string {
  return kind === "symbol" ? LABEL_STYLES[label ?? "CodeResource"].name : KIND_NAMES[kind];
}
