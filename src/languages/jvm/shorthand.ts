/** Writes the repetitive parts of a prelude. */

/** One line for each name. A key is a declaration with `#` for the name, and its value lists the names. */
export function declarations(namesByForm: Record<string, string>): string {
  return Object.entries(namesByForm)
    .flatMap(([form, names]) => names.match(/\S+/g)?.map((name) => form.replace("#", () => name)) ?? [])
    .join("\n");
}
