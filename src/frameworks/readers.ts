/** Small parts that the readers of bridges and of settings share. */
import type { Operand, Origin } from "../linker/framework.ts";

export const ANY_FILE = /./;

/** All the names along an origin, without the calls between them. */
export function namesAlong(origin: Origin | undefined): string[] {
  return origin ? [...namesAlong(origin.previous), ...origin.name.split(".").filter(Boolean)] : [];
}

/** The texts with which a path may end: its own, or the last part of a call such as `join(folder, "a.so")`. */
export function endsOfPath(path: Operand | undefined): string[] {
  return [...(path?.texts() ?? []), ...(path?.call()?.args.at(-1)?.texts() ?? [])];
}
