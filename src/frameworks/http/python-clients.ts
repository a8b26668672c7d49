/** requests and httpx, which share one interface. */
import { HOLE, type Site, type SiteReader } from "../../linker/framework.ts";
import { addRequests } from "./requests.ts";
import { byMethod, lowerCase, methodsIn, prefixIn } from "./values.ts";

/** `clients` matches the classes that have the module's functions as methods. */
export function clientCalls(module: string, clients: RegExp): Record<string, SiteReader> {
  const baseOf = ({ callee, name }: Site): string | undefined => {
    const origin = callee.origin();
    const client = origin?.previous;
    if (origin?.how !== "named") return undefined;
    if (!client) return origin.name === `${module}.${name}` ? "" : undefined;
    if (origin.name !== name || client.previous || !clients.test(client.name)) return undefined;
    return client.how === "called" ? prefixIn(client.keyword("base_url")) : HOLE;
  };
  const read =
    (method?: string): SiteReader =>
    (site, file) => {
      const base = baseOf(site);
      if (base === undefined) return;
      const given = site.keyword("method") ?? site.args[0];
      const url = site.keyword("url") ?? site.args[method ? 0 : 1];
      addRequests(site, file, { methods: method ? [method] : given && methodsIn(given), url, base });
    };
  return { ...byMethod(lowerCase, read), request: read(), stream: read() };
}
