import type { Language } from "../../model/language.ts";
import { familyRules } from "../scanning/file-links.ts";

export const sql: Language = {
  id: "sql",
  extensions: ["sql", "ddl", "pgsql"],
  summary:
    "Tables, views, triggers, types, functions and procedures of any dialect, with the tables that they use and the functions that they call; columns and SQL inside strings are not read.",
  rules: familyRules("sql"),
  loadExtractor: async () => (await import("./extract.ts")).extract,
};
