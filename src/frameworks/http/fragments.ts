/** The fragments from which routes, and the calls to them, are joined. */
import type { Fragment } from "../../model/fragments.ts";

/** The method of a route that takes them all. */
export const ANY = "ANY";
export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"] as const;

/** Paths and prefixes spell parameters as `:id`, and the rest of a path as `*` or `*name`. */
export interface Route extends Fragment {
  readonly kind: "route";
  /** Undefined where several would read the code alike. */
  readonly framework: string | undefined;
  /** The key of its router. */
  readonly router: string;
  readonly method: string;
  readonly path: string;
  readonly handler: number | undefined;
  /** Where nothing shows that the router is one, what becomes of the route unless that router is mounted. */
  readonly unmounted?: "guess" | "drop" | undefined;
  /** The key of its handler, if that may be a router: it is no route then, but only a mount. */
  readonly unless?: string | undefined;
  /** What a prefix means by `[name]`. */
  readonly tokens?: Readonly<Record<string, string>> | undefined;
}

export interface Mount extends Fragment {
  readonly kind: "mount";
  /** Undefined for the root of the server. */
  readonly parent: string | undefined;
  readonly child: string;
  readonly prefix: string;
  /** Counts only if the child has no other mount, and the parent (if any) has one. */
  readonly isFallback?: boolean | undefined;
}

/** Narrows the routes of `handler` that take any method. */
export interface AllowedMethods extends Fragment {
  readonly kind: "methods";
  readonly handler: number;
  readonly methods: readonly string[];
}

export interface Request extends Fragment {
  readonly kind: "request";
  readonly caller: number;
  /** Undefined if it is not known. */
  readonly method: string | undefined;
  /** With holes. */
  readonly url: string;
}
