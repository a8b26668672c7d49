/** Most rows of tools have no id. These are forms that every tool, and the graph, reads in place of one. */
import type { View } from "../../state/index.ts";

export interface Place {
  readonly file: string;
  readonly line?: number | undefined;
  readonly name?: string | undefined;
  readonly qualified_name?: string | undefined;
}

const PLAIN_NAME = /^#?[\p{L}\p{N}_$]+$/u;

/** With its name, a reference survives edits that move the line. The line tells namesakes apart. */
export function referenceTo({ file, line, name, qualified_name }: Place): string {
  const hasPlainName = name !== undefined && PLAIN_NAME.test(name) && !`/${file}`.endsWith(`/${name}`);
  const fullName = qualified_name?.split(".").every((part) => PLAIN_NAME.test(part)) ? qualified_name : name;
  const parts = [hasPlainName && fullName, line].filter(Boolean);
  return parts.length > 0 ? `${file}::${parts.join(":")}` : file;
}

export function lineIn(reference: string): number | undefined {
  return Number(/:(\d+)$/.exec(reference)?.[1]) || undefined;
}

/** `src/cart.ts::Cart#total()` gives `Cart.total`. */
export function nameIn(reference: string): string {
  const descriptor = /::(.*\D.*)$/.exec(reference)?.[1];
  if (!descriptor) return reference.replace("::", ":");
  return descriptor.replace(/:\d+$|\(\)$|#$/, "").replace(/(?<=[^.#])#/g, ".");
}

export function fileIn(reference: string): string | undefined {
  return /^(.+?)::/.exec(reference)?.[1];
}

export function detailsOf(subject: string | Place): View {
  return { node: typeof subject === "string" ? subject : referenceTo(subject), tab: "details" };
}

/** For a row that has only a qualified name. */
export function placeOf(qualifiedName: string, file: string, line: number | undefined): Place {
  if (qualifiedName === file) return { file, line };
  return { file, line, name: qualifiedName.split(".").at(-1), qualified_name: qualifiedName };
}

/** The graph's own groups have two slashes in their ids. A part of a folder stands for the folder. */
export function withoutPart(id: string): string {
  return id.replace(/(?<=.)(\/\/\*)?(\/\/more)?$/, "");
}

export function isGroup(id: string): boolean {
  return id.startsWith("//");
}
