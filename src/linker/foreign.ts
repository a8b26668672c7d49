/** Lookups across families: what files of other languages offer, the symbols of C and C++, and keys of settings. */
import { type Def, Flag } from "../model/facts.ts";
import { type Audience, NATIVE_FAMILY, offerSpace } from "../model/foreign.ts";
import { spaceKey } from "../model/lookup-keys.ts";
import type { Context } from "./context.ts";
import { nodeOf } from "./edge-list.ts";
import { isSecondary } from "./nearness.ts";

export interface Foreign {
  readonly node: number;
  readonly path: string;
  readonly isClass: boolean;
  /** It is not part of the usual build. */
  readonly isSecondary: boolean;
  /** As `offer` describes it. */
  readonly detail: string;
}

export class ForeignCode {
  private readonly cx: Context;

  constructor(cx: Context) {
    this.cx = cx;
  }

  hasOffers(audience: Audience): boolean {
    const space = offerSpace(audience);
    return this.cx.project.publishers(spaceKey("", space, space)).length > 0;
  }

  offered(audience: Audience, name: string): Foreign[] {
    return this.published(offerSpace(audience), name).flatMap(({ type, parameterTypes: detail }) => {
      if (type?.op === "definition") return this.describe(this.cx.project.touch(type.def as Def), detail);
      return type?.of ? this.inC(type.name, type.of.name).map((found) => ({ ...found, detail })) : [];
    });
  }

  /** The C and C++ functions with a body, and classes, that other files can reach. `space` is a namespace or class. */
  inC(name: string, space = ""): Foreign[] {
    const inClass = this.published("", space).flatMap((owner) =>
      owner.isType ? this.cx.project.membersNamed(owner, name) : [],
    );
    return [...this.published(space, name), ...inClass]
      .filter((def) => (def.kind === "function" || def.kind === "class") && def.parameterTypes !== "macro")
      .flatMap((def) => (def.has(Flag.Declaration) ? [] : this.describe(def, "")));
  }

  /** The nodes of a settings file, each with its dotted path as `detail`, and after its parent. */
  outlineOf(path: string): readonly Foreign[] {
    const { project } = this.cx;
    const below = (container: Def, prefix: string): Foreign[] =>
      project
        .membersWhere(container, ({ kind }) => kind === "variable")
        .flatMap((def) => [...this.describe(def, prefix + def.name), ...below(def, `${prefix}${def.name}.`)]);
    return project.cached(`outline ${path}`, () => {
      const root = project.rootAt(path);
      return root ? below(root, "") : [];
    });
  }

  private describe(def: Def, detail: string): Foreign[] {
    const node = nodeOf(def);
    return node === undefined
      ? []
      : [{ node, path: def.file.path, isClass: def.isType, isSecondary: isSecondary(this.cx, def), detail }];
  }

  private published(space: string, name: string): readonly Def[] {
    const found = this.cx.project.published(spaceKey(NATIVE_FAMILY, space, name), NATIVE_FAMILY);
    return found.filter((def) => def.space === space && def.name === name);
  }
}
