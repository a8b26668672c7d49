import type { Language } from "../../model/language.ts";
import { BEAM_RULES } from "./rules.ts";

export const erlang: Language = {
  id: "erlang",
  extensions: ["erl", "hrl"],
  summary:
    "Modules, functions by arity, macros, records, types, includes, `-import` and behaviours; a call through a module held in a variable stays open.",
  rules: BEAM_RULES,
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
