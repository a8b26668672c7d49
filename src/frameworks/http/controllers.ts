/** What the frameworks that declare routes by decorating classes and their methods have in common. */
import type { Definition, LinkedFile, Site } from "../../linker/framework.ts";
import type { Mount, Route } from "./fragments.ts";

/** Whether the callee is that package's, by an import of its name or of all names. */
export function isFrom({ callee, name }: Site, file: LinkedFile, packageName: string): boolean {
  const origin = callee.origin();
  if (origin?.how !== "named" || origin.previous) return false;
  return origin.name === `${packageName}.${name}` || (origin.name === name && file.imports(packageName));
}

const MAX_ANCESTORS = 16;

/** A class and its bases in the project, nearest first. */
export function lineageOf(type: Definition): Definition[] {
  const lineage = [type];
  for (const { bases } of lineage) {
    for (const base of bases.flatMap((operand) => operand.definition() ?? [])) {
      if (lineage.length < MAX_ANCESTORS && !lineage.some(({ key }) => key === base.key)) lineage.push(base);
    }
  }
  return lineage;
}

function actionsKey(type: Definition): string {
  return `${type.key} actions`;
}

export interface Controller {
  readonly prefixes: readonly string[];
  readonly parent?: string;
  /** Respells a prefix for the actions of the class's bases. */
  readonly inherited?: (prefix: string) => string;
}

/** Serves the actions of the decorated class, and those that it inherits, under its prefixes. */
export function addController({ holder, line }: Site, file: LinkedFile, controller: Controller): void {
  const { prefixes, parent, inherited = (prefix) => prefix } = controller;
  const mount = (child: string, prefix: string): void =>
    file.emit<Mount>({ kind: "mount", line, parent, child, prefix });
  for (const prefix of prefixes) {
    mount(holder.key, prefix);
    mount(actionsKey(holder), prefix);
    for (const base of lineageOf(holder).slice(1)) mount(actionsKey(base), inherited(prefix));
  }
}

export interface Actions extends Pick<Route, "framework" | "tokens" | "unmounted"> {
  readonly methods: readonly string[];
  readonly paths: readonly string[];
  /** Whether the paths ignore the prefixes of the class. */
  readonly isAbsolute?: boolean;
}

/** The decorated method as a handler. A class with no prefix of its own has that of its nearest base. */
export function addActions({ holder, line }: Site, file: LinkedFile, actions: Actions): void {
  const type = holder.container;
  if (holder.kind !== "function" || type?.kind !== "class") return;
  const { framework, tokens, unmounted } = actions;
  const router = actions.isAbsolute ? "absolute" : actionsKey(type);
  for (const path of actions.paths) {
    for (const method of actions.methods) {
      file.emit<Route>({
        kind: "route",
        line,
        framework,
        router,
        method,
        path,
        handler: holder.node,
        tokens,
        unmounted,
      });
    }
  }
  for (const { key } of actions.isAbsolute ? [] : lineageOf(type).slice(1)) {
    file.emit<Mount>({ kind: "mount", line, parent: key, child: router, prefix: "", isFallback: true });
  }
}
