/** The places where a name may be declared, in the order in which the compiler tries them. */
import {
  EXTERNAL,
  type Expr,
  first,
  intersection,
  Meaning,
  member,
  memberOrExtension,
  read,
} from "../../model/expr.ts";
import { typeName } from "../java/names.ts";
import { isCapitalized } from "../syntax/conventions.ts";
import type { JvmFile, Qualifier } from "./jvm-file.ts";

/** One way in which a name may be declared, such as `getSize` for `size`. */
export type Spelling = readonly [name: string, meaning: Meaning];

/** Each receiver adds candidates to every name inside it, so only the innermost are tried. */
const MAX_RECEIVERS = 8;
const MAX_PACKAGE_LENGTH = 120;

/** The key among the locals under which a test narrows a receiver. */
export function receiverKey(index: number): string {
  return `this ${index}`;
}

export function receiverAt(file: JvmFile, index: number): Expr | undefined {
  return file.facts.locals.lookUp(receiverKey(index)) ?? file.receivers[index]?.value;
}

export function methodOn(file: JvmFile, owner: Expr, name: string, meaning: Meaning): Expr {
  const imported = file.importedExtensions.get(name);
  return memberOrExtension(owner, imported?.name ?? name, meaning, imported?.scope ?? file.extensionScope);
}

/** For `owner.name`, or for a bare name if there is no owner. Locals are the caller's concern. */
export function candidatesFor(file: JvmFile, owner: Expr | undefined, spellings: readonly Spelling[]): Expr[] {
  const { facts } = file;
  const candidates: Expr[] = [];
  const addAll = (make: (name: string, meaning: Meaning) => Expr): void => {
    for (const [name, meaning] of spellings) candidates.push(make(name, meaning));
  };
  if (owner) {
    addAll((name, meaning) => methodOn(file, owner, name, meaning));
    for (const other of othersBehind(file, owner)) addAll((name, meaning) => member(other, name, meaning));
    return candidates;
  }
  for (let i = file.receivers.length - 1; i >= Math.max(0, file.receivers.length - MAX_RECEIVERS); i--) {
    addAll((name, meaning) => methodOn(file, receiverAt(file, i) as Expr, name, meaning));
  }
  addAll((name, meaning) => facts.outerName(name, meaning));
  // A member that does not take the arguments hides no top-level function.
  if (file.enclosingType()) addAll((name, meaning) => facts.outerName(name, meaning, file.scope));
  for (const [name] of spellings) if (isCapitalized(name)) file.foreignTypeNames.add(name);
  return candidates;
}

function othersBehind(file: JvmFile, owner: Expr): Expr[] {
  const qualifier = file.qualifiers.get(owner);
  if (!qualifier) return [];
  const packages = qualifier.packages.map((name) => file.package(name));
  return qualifier.type ? [qualifier.type, ...packages] : packages;
}

/** The name as written, which is what remains if no candidate exists. */
export function writtenName(file: JvmFile, owner: Expr | undefined, name: string, meaning: Meaning): Expr {
  return owner ? methodOn(file, owner, name, meaning) : file.facts.outerName(name, meaning);
}

/** The packages that a dotted name may spell, given those that its qualifier may. */
export function packagesNamed(file: JvmFile, outer: readonly string[] | undefined, name: string): readonly string[] {
  if (isCapitalized(name)) return [];
  if (outer) return outer.flatMap((each) => (each.length > MAX_PACKAGE_LENGTH ? [] : each ? `${each}.${name}` : name));
  if (name === "_root_") return [""];
  return file.importedPackages.get(name) ?? file.packagePrefixes.map((prefix) => prefix + name);
}

/** A name with no arguments. The last spelling is the written one. */
export function readName(file: JvmFile, owner: Expr | undefined, spellings: readonly Spelling[]): Expr {
  const [name, meaning] = spellings.at(-1) as Spelling;
  const value = read(writtenName(file, owner, name, meaning), candidatesFor(file, owner, spellings));
  const outer = owner && file.qualifiers.get(owner);
  const packages = owner && !outer ? [] : packagesNamed(file, outer?.packages, name);
  let type: Expr | undefined;
  if (isCapitalized(name)) type = owner ? memberTypeOf(file, owner, outer, name) : typeName(file, name);
  if (type || packages.length > 0) file.qualifiers.set(value, { packages, type });
  return value;
}

function memberTypeOf(file: JvmFile, owner: Expr, outer: Qualifier | undefined, name: string): Expr {
  const owners = [outer?.type ?? owner, ...(outer?.packages ?? []).map((each) => file.package(each))];
  return firstOf(owners.map((each) => member(each, name, Meaning.Type)));
}

function firstOf(choices: readonly Expr[]): Expr {
  return choices.length === 1 ? (choices[0] as Expr) : first(...choices, EXTERNAL);
}

/** The class that a dotted name in a type stands for. Its qualifier may be a class, an object or a package. */
export function typeAtPath(file: JvmFile, parts: readonly string[]): Expr {
  const [head = "", ...rest] = parts;
  let type = typeName(file, head);
  let packages = packagesNamed(file, undefined, head);
  for (const name of rest) {
    type = memberTypeOf(file, type, { packages, type }, name);
    packages = packagesNamed(file, packages, name);
  }
  return type;
}

/** A value that a test has shown to be of `type` as well. */
export function narrowed(value: Expr, type: Expr): Expr {
  return intersection([type, value]);
}
