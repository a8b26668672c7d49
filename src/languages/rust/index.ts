import type { Language } from "../../model/language.ts";
import { CARGO_TOML } from "./manifests.ts";
import { EXTERN_CRATES, resolveModule, submodule } from "./modules.ts";

/** An unsuffixed number is read as `i32` or `f64`, but takes whichever type of its kind is wanted. */
function conversion(fromType: string, toType: string): number {
  return (fromType === "i32" && /^[iu](?:\d+|size)$/.test(toType)) || (fromType === "f64" && toType === "f32")
    ? 0.8
    : 0;
}

export const rust: Language = {
  id: "rust",
  extensions: ["rs"],
  summary:
    "Calls through the module tree, workspaces, traits, `Deref`, `?` and macro arguments; only a file's own simple macros are expanded, operators give no edge, and `cfg` assumes 64-bit Linux with every feature on.",
  rules: {
    family: "rust",
    manifests: [CARGO_TOML],
    prelude: { language: "rust", fileName: "prelude.rs", load: async () => (await import("./prelude.ts")).PRELUDE },
    resolveModule,
    submodule,
    fallbackModule: () => EXTERN_CRATES,
    modulesNest: false,
    explicitSelf: true,
    memberOrder: "breadth-first",
    overloads: "best",
    conversion,
    hasExtensions: true,
    traits: true,
    forwardingMember: "deref",
    rootType: "Any",
  },
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
