/** Python's class-based views, which have one method for each HTTP method. */
import type { Definition, Operand } from "../../linker/framework.ts";
import { METHODS } from "./fragments.ts";

export interface Action {
  readonly method: string;
  readonly handler: number | undefined;
}

/** The class in `Class.as_view(…)`, also inside wrappers. */
export function viewClassOf(view: Operand | undefined, depth = 0): Definition | undefined {
  const call = depth < 4 ? view?.call() : undefined;
  if (call?.callee.name !== "as_view") return call && viewClassOf(call.args.at(-1), depth + 1);
  const type = call.receiver?.definition();
  return type?.kind === "class" ? type : undefined;
}

/** The node of a method that the class defines, or inherits from a class of the project. */
export function methodNamed(type: Definition, name: string): number | undefined {
  const method = type.value.member(name)?.definition();
  return method?.kind === "function" ? method.node : undefined;
}

export function actionsOf(type: Definition): Action[] {
  return METHODS.map((method) => ({ method, handler: methodNamed(type, method.toLowerCase()) })).filter(
    ({ handler }) => handler !== undefined,
  );
}
