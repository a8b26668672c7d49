/** What all bridges share: the choice among namesakes, the fragment, and its join to a CALLS edge. */

import type { Foreign } from "../../linker/foreign.ts";
import type { LinkedFile, Site } from "../../linker/framework.ts";
import { type Audience, CONSTRUCTOR } from "../../model/foreign.ts";
import type { Fragment } from "../../model/fragments.ts";
import type { BridgeKind } from "../../model/graph.ts";
import type { Derivation } from "../derived.ts";
import { nearestTo } from "../readers.ts";

export interface Bridge extends Fragment {
  readonly kind: "bridge";
  readonly strategy: BridgeKind;
  readonly source: number;
  readonly target: number;
  /** The module that the call goes through, if the bridge holds only where a `BuiltModule` has that name. */
  readonly module?: string | undefined;
}

export interface BuiltModule extends Fragment {
  readonly kind: "builtModule";
  readonly name: string;
}

export function addBridges(
  site: Site,
  file: LinkedFile,
  strategy: BridgeKind,
  targets: readonly Foreign[],
  module?: string,
): void {
  for (const { node: target } of targets)
    file.emit<Bridge>({ kind: "bridge", line: site.line, strategy, source: site.holder.node, target, module });
}

/** The functions that a linker would find under a symbol: those of C and C++, and those that Rust and Go export. */
export function symbolsNamed({ foreign }: LinkedFile, name: string): Foreign[] {
  return [...foreign.inC(name).filter(({ isClass }) => !isClass), ...foreign.offered("c", name)];
}

/** What `[function]`, `[Class]` or `[Class, method]` names among offers. A class leads to its constructor too. */
export function offeredAt(
  { foreign }: LinkedFile,
  audience: Audience,
  [name = "", method, ...rest]: readonly string[],
  choose: (candidates: readonly Foreign[]) => Foreign[],
): Foreign[] {
  const named = rest.length > 0 ? [] : choose(foreign.offered(audience, name));
  return named.flatMap((owner) => {
    const key = `${owner.detail}.${method ?? CONSTRUCTOR}`;
    const members = owner.detail ? nearestTo(owner.path, foreign.offered(audience, key)) : [];
    return method ? members : [owner, ...members];
  });
}

/** The names of a stub's function or method, as `offeredAt` takes them. */
export function namesOfStub({ holder }: Site, constructors: RegExp): string[] {
  const { kind, name, container } = holder;
  if (kind !== "function") return [];
  return container?.kind === "class" ? [container.name, constructors.test(name) ? CONSTRUCTOR : name] : [name];
}

export function joinBridges(derivation: Derivation): void {
  const built = new Set(derivation.fragments<BuiltModule>("builtModule").map(({ name }) => name));
  for (const { file, source, target, line, strategy, module } of derivation.fragments<Bridge>("bridge")) {
    if (module === undefined || built.has(module))
      derivation.addEdge(file, { type: "CALLS", source, target, line, strategy });
  }
}
