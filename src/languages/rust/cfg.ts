/** Evaluates `cfg` conditions for the usual build: 64-bit Linux, in debug mode, with every feature on. */

const TRUE_FLAGS = new Set(["unix", "debug_assertions", "true"]);
const SETTINGS = new Map([
  ["target_os", "linux"],
  ["target_family", "unix"],
  ["target_arch", "x86_64"],
  ["target_env", "gnu"],
  ["target_vendor", "unknown"],
  ["target_endian", "little"],
  ["target_pointer_width", "64"],
  ["panic", "unwind"],
]);
const TOKEN = /(\w+)\s*(?:(\()|=\s*"([^"]*)")?|\)/g;

/** `condition` is what stands between the parentheses of `cfg(…)`. */
export function holds(condition: string): boolean {
  const open: { operator: string; values: boolean[] }[] = [];
  let values: boolean[] = [];
  for (const [, name, parenthesis, setting] of condition.matchAll(TOKEN)) {
    if (name === undefined) {
      const outer = open.pop();
      if (!outer) break;
      const { operator } = outer;
      outer.values.push(operator === "any" ? values.includes(true) : values.includes(false) === (operator === "not"));
      values = outer.values;
    } else if (parenthesis) {
      open.push({ operator: name, values });
      values = [];
    } else values.push(setting === undefined ? TRUE_FLAGS.has(name) : (SETTINGS.get(name) ?? setting) === setting);
  }
  return !values.includes(false);
}
