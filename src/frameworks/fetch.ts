import type { Framework, SiteReader } from "../linker/framework.ts";
import { addRequests, methodsInOptions } from "./http/requests.ts";

const FETCH = /^(?:(?:(?:window|globalThis|self|undici|cross-fetch)\.)?fetch|(?:node|cross|isomorphic)-fetch)$/;

const read: SiteReader = (site, file) => {
  const callee = site.callee.origin();
  if (callee?.how !== "named" || callee.previous || !FETCH.test(callee.name)) return;
  const request = site.args[0]?.origin();
  const [url, options] = request?.how === "called" && request.name === "Request" ? request.args : site.args;
  addRequests(site, file, { methods: methodsInOptions(options ?? site.args[1]), url });
};

export const fetchApi: Framework = {
  name: "fetch",
  description:
    "Calls of the global `fetch`, node-fetch, cross-fetch and undici, also through `new URL` and `new Request`",
  families: ["typescript"],
  packages: ["node-fetch", "cross-fetch", "isomorphic-fetch"],
  calls: { fetch: read, "node-fetch": read, "cross-fetch": read, "isomorphic-fetch": read },
};
