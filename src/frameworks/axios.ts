import { type Framework, HOLE, type LinkedFile, type Origin, type Site, type SiteReader } from "../linker/framework.ts";
import { addRequests, methodsInOptions } from "./http/requests.ts";
import { byMethod, lowerCase, prefixIn } from "./http/values.ts";

/** The base URL of an instance, or undefined if it is none. */
function baseOf(client: Origin | undefined): string | undefined {
  if (!client || client.previous) return undefined;
  if (client.how === "instance") return /^axios\.Axios(?:Instance|Static)?$/.test(client.name) ? HOLE : undefined;
  if (client.how === "named") return client.name === "axios" ? "" : undefined;
  if (client.name !== "axios.create" && client.name !== "axios.Axios") return undefined;
  const [config] = client.args;
  return config && !config.definition() ? HOLE : prefixIn(config?.member("baseURL"));
}

function baseOfReceiver({ callee, name }: Site): string | undefined {
  const origin = callee.origin();
  if (origin?.how !== "named") return undefined;
  if (origin.previous) return origin.name === name ? baseOf(origin.previous) : undefined;
  return origin.name === `axios.${name}` ? "" : undefined;
}

const shorthand =
  (method: string): SiteReader =>
  (site, file) => {
    const base = baseOfReceiver(site);
    if (base === undefined) return;
    const own = site.args[/^P/.test(method) ? 2 : 1]?.member("baseURL");
    addRequests(site, file, { methods: [method], url: site.args[0], base: own ? prefixIn(own) : base });
  };

/** `(config)` or `(url, config)`. */
function addConfigured(site: Site, file: LinkedFile, base: string | undefined): void {
  if (base === undefined) return;
  const [first, second] = site.args;
  const url = first?.member("url");
  const config = url ? first : second;
  const own = config?.member("baseURL");
  addRequests(site, file, { methods: methodsInOptions(config), url: url ?? first, base: own ? prefixIn(own) : base });
}

const direct: SiteReader = (site, file) => addConfigured(site, file, baseOf(site.callee.origin()));

export const axios: Framework = {
  name: "axios",
  description: "Requests of axios and of instances with a `baseURL`; not a base URL that is assigned to `defaults`",
  families: ["typescript"],
  packages: ["axios"],
  calls: {
    ...byMethod(lowerCase, shorthand),
    request: (site, file) => {
      addConfigured(site, file, baseOfReceiver(site) ?? baseOf(site.callee.origin()));
    },
    // An instance is callable too. In a file that does not import axios, it is found under its usual names.
    ...Object.fromEntries(["axios", "api", "client", "http", "instance", "service"].map((name) => [name, direct])),
  },
  otherCalls: direct,
};
