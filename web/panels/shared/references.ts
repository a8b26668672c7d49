/** Most rows of tools have no id. These are forms that every tool, and the graph, reads in place of one. */
import { fileNameOf } from "../../../src/model/paths.ts";
import type { View } from "../../state/index.ts";

export interface Place {
  readonly file: string;
  readonly line?: number | undefined;
  readonly name?: string | undefined;
  readonly qualified_name?: string | undefined;
}

const PLAIN_NAME = /^#?[\p{L}\p{N}_$]+$/u;

/** With its name, a reference survives edits that move the line. The line tells namesakes apart. */
export function referenceTo({ file, line, name = file, qualified_name = name }: Place): string {
  if (qualified_name !== file && qualified_name !== fileNameOf(file)) {
    return `${file}::${qualified_name}${line ? `:${line}` : ""}`;
  }
  // A file's own line is 1, which would mean the symbol that starts there.
  return line && line > 1 ? `${file}::${line}` : file;
}

/** A reference that also marks a line, if the id gives the node's name away. */
export function atLine(id: string, line: number): string {
  const [file, name] = [fileIn(id), nameIn(id)];
  return file && name.split(".").every((part) => PLAIN_NAME.test(part)) ? `${file}::${name}:${line}` : id;
}

export function lineIn(reference: string): number | undefined {
  return Number(/:(\d+)$/.exec(reference)?.[1]) || undefined;
}

/** `src/cart.ts::Cart#total()` gives `Cart.total`. */
export function nameIn(reference: string): string {
  const descriptor = /::(.*\D.*)$/.exec(reference)?.[1];
  if (!descriptor) return reference.replace("::", ":");
  return descriptor.replace(/:\d+$|\(\)|#$/g, "").replace(/(?<=[^.#])#/g, ".");
}

export function fileIn(reference: string): string | undefined {
  return /^(.+?)::/.exec(reference)?.[1];
}

export function detailsOf(subject: string | Place): View {
  return { node: typeof subject === "string" ? subject : referenceTo(subject), tab: "details" };
}

/** The graph's own groups have two slashes in their ids. A part of a folder stands for the folder. */
export function withoutPart(id: string): string {
  return id.replace(/(?<=.)(\/\/\*)?(\/\/more)?$/, "");
}

export function isGroup(id: string): boolean {
  return id.startsWith("//");
}
