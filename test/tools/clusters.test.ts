import { expect, test } from "vitest";
import { communitiesFor, communitiesOf } from "../../src/engines/graph/communities.ts";
import { createProject } from "../support/project.ts";
import { toolsOn } from "./shop.ts";

/** Three files that all use each other. */
function group(topic, paths, extra = "") {
  const names = Object.keys(paths);
  const title = (name) => name[0].toUpperCase() + name.slice(1);
  return names.map((name, position) => {
    const others = names.filter((other) => other !== name);
    const text = `${others.map((it) => `import { ${topic}${title(it)}, ${title(it)} } from "../${paths[it]}";`).join("\n")}
${position === 0 ? extra : ""}
export function ${topic}${title(name)}() { ${others.map((it) => `${topic}${title(it)}();`).join(" ")} }
export class ${title(name)} { static run() { ${others.map((it) => `${title(it)}.make();`).join(" ")} } static make() {} }
`;
    return [`${paths[name]}.ts`, text];
  });
}

const FILES = Object.fromEntries([
  ...group("bill", { tax: "billing/tax", refund: "billing/refund", invoice: "mail/invoice" }),
  ...group("send", { smtp: "mail/smtp", queue: "mail/queue", bounce: "mail/bounce" }, 'import "../billing/tax";'),
  ["test/all.test.ts", 'import { billTax } from "../billing/tax";\nexport function check() { billTax(); }\n'],
]);

const samples = ({ data }) => data.clusters.map(({ sample }) => sample.toSorted());

test("clusters follow the edges, not the folders, and are named from their members", async () => {
  const { call } = toolsOn(FILES);
  const files = await call("code_clusters", { type: "file" });
  expect(files.summary).toBe("6 files outside tests, in 2 clusters.");
  expect(files.data).toMatchObject({ type: "file", mode: "leiden", count: 2, total: 2 });
  expect(samples(files)).toEqual([
    ["billing/refund.ts", "billing/tax.ts", "mail/invoice.ts"],
    ["mail/bounce.ts", "mail/queue.ts", "mail/smtp.ts"],
  ]);
  expect(files.data.clusters[1]).toMatchObject({ clusterId: 2, size: 3, label: "mail: bounce, queue, smtp" });

  const classes = await call("code_clusters", { type: "class", count: 1 });
  expect(samples(classes)).toEqual([
    ["billing/refund.ts::Refund#", "billing/tax.ts::Tax#", "mail/invoice.ts::Invoice#"],
  ]);
  expect(classes.omitted).toEqual([{ path: "data.clusters", count: 1, how: "raise count" }]);

  const functions = await call("code_clusters", { type: "function" });
  expect(functions.data.clusters.map(({ label }) => label)).toContainEqual(expect.stringMatching(/^mail: send, /));
});

test("clusters follow an edit, and equal those of a cold index", async () => {
  const { project, call } = toolsOn(FILES);
  await call("code_clusters", { type: "file" });
  const added = { "a/first.ts": 'import { sendSmtp } from "../mail/smtp";\nsendSmtp();\n' };
  project.write(added);
  const updated = await call("code_clusters", { type: "file" });
  expect(samples(updated)[0]).toEqual(["a/first.ts", "mail/bounce.ts", "mail/queue.ts", "mail/smtp.ts"]);
  expect(updated).toEqual(await toolsOn({ ...FILES, ...added }).call("code_clusters", { type: "file" }));
});

test("a project with none of the kind has no clusters", async () => {
  const { data } = await toolsOn({ "a.py": "x = 1\n" }).call("code_clusters", { type: "class" });
  expect(data).toMatchObject({ count: 0, clusters: [], modularity: 0 });
});

test("communities are ranked by the hits that they hold", async () => {
  const hits = ["test/all.test.ts", "mail/queue.ts", "mail/invoice.ts"].map((file) => ({ file }));
  const rows = communitiesFor(await communitiesOf(createProject(FILES).open(), "file"), hits);
  expect(rows.map(({ id }) => id)).toEqual([2, 1]);
  expect(rows[0]).toEqual({
    id: 2,
    label: "mail: bounce, queue, smtp",
    summary: "3 files: mail/bounce.ts, mail/queue.ts, mail/smtp.ts",
    memberCount: 3,
  });
});

test("calls on one state of the tree share one clustering", async () => {
  const workspace = createProject(FILES).open();
  const [first, second] = await Promise.all([communitiesOf(workspace, "file"), communitiesOf(workspace, "file")]);
  expect(second.communities).toBe(first.communities);
});

test("a label has no word of layout, and no word twice", async () => {
  const paths = { one: "src/widget.ts", two: "src/widgets.ts", three: "lib/index.ts" };
  const { data } = await toolsOn(Object.fromEntries(group("draw", paths))).call("code_clusters", { type: "file" });
  expect(data.clusters[0].label).toMatch(/^src: widgets?$/);
});
