/** Whether two targets share code. It needs no index, so that it can be asked inside a write, about any branch. */
import type { ClaimTarget } from "../../model/memory.ts";
import { isWithin } from "../../model/paths.ts";
import { nameParts } from "../locate.ts";

/** The path of a code id, where `""` is the top of the checkout, and the descriptor if it is a symbol's. */
export function splitId(id: string): { path: string; symbol: string | undefined } {
  const at = id.indexOf("::");
  if (at < 0) return { path: id === "." ? "" : id, symbol: undefined };
  return { path: id.slice(0, at), symbol: id.slice(at + 2) };
}

/** Compares symbols by their names alone, so overloads count as one. */
export function holdsByName(outerId: string, innerId: string): boolean {
  const [outer, inner] = [splitId(outerId), splitId(innerId)];
  if (outer.path !== inner.path || outer.symbol === undefined || inner.symbol === undefined) return false;
  const names = nameParts(inner.symbol);
  return nameParts(outer.symbol).every((name, at) => name === names[at]);
}

/** A method that is not written yet may land in any file of its type. */
function isSameMember(a: ClaimTarget, b: ClaimTarget): boolean {
  const namesOf = ({ id }: ClaimTarget): string => nameParts(splitId(id).symbol ?? "").join(".");
  return Boolean(a.owners?.some((id) => b.owners?.includes(id))) && namesOf(a) === namesOf(b);
}

function holds(outer: ClaimTarget, inner: ClaimTarget): boolean {
  const { path, symbol } = splitId(outer.id);
  if (symbol === undefined) return [inner.id, ...(inner.parts ?? [])].some((id) => isWithin(splitId(id).path, path));
  const ids = [inner.id, ...(inner.owners ?? [])];
  if (ids.includes(outer.id) || outer.parts?.includes(inner.id)) return true;
  if (!outer.byName && !inner.byName) return false;
  return ids.some((id) => holdsByName(outer.id, id)) || isSameMember(outer, inner);
}

/** A name that meant nothing when it was claimed may since have become a path, a task or a feature. */
export function overlaps(a: ClaimTarget, b: ClaimTarget): boolean {
  const kinds = [a.kind, b.kind];
  if (a.kind !== b.kind && !kinds.includes("name")) return false;
  if (a.id === b.id) return true;
  const mayHoldCode = kinds.includes("code") && a.id !== "." && b.id !== ".";
  return (mayHoldCode || kinds.every((kind) => kind === "code")) && (holds(a, b) || holds(b, a));
}

export function isSame(a: ClaimTarget, b: ClaimTarget): boolean {
  if (a.id === b.id) return overlaps(a, b);
  if (!a.byName && !b.byName) return false;
  return (holdsByName(a.id, b.id) && holdsByName(b.id, a.id)) || isSameMember(a, b);
}
