/** Names that are no locals: found from their container outwards. */
import { calleeOf, type Expr, Meaning } from "../model/expr.ts";
import { type Def, Flag } from "../model/facts.ts";
import type { LinkRules } from "../model/language.ts";
import type { Context } from "./context.ts";
import { evaluate, locate, selfIn } from "./evaluate.ts";
import { memberOf } from "./members.ts";
import { builtin, importedModule, moduleMember, nameInModule } from "./modules.ts";
import { EXTERNAL, type Value } from "./values.ts";

export function lookUpName(cx: Context, scope: Def, name: string, meaning: Meaning): Value | undefined {
  const { rules } = cx;
  let start = scope;
  while (start.container && !holdsNames(start, rules)) start = start.container;
  const memo = (cx.scopeNames[meaning] as Context["scopeNames"][number]).at(start);
  return cx.tracker.remember(memo, name, undefined, () => {
    const found =
      start.kind === "module" ? nameInModule(cx, start, name, meaning) : nameInType(cx, start, name, meaning);
    if (found) return found;
    const goesOn = start.kind !== "module" || rules.modulesNest !== false;
    return start.container && goesOn
      ? lookUpName(cx, start.container, name, meaning)
      : ambientName(cx, start, name, meaning);
  });
}

function holdsNames(def: Def, rules: LinkRules): boolean {
  return def.kind === "module" || (rules.implicitSelf === true && (def.isType || def.kind === "extension"));
}

function nameInType(cx: Context, owner: Def, name: string, meaning: Meaning): Value | undefined {
  const self = selfIn(cx, owner);
  if (self.kind === "module") return moduleMember(cx, self, name, meaning);
  if (self.kind !== "instance") return undefined;
  const found = memberOf(cx, self, name, meaning, "declared");
  // A constructor may share its class's name, which still means the class.
  const isConstructor = found?.kind === "function" && found.overloads[0]?.def.has(Flag.Constructor);
  if (found && !isConstructor) return found;
  // A method defined apart from its class sees the classes and namespaces around that class.
  if (owner.kind !== "extension") return undefined;
  for (let outer = self.def.container; outer?.container; outer = outer.container) {
    if (outer.kind === "function") continue;
    // The method's own file reopens that namespace, and may add names of its own.
    if (outer.opens !== undefined && liesIn(cx, owner, outer.opens)) break;
    const around =
      outer.kind === "module" ? nameInModule(cx, outer, name, meaning) : nameInType(cx, outer, name, meaning);
    if (around) return around;
  }
  return undefined;
}

function liesIn(cx: Context, def: Def, space: string): boolean {
  const { container } = def;
  return container !== undefined && (cx.project.touch(container).opens === space || liesIn(cx, container, space));
}

/** A function that no scope has, found in the namespace of an argument's type. */
export function lookUpByArguments(cx: Context, call: Expr): Value | undefined {
  const callee = calleeOf(call);
  if (!cx.rules.argumentLookup || callee.op !== "name" || locate(cx, callee) !== EXTERNAL) return undefined;
  for (const arg of call.args) {
    const value = evaluate(cx, arg);
    let namespace = value.kind === "instance" ? value.def.container : undefined;
    while (namespace && namespace.kind !== "module") namespace = namespace.container;
    const found = namespace && nameInModule(cx, namespace, callee.name, Meaning.Function);
    if (found?.kind === "function") return found;
  }
  return undefined;
}

function ambientName(cx: Context, scope: Def, name: string, meaning: Meaning): Value | undefined {
  const { rules } = cx;
  const standard = builtin(cx, name, meaning);
  const specifier = standard ? undefined : rules.fallbackModule?.(name, scope.file.path);
  if (specifier === undefined) return standard;
  const module = importedModule(cx, scope.root, specifier);
  return module.kind === "module" ? moduleMember(cx, module, name, meaning) : undefined;
}
