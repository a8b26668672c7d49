/** Writes the repetitive parts of the prelude. */

function wordsOf(list: string): string[] {
  return list.trim().split(/\s+/);
}

/** Methods of which only the result matters, by its type. They take any arguments, and are never abstract. */
export function methods(namesByResult: Record<string, string>): string {
  return Object.entries(namesByResult)
    .flatMap(([result, names]) => wordsOf(names).map((name) => `default ${result} ${name}(Object... any);`))
    .join("\n");
}

/** Classes of which only the superclass matters, by that class. */
export function subclasses(namesByBase: Record<string, string>): string {
  return Object.entries(namesByBase)
    .flatMap(([base, names]) => wordsOf(names).map((name) => `class ${name} extends ${base} {}`))
    .join("\n");
}
