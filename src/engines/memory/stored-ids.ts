/** Memory spells paths and ids from the top of the checkout, and a project from its own root. */
import type { Checkout } from "../../workspace/types.ts";

export function storedId({ prefix }: Checkout, id: string): string {
  return id === "." && prefix ? prefix.slice(0, -1) : prefix + id;
}

/** Undefined for what lies outside the project. */
export function projectId({ prefix }: Checkout, stored: string): string | undefined {
  if (`${stored}/` === prefix) return ".";
  return stored.startsWith(prefix) ? stored.slice(prefix.length) : undefined;
}

export function fileOfId(id: string): string {
  return id.split("::", 1)[0] as string;
}
