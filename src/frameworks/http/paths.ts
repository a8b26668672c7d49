/** The spelling of routes' paths. */
import { HOLE } from "../../linker/framework.ts";

/** How a route's name shows a part of its path that is not known. */
export const UNKNOWN_PART = "{?}";

/** One slash between segments, one at the start, and none at the end. */
export function joinPaths(...parts: readonly string[]): string {
  const segments = parts.flatMap((part) => part.split("/")).filter(Boolean);
  return `/${segments.join("/")}`.replaceAll(HOLE, UNKNOWN_PART);
}

/** `{id}`, `{id:int}`, `{id:[0-9]{2}}`; and for the rest of a path `{rest...}`, `{*rest}` and `{rest:path}`. */
export function fromBraces(path: string): string {
  return path.replace(
    /\{(\**)(\w+)(\.\.\.|[:=](?:[^{}]|\{[^{}]*\})*|\?)?\}/g,
    (_, stars, name, detail) =>
      `${stars || detail === "..." || detail === ":path" ? "*" : ":"}${name}${detail?.endsWith("?") ? "?" : ""}`,
  );
}

/** `<id>`, `<int:id>` and `<path:rest>`. */
export function fromAngles(path: string): string {
  return path.replace(/<(?:(\w+)(?:\([^()]*\))?:)?(\w+)>/g, (_, type, name) => `${type === "path" ? "*" : ":"}${name}`);
}

/** `:id`, without the pattern that may follow it in brackets. */
export function fromColons(path: string): string {
  return path
    .replace(/(:\w+)(?:\((?:[^()]|\([^()]*\))*\)|\{(?:[^{}]|\{[^{}]*\})*\}(?=\/|$))/g, "$1")
    .replace(/\{(\*\w*)\}/g, "$1");
}

/** A regular expression, as far as it reads as a path. */
export function fromPattern(pattern: string): string {
  return pattern
    .replace(/^\^|(?:\/\?)?(?:\$|\\Z)$/g, "")
    .replace(/\((?:\?P<(\w+)>)?((?:[^()]|\([^()]*\))*)\)\??/g, (_, name, body) => {
      if (body.startsWith("?")) return HOLE;
      return `${/^\.[*+]\??$/.test(body) ? "*" : ":"}${name ?? "arg"}`;
    })
    .replace(/\.[*+]$/, "*")
    .replace(/\\(\W)/g, "$1");
}
