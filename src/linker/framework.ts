/** What a framework supplies, and what it sees of a file while that file is linked. Every question is a recorded lookup. */

import type { Fragment } from "../model/fragments.ts";
import type { ProjectView } from "../model/language.ts";
import type { ForeignCode } from "./foreign.ts";

/** Stands for the part of a text that only the running program knows. */
export const HOLE = "\uFFFC";

export type SiteReader = (site: Site, file: LinkedFile) => void;

export interface Framework {
  readonly name: string;
  /** One true line for the docs. */
  readonly description: string;
  /** The language families whose files it reads. */
  readonly families: readonly string[];
  /** In a file that imports one of these, or a module below one, renamed callees are looked at too. */
  readonly packages: readonly string[];
  /** By the last name of the callee. A reader must check where the callee comes from. */
  readonly calls?: Readonly<Record<string, SiteReader>>;
  readonly decorators?: Readonly<Record<string, SiteReader>>;
  /** Sees the calls that no entry of `calls` names, but only in files that import one of its packages. */
  readonly otherCalls?: SiteReader;
  /** A call of this name counts as such an import. */
  readonly telltaleCall?: string;
  /** Sees each call whose first or second argument is written as a text that starts with a slash. */
  readonly pathCalls?: (site: Site, file: LinkedFile, position: number) => void;
  /** For files that mean something by their place. */
  readonly files?: { readonly matching: RegExp; readonly read: (file: LinkedFile) => void };
}

export interface LinkedFile {
  readonly path: string;
  readonly project: ProjectView;
  /** The file as a module, whose members are its exports. */
  readonly module: Operand;
  moduleNamed(specifier: string): Operand;
  /** A namespace that files share. */
  namespaceNamed(space: string): Operand;
  /** The packages and specifiers that it imports. */
  readonly importedNames: readonly string[];
  /** Whether it imports that package, or a module below it. */
  imports(packageName: string): boolean;
  emit<F extends Fragment>(fragment: F): void;
  readonly foreign: ForeignCode;
  /**
   * For a reader that no list of names fits. The holder of a `declares` site is the declared node. `wanted` sees the
   * last name as written, and the one before its dot.
   */
  eachSite(
    kind: "call" | "use" | "type" | "declares",
    read: SiteReader,
    wanted?: (name: string, owner: string) => boolean,
  ): void;
}

export interface Arguments {
  /** Those without a name. */
  readonly args: readonly Operand[];
  keyword(name: string): Operand | undefined;
}

/** A call, or the use of a decorator. */
export interface Site extends Arguments {
  /** The name under which the framework lists it. */
  readonly name: string;
  readonly line: number;
  /** The node that holds the call, or that is decorated. */
  readonly holder: Definition;
  readonly callee: Operand;
  /** What stands before the callee's dot. */
  readonly receiver: Operand | undefined;
  /** The function that runs, if it takes the receiver as its first parameter. */
  readonly extension: Definition | undefined;
  /** The result of the call. */
  readonly result: Operand;
}

/** A function, class or file of the project. */
export interface Definition {
  readonly kind: "function" | "class" | "other";
  readonly name: string;
  readonly file: string;
  /** The same from every file. */
  readonly key: string;
  /** Its node, or else the nearest one around it. */
  readonly node: number;
  /** Undefined for a definition of another file, or one that is no node. */
  readonly line: number | undefined;
  readonly parameterNames: readonly string[];
  /** As written, with commas between them, in languages with overloads. */
  readonly parameterTypes: string;
  readonly container: Definition | undefined;
  readonly value: Operand;
  /** As values, nearest first. */
  readonly bases: readonly Operand[];
  /** The `key` of the origin that a parameter has inside the function. */
  parameterKey(position: number): string | undefined;
  /** The `key` of the origin that callers get, if the function declares an outside type as its result. */
  readonly resultKey: string;
  /** Empty for a definition of another file. */
  readonly decorators: readonly Site[];
}

/**
 * One link of the chain by which a value comes from outside code. `express.Router().route("/a").get` is `get`,
 * named on the result of calling `route`, on the result of calling `express.Router`.
 */
export interface Origin extends Arguments {
  /** `parameter` is one that outside code hands to a callback; `untyped` is a value that nothing is known of. */
  readonly how: "named" | "called" | "instance" | "parameter" | "untyped";
  /**
   * The members that were read, with dots. In the first link the package comes before them, unless the name is
   * global. For `untyped`, the name of the first untyped parameter in scope.
   */
  readonly name: string;
  readonly previous: Origin | undefined;
  /** Stands for the object, and is the same from every file. */
  readonly key: string;
}

/** An expression, followed through imports, aliases, variables, fields and results. */
export interface Operand {
  /** Undefined if it is the project's own. An instance of a subclass counts as one of its outside base. */
  origin(): Origin | undefined;
  /** The texts that it may be, with holes. Empty if no part of it is known as text. */
  texts(): readonly string[];
  /** The function or class that it is, or is an instance of. */
  definition(): Definition | undefined;
  /** A member that the project defines. */
  member(name: string): Operand | undefined;
  /** Some value of the class that it is. */
  instance(): Operand;
  /** The items of a list, or else just itself. */
  items(): readonly Operand[];
  /** The call that gave it, whoever defines the callee. */
  call(): (Arguments & Pick<Site, "callee" | "receiver">) | undefined;
  /** The path of the file, if it is a module of the project. */
  modulePath(): string | undefined;
  /** Where following it ends at a name that has no code in the project. */
  deadEnd(): DeadEnd | undefined;
  /** The name by which it is written, if it is a name or a member. */
  readonly name: string;
}

export interface DeadEnd {
  readonly name: string;
  /** What stands before its dot. */
  readonly owner: Operand | undefined;
  /** Whether the project defines another name in the place where this one was looked for. */
  hasBeside(name: string): boolean;
}
