/** Checkouts to publish, and what a server holds of them. */
import { randomUUID } from "node:crypto";
import { filesOf, readListing, readTexts, storedTexts } from "../../../src/store/team/files.ts";
import { projectKey, publishedProject } from "../../../src/store/team/projects.ts";
import { createProject } from "../../support/project.ts";

export const SHOP = {
  "src/cart.ts": 'import { price } from "@/price";\nexport function total() { return price(); }\n',
  "src/price.ts": "export function price() { return 1; }\n",
  "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
};

export const uniqueName = () => `shop-${randomUUID()}`;

export function checkoutOn(url, files = SHOP, name = uniqueName()) {
  const project = createProject(files);
  const env = { LODEGRAPH_BOLT_URL: url, LXDIG_PROJECT_ID: name, LODEGRAPH_TEAM_TIMEOUT_MS: "60000" };
  const open = () => project.workspaces({ settings: env }).open(project.root, { name });
  function commit(remote) {
    project.git("init", "-q", "-b", "main");
    if (remote) project.git("remote", "add", "origin", remote);
    project.git("add", "-A");
    project.git("commit", "-q", "--allow-empty", "-m", "Change");
  }
  return { project, name, env, open, commit };
}

/** `files` has each path's bytes as text, and `unused` the texts that the record does not need. */
export async function heldOf(bolt, name, branch = "default") {
  const record = await publishedProject(bolt, { name, branch });
  const stored = await storedTexts(bolt, projectKey({ name, branch }));
  if (!record) return { record, files: {}, unused: [...stored] };
  const listed = filesOf(await readListing(bolt, record));
  const used = [...listed.map(({ text }) => text), ...record.pages, ...(record.config ? [record.config] : [])];
  const texts = new Map();
  for await (const [key, bytes] of readTexts(bolt, record, used)) texts.set(key, bytes.toString("latin1"));
  return {
    record,
    files: Object.fromEntries(listed.map(({ path, text }) => [path, texts.get(text)])),
    config: texts.get(record.config),
    unused: [...stored].filter((key) => !texts.has(key)),
  };
}

/** A step that runs `stage` after the files are staged, and before the flip. */
export const stepThat = (stage, more = {}) => ({ name: "test", stage, remove: async () => {}, ...more });
