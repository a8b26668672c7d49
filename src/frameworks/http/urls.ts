/** What a request's URL says of the path that the server sees. */
import { HOLE } from "../../linker/framework.ts";

export interface Target {
  /** They may have holes. */
  readonly segments: readonly string[];
  /** Whether more segments may come before them, as after a base URL that is not known. */
  readonly hasOpenStart: boolean;
  /** Whether the host is a public name, which is more often someone else's server than the project's. */
  readonly isPublic: boolean;
}

const ABSOLUTE = /^(?:[a-z]+:|\uFFFC:?)?\/\/([^/]*)/i;
const PRIVATE_HOST =
  /^(?:[\w-]*|[\d.]+|\[.*\]|(?:.*\.)?(?:localhost|local|internal|test|svc|example|example\.(?:com|org|net)))$|\uFFFC$/i;

export function isAbsolute(url: string): boolean {
  return ABSOLUTE.test(url);
}

export function targetOf(url: string): Target {
  const [absolute = "", authority = ""] = ABSOLUTE.exec(url) ?? [];
  const host = authority.replace(/^.*@|:[^\]]*$/g, "");
  const path = url.slice(absolute.length).replace(/[?#].*/s, "");
  const segments = path.replace(/^\uFFFC/, "").split("/");
  return {
    segments: segments.filter((segment) => segment !== "" && segment !== "." && segment !== ".."),
    hasOpenStart: absolute ? host.endsWith(HOLE) : !path.startsWith("/"),
    isPublic: !PRIVATE_HOST.test(host),
  };
}
