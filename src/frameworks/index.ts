/** The framework table, and the steps that join what frameworks find. */
import type { Framework } from "../linker/framework.ts";
import type { DerivedRows, FileFragments } from "../model/fragments.ts";
import { Derivation } from "./derived.ts";
import { express } from "./express.ts";
import { fetchApi } from "./fetch.ts";
import { joinHttp } from "./http/join.ts";

export const FRAMEWORKS: readonly Framework[] = [express, fetchApi];

const JOINS: readonly ((derivation: Derivation) => void)[] = [joinHttp];

/** A pure function of the fragments of all files, sorted by path. Gives each file's derived rows by its id. */
export function joinFragments(files: readonly FileFragments[]): ReadonlyMap<number, DerivedRows> {
  const derivation = new Derivation(files);
  for (const join of JOINS) join(derivation);
  return derivation.rows;
}
