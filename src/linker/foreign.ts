/** Lookups across families: what files of other languages offer, and the symbols of C and C++. */
import { type Def, Flag } from "../model/facts.ts";
import { type Audience, offerSpace } from "../model/foreign.ts";
import { spaceKey } from "../model/lookup-keys.ts";
import type { Context } from "./context.ts";
import { nodeOf } from "./edge-list.ts";
import { isSecondary } from "./nearness.ts";

const C_FAMILY = "c";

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

  private describe(def: Def, detail: string): Foreign[] {
    const node = nodeOf(def);
    return node === undefined
      ? []
      : [{ node, path: def.file.path, isClass: def.isType, isSecondary: isSecondary(this.cx, def), detail }];
  }

  private published(space: string, name: string): readonly Def[] {
    const found = this.cx.project.published(spaceKey(C_FAMILY, space, name), C_FAMILY);
    return found.filter((def) => def.space === space && def.name === name);
  }
}
