/** What expressions evaluate to. */
import type { Expr } from "../model/expr.ts";
import type { Def } from "../model/facts.ts";
import type { ModuleTarget } from "../model/language.ts";

/** What type parameters stand for. A class or extension as the key gives what `self` stands for inside it. */
export type Bindings = { readonly key: Def; readonly value: Value; readonly next: Bindings } | undefined;

export interface Typed {
  /** A value of the type, or the type itself as a value. */
  readonly kind: "instance" | "type";
  /** A class, interface, enum, object or type parameter; for `type`, also an alias; or a constructor function. */
  readonly def: Def;
  readonly bindings: Bindings;
  /** Set if this is `self` inside that class or extension. */
  readonly selfOf: Def | undefined;
}

export interface Overload {
  readonly def: Def;
  readonly bindings: Bindings;
}

export interface Callable {
  readonly kind: "function";
  readonly overloads: readonly Overload[];
  /** Reached through its class, so the first argument is the receiver. */
  readonly takesReceiver: boolean;
  /** An extension function called on this value, which goes before the arguments. */
  readonly receiver?: Expr;
}

export interface Module {
  readonly kind: "module";
  /** The files, export lists and namespaces whose members it has. */
  readonly defs: readonly Def[];
  readonly space: string | undefined;
  readonly target: ModuleTarget | undefined;
  /** The file that asks, whose nearest namesake in the space wins. */
  readonly seenFrom?: Def;
}

export interface Compound {
  readonly kind: "union" | "intersection" | "tuple";
  readonly parts: readonly Value[];
}

export interface Super {
  readonly kind: "super";
  readonly self: Typed;
}

export interface Outside {
  readonly kind: "external";
  /** The name of its type, where that is written out. It only serves to tell overloads apart. */
  readonly typeName?: string;
}

export type Value =
  { readonly kind: "unknown" | "nothing" | "opaque" } | Outside | Typed | Callable | Module | Compound | Super;

export const UNKNOWN: Value = { kind: "unknown" };
export const NOTHING: Value = { kind: "nothing" };
export const EXTERNAL: Value = { kind: "external" };
/** Came out of outside code, which may hand project objects back: a call on it stays open, and is never guessed. */
export const OPAQUE: Value = { kind: "opaque" };

export function instanceOf(def: Def, bindings?: Bindings, selfOf?: Def): Typed {
  return { kind: "instance", def, bindings, selfOf };
}

export function typeOf(def: Def, bindings?: Bindings, selfOf?: Def): Typed {
  return { kind: "type", def, bindings, selfOf };
}

export function callable(overloads: readonly Overload[], takesReceiver = false): Callable {
  return { kind: "function", overloads, takesReceiver };
}

export function isTyped(value: Value): value is Typed {
  return value.kind === "instance" || value.kind === "type";
}

/** Whether the value says what it is, as opposed to unknown, opaque or null. */
export function isKnown(value: Value): boolean {
  return value.kind !== "unknown" && value.kind !== "opaque" && value.kind !== "nothing";
}

/** Known, and of the project or its prelude. */
export function isOwn(value: Value): boolean {
  return isKnown(value) && value.kind !== "external";
}

export function bind(key: Def, value: Value, next: Bindings): Bindings {
  return { key, value, next };
}

export function boundTo(bindings: Bindings, key: Def): Value | undefined {
  for (let entry = bindings; entry; entry = entry.next) if (entry.key === key) return entry.value;
  return undefined;
}

export function optionsOf(value: Value): readonly Value[] {
  return value.kind === "union" ? value.parts : [value];
}

const MAX_UNION_OPTIONS = 12;

/** Options that say nothing are dropped if any other says more. */
export function unionOf(values: readonly Value[]): Value {
  if (values.length === 1) return values[0] as Value;
  const parts: Value[] = [];
  let vague = NOTHING;
  for (const value of values) {
    for (const option of optionsOf(value)) {
      if (!isKnown(option)) {
        if (vague !== UNKNOWN && option !== NOTHING) vague = option;
        continue;
      }
      const at = parts.findIndex((part) => areAlike(part, option));
      if (at === -1) parts.push(option);
      else if (isSharper(option, parts[at] as Value)) parts[at] = option;
    }
  }
  return parts.length > 1 ? { kind: "union", parts: parts.slice(0, MAX_UNION_OPTIONS) } : (parts[0] ?? vague);
}

/** Applies `change` to each option of a union. */
export function mapOptions(value: Value, change: (option: Value) => Value): Value {
  return value.kind === "union" ? unionOf(value.parts.map(change)) : change(value);
}

function areAlike(a: Value, b: Value): boolean {
  if (a === b || (a.kind === "external" && b.kind === "external")) return true;
  if (isTyped(a) && isTyped(b)) return a.kind === b.kind && a.def === b.def;
  return a.kind === "function" && b.kind === "function" && a.overloads[0]?.def === b.overloads[0]?.def;
}

/** `list[Item]` says more than the `[]` that the same variable started as. */
function isSharper(a: Value, b: Value): boolean {
  return isTyped(a) && isTyped(b) && knownBindings(a.bindings) > knownBindings(b.bindings);
}

function knownBindings(bindings: Bindings): number {
  let count = 0;
  for (let entry = bindings; entry; entry = entry.next) if (isKnown(entry.value)) count++;
  return count;
}
