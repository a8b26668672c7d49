import type { Framework, SiteReader } from "../linker/framework.ts";
import { addActions, addController, isFrom } from "./http/controllers.ts";
import { ANY, type Mount } from "./http/fragments.ts";
import { fromColons } from "./http/paths.ts";
import { byMethod, capitalized, prefixesIn, prefixIn } from "./http/values.ts";

const COMMON = "@nestjs/common";
const APPLICATION = /^@nestjs\/[\w-]+\.(?:NestFactory\.create|INestApplication|Nest\w+Application)$/;

/** Modules are not followed: an application is taken to serve the controllers that share its `src` folder. */
function applicationOf(path: string): string {
  return `nest:${/^(?:.*\/)?(?:src|test)\//.exec(path)?.[0] ?? ""}`;
}

const controller: SiteReader = (site, file) => {
  if (!isFrom(site, file, COMMON)) return;
  const [given] = site.args;
  const path = given?.definition()?.kind === "other" ? given.member("path") : given;
  addController(site, file, { prefixes: prefixesIn(path).map(fromColons), parent: applicationOf(file.path) });
};

const action =
  (method: string): SiteReader =>
  (site, file) => {
    if (!isFrom(site, file, COMMON)) return;
    addActions(site, file, { framework: "NestJS", methods: [method], paths: prefixesIn(site.args[0]).map(fromColons) });
  };

const setGlobalPrefix: SiteReader = (site, file) => {
  if (!APPLICATION.test(site.receiver?.origin()?.name ?? "")) return;
  const prefix = prefixIn(site.args[0]);
  file.emit<Mount>({ kind: "mount", line: site.line, parent: undefined, child: applicationOf(file.path), prefix });
};

export const nestjs: Framework = {
  name: "NestJS",
  description: "Controllers, inherited actions and the global prefix; not its exclusions, versions or `RouterModule`",
  families: ["typescript"],
  packages: [COMMON],
  calls: { setGlobalPrefix },
  decorators: { ...byMethod(capitalized, action), All: action(ANY), Controller: controller },
};
