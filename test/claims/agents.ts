import path from "node:path";
import { callTool } from "../../src/tools/call.ts";
import { Session } from "../../src/tools/session.ts";
import { createProject } from "../support/project.ts";

export const SHOP = {
  "src/a/cart.ts": `import { tax } from "../ab/tax";
export class Cart {
  total() {
    return tax();
  }
  clear() {}
}
`,
  "src/ab/tax.ts": "export function tax() {\n  return 2;\n}\nexport function load() {}\n",
  "src/other.ts": "export function load() {}\n",
};

/** A repository with a second worktree. Each `agent()` is one connection. */
export function createRepository(files = SHOP) {
  const project = createProject(files);
  const branch = path.join(project.scratch, "branch");
  project.git("init");
  project.git("add", ".");
  project.git("commit", "-m", "Start");
  project.git("worktree", "add", branch);
  const shared = project.workspaces();
  const agent = ({ root = project.root, ...options } = {}) => {
    const workspaces = Object.keys(options).length > 0 ? project.workspaces(options) : shared;
    const session = new Session({ workspaces, start: { root }, rebuildWaitMs: options.serving ? 0 : undefined });
    const call = async (name, input = {}) =>
      JSON.parse(JSON.stringify(await callTool(name, { profile: "debug", ...input }, { session })));
    const claim = (targetId, more = {}) => call("agent_claim", { targetId, intent: "edit", ...more });
    return { session, call, claim, overview: async () => (await call("coordination_overview")).data };
  };
  return { ...project, branch, agent };
}

/** What a second agent hears while a first holds a target, and then the other way round. */
export async function statusesOf(first, second, a, b) {
  const statuses = [];
  for (const [held, asked] of [
    [a, b],
    [b, a],
  ]) {
    const answers = [await first.claim(held), await second.claim(asked)];
    statuses.push(
      answers[0].data?.status === "ok" ? (answers[1].data?.status ?? answers[1].summary) : answers[0].summary,
    );
    for (const { data } of answers) if (data?.claimId) await first.call("agent_release", { claimId: data.claimId });
  }
  return statuses;
}
