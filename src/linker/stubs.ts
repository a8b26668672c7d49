/** A stub file gives the types, and the file beside it the code that runs. Lookups use the first, edges the second. */
import type { Def } from "../model/facts.ts";
import type { Context } from "./context.ts";

/** The definition that a stub's definition describes, else the definition itself. */
export function behindStub(cx: Context, def: Def): Def {
  const path = cx.rules.implementationFile?.(def.file.path);
  const root = path === undefined ? undefined : cx.project.rootAt(path);
  return (root && namesakeIn(cx, root, def)) ?? def;
}

function namesakeIn(cx: Context, root: Def, def: Def): Def | undefined {
  if (!def.container) return root;
  const container = namesakeIn(cx, root, def.container);
  return container && cx.project.membersNamed(container, def.name).findLast(({ kind }) => kind === def.kind);
}
