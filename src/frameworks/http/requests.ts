/** What HTTP clients have in common. */
import { HOLE, type LinkedFile, type Operand, type Site } from "../../linker/framework.ts";
import type { Request } from "./fragments.ts";
import { isAbsolute } from "./urls.ts";
import { methodsIn } from "./values.ts";
import { noteWrapper } from "./wrappers.ts";

/** The texts of a URL, also through the calls that only build or convert one. */
function urlsIn(operand: Operand | undefined, depth = 0): readonly string[] {
  const texts = operand?.texts() ?? [];
  const call = texts.length === 0 && depth < 3 ? operand?.call() : undefined;
  if (!call) return texts;
  const name = call.callee.name;
  if (name === "toString") return urlsIn(call.receiver, depth + 1);
  if (name === "URL") return resolved(call.args[1], urlsIn(call.args[0], depth + 1));
  if (name === "urljoin") return resolved(call.args[0], urlsIn(call.args[1], depth + 1));
  return name === "encodeURI" ? urlsIn(call.args[0], depth + 1) : [];
}

/** As a browser resolves a link: a path from the root keeps only the host of its base. */
function resolved(base: Operand | undefined, urls: readonly string[]): string[] {
  const text = base?.texts()[0] ?? HOLE;
  const [, host = "", folder = ""] = /^(\w+:\/\/[^/]*)?(.*\/)?/.exec(text) ?? [];
  return urls.map((url) => {
    if (isAbsolute(url) || !base) return url;
    return url.startsWith("/") ? host + url : `${host + folder || HOLE}/${url}`;
  });
}

export interface Sent {
  /** Undefined if not known. */
  readonly methods: readonly string[] | undefined;
  readonly url: Operand | undefined;
  /** The client's base URL, with holes. */
  readonly base?: string | undefined;
}

export function addRequests(site: Site, file: LinkedFile, { methods, url, base }: Sent): void {
  const texts = urlsIn(url);
  if (url && texts.length === 0) noteWrapper(site, file, methods?.[0], (base ?? "") + HOLE);
  for (const text of texts) {
    const whole = base && !isAbsolute(text) ? `${base.replace(/\/$/, "")}/${text.replace(/^\//, "")}` : text;
    noteWrapper(site, file, methods?.[0], whole);
    for (const method of methods ?? [undefined]) {
      file.emit<Request>({ kind: "request", line: site.line, caller: site.holder.node, method, url: whole });
    }
  }
}

/** The `method` of an options object, which is GET unless the object has one or cannot be seen. */
export function methodsInOptions(options: Operand | undefined): readonly string[] | undefined {
  const method = options?.member("method");
  if (method) return methodsIn(method);
  return !options || options.definition()?.kind === "other" ? ["GET"] : undefined;
}
