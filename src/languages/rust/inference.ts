/** The common cases in which Rust infers a type from something other than the expression itself. */
import { type Expr, first, instance, item, tuple, UNKNOWN, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { elementOf, tried } from "./protocols.ts";
import { nameOf, type RustFile } from "./rust-file.ts";

const EMPTY_COLLECTION =
  /^(?:[\w:]*::)?(Vec|VecDeque|BinaryHeap|HashSet|BTreeSet|HashMap|BTreeMap)::(?:new|default|with_capacity)\b/;
const ADDING_METHODS = new Set(["push", "push_back", "push_front", "insert", "extend"]);

/** Remembers a local that starts as an empty collection, as `None` or without a value. Returns its value. */
export function noteOpenValue(file: RustFile, node: SyntaxNode | undefined, value = UNKNOWN): Expr {
  const start = node?.tree.text.slice(node.start, Math.min(node.end, node.start + 60));
  let type: string | undefined;
  if (start === undefined || start === "None") type = "";
  else type = start === "vec![]" ? "Vec" : EMPTY_COLLECTION.exec(start)?.[1];
  if (type === undefined) return value;
  // A copy, since it is this local that is open, not every value like it.
  const open = first(value);
  file.openValues.set(open, type);
  return open;
}

/** `local = value` settles the type of an open local. */
export function noteAssignment(file: RustFile, target: SyntaxNode | undefined, value: Expr): void {
  const local = target?.type === "identifier" ? file.facts.locals.lookUp(nameOf(target)) : undefined;
  if (target && local && file.openValues.has(local)) file.facts.locals.assign(nameOf(target), union([local, value]));
}

/** So does `local.push(value)`. */
export function noteMethodCall(
  file: RustFile,
  local: SyntaxNode,
  receiver: Expr,
  method: string,
  args: readonly Expr[],
) {
  const type = ADDING_METHODS.has(method) && local.type === "identifier" && file.openValues.get(receiver);
  const last = args.at(-1);
  if (!type || !last) return;
  const added = method === "extend" ? elementOf(last) : args.length > 1 && type.endsWith("Map") ? tuple(args) : last;
  const typeArguments = type.endsWith("Map") ? [item(added, 0), item(added, 1)] : [added];
  file.facts.locals.assign(nameOf(local), file.facts.builtinValue(type, typeArguments));
}

function hasHole(type: Expr): boolean {
  return type === UNKNOWN || ((type.op === "instance" || type.op === "tuple") && type.args.some(hasHole));
}

/** What `iterator.collect()` gives when `target` is asked of it. */
export function collected(file: RustFile, target: Expr, iterator: Expr): Expr {
  const { facts } = file;
  const element = elementOf(iterator);
  const wrapper = target.op === "instance" ? target.of?.name : undefined;
  if (wrapper !== "Result" && wrapper !== "Option") return filledType(target, facts.builtinValue("Vec", [element]));
  return filledType(target, facts.builtinValue(wrapper, [facts.builtinValue("Vec", [tried(element)])]));
}

/** A written type, with each `_` in it taken from the value. */
export function filledType(type: Expr, value: Expr): Expr {
  if (!hasHole(type)) return type;
  if (type === UNKNOWN) return value;
  if (type.op === "tuple") return tuple(type.args.map((part, i) => filledType(part, item(value, i))));
  const generic = type.of as Expr;
  const [head = UNKNOWN, ...rest] = type.args;
  if (generic.name === "Result" || generic.name === "Option") {
    return instance(generic, [filledType(head, tried(value)), ...rest]);
  }
  const element = elementOf(value);
  if (generic.name.endsWith("Map")) {
    return instance(
      generic,
      type.args.map((part, i) => filledType(part, item(element, i))),
    );
  }
  const isSequence = /(?:Vec|Set|Deque|Heap|List|slice)$/.test(generic.name);
  return isSequence ? instance(generic, [filledType(head, element), ...rest]) : union([type, value]);
}
