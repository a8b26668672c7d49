import type { Language } from "../../model/language.ts";
import { BEAM_RULES } from "../erlang/rules.ts";

export const elixir: Language = {
  id: "elixir",
  extensions: ["ex", "exs"],
  summary:
    "Modules, functions by arity, `alias`, `import`, `use`, pipes, captures, behaviours and protocols, and calls into Erlang; macros are not expanded, so functions that they generate are missing.",
  rules: BEAM_RULES,
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
