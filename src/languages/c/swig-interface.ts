/** SWIG's interface files, cut down to the names that they give to a module and its functions. */
import type { ManifestKind } from "../../model/language.ts";

export interface SwigInterface {
  readonly module: string;
  /** Pairs of the new name and the name in C. */
  readonly renames: readonly (readonly [string, string])[];
  readonly ignored: readonly string[];
}

export const SWIG_INTERFACE: ManifestKind = {
  id: "swig",
  matches: (fileName) => /\.(?:i|swg)$/.test(fileName),
  read(text): SwigInterface | undefined {
    const module = /^[ \t]*%module\s*(?:\([^)]*\))?\s*"?(\w+)/m.exec(text)?.[1];
    if (!module) return undefined;
    const renames = [...text.matchAll(/^[ \t]*%rename\s*\(\s*"?(\w+)"?\s*\)\s*([\w:]+)/gm)];
    return {
      module,
      renames: renames.map(([, name = "", original = ""]) => [name, original]),
      ignored: [...text.matchAll(/^[ \t]*%ignore\s+([\w:]+)\s*;/gm)].map(([, name = ""]) => name),
    };
  },
};
