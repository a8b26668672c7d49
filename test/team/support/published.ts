/** A checkout that publishes, and processes that answer for it without one. */
import { randomUUID } from "node:crypto";
import { publish } from "../../../src/engines/publish/publish.ts";
import { callTool } from "../../../src/tools/call.ts";
import { Session } from "../../../src/tools/session.ts";
import { createProject } from "../../support/project.ts";

/** `call` gives an envelope as a client gets it. */
function callerOf(options) {
  const session = new Session({ rebuildWaitMs: undefined, ...options });
  const call = async (tool, input = {}) =>
    JSON.parse(JSON.stringify(await callTool(tool, input, { session, takesWorkspace: true })));
  return { call, session, workspaces: options.workspaces };
}

export function createCheckout(url, files) {
  const [project, name] = [createProject(files), `shop-${randomUUID().slice(0, 8)}`];
  project.git("init", "-q", "-b", "main");
  project.git("add", "-f", ".");
  project.git("commit", "-qm", name);
  const workspaces = project.workspaces({ settings: { LODEGRAPH_BOLT_URL: url } });
  const workspace = workspaces.open(project.root, { name });
  const caller = callerOf({ workspaces, start: { root: project.root, name } });
  return { ...project, ...caller, name, workspace, publish: (options) => publish(workspace, options) };
}

/** Several may share a `host`, and so its data folder. */
export function createReader(url, { host = createProject(), settings = {}, serving = false } = {}) {
  const workspaces = host.workspaces({ serving, settings: { LODEGRAPH_BOLT_URL: url, ...settings } });
  return { host, ...callerOf({ workspaces, start: { root: host.root }, noFolder: true }) };
}
