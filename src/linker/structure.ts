/** Edges that come from declarations: containment, inheritance and overriding. */
import { type Def, Flag, type Reference } from "../model/facts.ts";
import { ownerOf } from "./ancestry.ts";
import type { Context } from "./context.ts";
import { type EdgeList, nodeOf } from "./edge-list.ts";
import { evaluate, selfIn } from "./evaluate.ts";
import { counterpartIn, methodSetOf, overriddenBy, structuralInterfacesOf } from "./hierarchy.ts";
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
  } else if (def.kind === "class" && cx.rules.structuralInterfaces) {
    const methods = methodSetOf(cx, def);
    for (const satisfied of structuralInterfacesOf(cx, def)) {
      out.add("IMPLEMENTS", def, satisfied, line, "structure");
      for (const [name, required] of methodSetOf(cx, satisfied)) {
        const method = methods.get(name) as Def;
        if (!method.has(Flag.Declaration)) out.add("IMPLEMENTS", method, required, 0, "structure");
      }
    }
  }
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
      linkInheritedImplementations(cx, holder, part.def, out);
  }
}

/** A class may fulfil an interface with a method that it inherits from a base that knows nothing of it. */
function linkInheritedImplementations(cx: Context, type: Def, fulfilled: Def, out: EdgeList): void {
  for (const required of methodSetOf(cx, fulfilled).values()) {
    const method = counterpartIn(cx, type, required);
    if (
      method &&
      method.container !== type &&
      !method.has(Flag.Declaration) &&
      !overriddenBy(cx, method).includes(required)
    ) {
      out.add("IMPLEMENTS", method, required, 0, "self");
    }
  }
}
