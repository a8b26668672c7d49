import { type Framework, HOLE, type Site, type SiteReader } from "../linker/framework.ts";
import { addActions, addController, isFrom } from "./http/controllers.ts";
import { ANY, type Request } from "./http/fragments.ts";
import { fromBraces, joinPaths } from "./http/paths.ts";
import { methodsIn, prefixesIn } from "./http/values.ts";

const ANNOTATIONS = "org.springframework.web.bind.annotation";

/** `${name}` is a setting. */
function pathsOf(site: Site): string[] {
  const paths = prefixesIn(site.args[0] ?? site.keyword("value") ?? site.keyword("path"));
  return paths.map((path) => fromBraces(path.replace(/[$#]\{[^{}]*\}/g, HOLE)).replaceAll("**", "*"));
}

const mapping =
  (method?: string): SiteReader =>
  (site, file) => {
    if (!isFrom(site, file, ANNOTATIONS)) return;
    const paths = pathsOf(site);
    if (site.holder.kind === "class") return addController(site, file, { prefixes: paths });
    const listed = site.keyword("method");
    const methods = method ? [method] : listed && methodsIn(listed);
    // The same annotations describe the requests of a Feign client.
    const client = site.holder.container?.decorators.find(({ name }) => name === "FeignClient");
    if (!client) return addActions(site, file, { framework: "Spring", methods: methods ?? [ANY], paths });
    const [base = ""] = prefixesIn(client.keyword("path"));
    for (const path of paths) {
      const url = HOLE + joinPaths(base, path).replace(/[:*]\w+|\{\?\}/g, HOLE);
      file.emit<Request>({
        kind: "request",
        line: site.line,
        caller: site.holder.node,
        method: methods?.[0] ?? "GET",
        url,
      });
    }
  };

export const spring: Framework = {
  name: "Spring",
  description:
    "Mapping annotations with the class's prefix, and Feign clients; not functional routes or the context path",
  families: ["jvm"],
  packages: [],
  decorators: {
    RequestMapping: mapping(),
    GetMapping: mapping("GET"),
    PostMapping: mapping("POST"),
    PutMapping: mapping("PUT"),
    PatchMapping: mapping("PATCH"),
    DeleteMapping: mapping("DELETE"),
  },
};
