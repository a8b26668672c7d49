import type { Language } from "../../model/language.ts";
import { EXPORTS, hiddenKey, PUBSPEC, resolveUri } from "./libraries.ts";

export const dart: Language = {
  id: "dart",
  extensions: ["dart"],
  summary:
    "Libraries, parts, mixins, extensions, generics and closures are resolved by their types, with `package:` imports " +
    "through pubspec.yaml; on a type from another package, an extension's methods are matched by name and its getters are not seen.",
  rules: {
    family: "dart",
    manifests: [PUBSPEC],
    prelude: { language: "dart", fileName: "core.dart", load: async () => (await import("./prelude.ts")).PRELUDE },
    resolveModule: resolveUri,
    exportsMember: EXPORTS,
    wildcardAllows: (name, find) => find(hiddenKey(name)).length === 0,
    implicitSelf: true,
    classObjects: true,
    hasExtensions: true,
    extendsOutside: true,
    callMember: "call",
    rootType: "Object",
  },
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
