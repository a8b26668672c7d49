/** Edges that come from declarations: containment, inheritance and overriding. */
import { type Def, Flag, type Reference } from "../model/facts.ts";
import { ownerOf } from "./ancestry.ts";
import type { Context } from "./context.ts";
import { type EdgeList, nodeOf } from "./edge-list.ts";
import { evaluate, selfIn } from "./evaluate.ts";
import { counterpartIn, methodSetOf, overriddenBy } from "./hierarchy.ts";
import { structuralInterfacesOf } from "./satisfaction.ts";
import { strategyOf } from "./strategy.ts";

export function linkDeclaration(cx: Context, { holder: def, line }: Reference, out: EdgeList): void {
  const owner = ownerOf(cx, def);
  const isMember =
    owner !== undefined && owner.kind !== "module" && !def.has(Flag.Unlisted) && nodeOf(owner) !== undefined;
  if (isMember) {
    out.add(def.kind === "function" ? "DEFINES_METHOD" : "DEFINES", owner, def, line, "syntax");
    out.add("MEMBER_OF", def, owner, line, "syntax");
  } else {
    let parent = def.container as Def;
    while (nodeOf(parent) === undefined) parent = parent.container as Def;
    out.add("DEFINES", parent, def, line, "syntax");
  }

  if (def.kind === "function") {
    for (const overridden of overriddenBy(cx, def)) out.add("IMPLEMENTS", def, overridden, line, "self");
  }
  if (!cx.rules.structuralInterfaces) return;
  if (def.kind === "class") linkStructuralInterfaces(cx, def, line, out);
  else if (def.kind === "function" && owner?.kind === "class") {
    for (const satisfied of structuralInterfacesOf(cx, owner)) {
      const required = methodSetOf(cx, satisfied).get(def.name);
      if (required) out.add("IMPLEMENTS", def, required, line, "structure");
    }
  }
}

function linkStructuralInterfaces(cx: Context, type: Def, line: number, out: EdgeList): void {
  for (const satisfied of structuralInterfacesOf(cx, type)) {
    out.add("IMPLEMENTS", type, satisfied, line, "structure");
    for (const [name, required] of methodSetOf(cx, satisfied)) {
      // A promoted method implements the interface through this type, unless its own type has it all.
      const method = methodSetOf(cx, type).get(name) as Def;
      const owner = ownerOf(cx, method);
      if (owner?.kind === "class" && !structuralInterfacesOf(cx, owner).includes(satisfied)) {
        out.add("IMPLEMENTS", method, required, lineFor(method, type, line), "structure");
      }
    }
  }
}

/** The type's line would mislead on an edge from a method in another file, whose own lines are not in its surface. */
function lineFor(method: Def, type: Def, line: number): number {
  return method.file === type.file ? line : 0;
}

export function linkBase(cx: Context, { kind, holder, target, line }: Reference, out: EdgeList): void {
  const self = selfIn(cx, holder);
  const base = evaluate(cx, target);
  if (self.kind !== "instance") return;
  for (const part of "parts" in base ? base.parts : [base]) {
    if (part.kind !== "instance") continue;
    const fulfils = kind === "implements" || (part.def.kind === "interface" && self.def.kind !== "interface");
    out.add(fulfils ? "IMPLEMENTS" : "INHERITS", self.def, part.def, line, strategyOf(cx, target, part.def));
    if (fulfils && holder.kind === "class" && holder.bases.length > 1)
      linkInheritedImplementations(cx, holder, part.def, line, out);
  }
}

/** A class may fulfil an interface with a method that it inherits from a base that knows nothing of it. */
function linkInheritedImplementations(cx: Context, type: Def, fulfilled: Def, line: number, out: EdgeList): void {
  for (const required of methodSetOf(cx, fulfilled).values()) {
    const method = counterpartIn(cx, type, required);
    if (
      method &&
      method.container !== type &&
      !method.has(Flag.Declaration) &&
      !overriddenBy(cx, method).includes(required)
    ) {
      out.add("IMPLEMENTS", method, required, lineFor(method, type, line), "self");
    }
  }
}
