/**
 * Many clients on projects that have the same files and symbols, during edits. Only each project's mark tells their
 * answers apart. The benchmark and a test share this.
 */
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { connectOverHttp, REVISIONS } from "./http.mjs";
import { randomFrom } from "./measure.mjs";

const EDIT_INTERVAL_MS = 100;
const MARK = /mark(\d+)v(\d+)/g;

/** Each answer holds the mark of the module that it is about. */
const QUESTIONS = [
  // Rows beyond the first would, by design, be the labelled matches of other projects.
  (at) => ["code_search_symbol", { query: `step${at}mark`, limit: 1 }],
  (at) => ["code_trace_path", { function_name: `step${at}`, direction: "inbound" }],
  (at) => ["code_explain", { element: `step${at}` }],
  (at) => ["semantic_slice", { symbol: `step${at}` }],
  (at) => ["code_analyze_impact", { symbol_name: `step${at}` }],
];

function writeModule({ root, number, versions }, at) {
  const mark = `mark${number}v${versions[at]}`;
  const next = at % 10 === 9 || at === versions.length - 1 ? undefined : `step${at + 1}`;
  const text = [
    next ? `import { ${next} } from "./module${at + 1}";` : "",
    `export function step${at}(count: number): string {\n  return "${mark}" + ${next ? `${next}(count)` : "count"};\n}`,
    `export function step${at}${mark}(): string {\n  return step${at}(1);\n}\n`,
  ].join("\n");
  // As an editor saves, so that no question meets half a file.
  const draft = `${root}.draft`;
  writeFileSync(draft, text);
  renameSync(draft, path.join(root, `module${at}.ts`));
}

export function writeProjects(folder, count, files) {
  return Array.from({ length: count }, (_, number) => {
    const project = { root: path.join(folder, `shop${number}`), number, versions: Array(files).fill(0) };
    mkdirSync(project.root, { recursive: true });
    for (let at = 0; at < files; at++) writeModule(project, at);
    return project;
  });
}

/** Clients with a session choose their project by a tool, and the others by URL or by argument in turn. */
async function join(url, project, revision, turn) {
  const way = revision !== "2026-07-28" ? "tool" : ["url", "argument"][turn % 2];
  const query = way === "url" ? `?workspace=${encodeURIComponent(project.root)}` : "";
  const { client, call } = await connectOverHttp(`${url}/mcp${query}`, REVISIONS[revision]);
  const ask = (name, input) => call(name, way === "argument" ? { ...input, workspace: project.root } : input);
  if (way === "tool") await ask("graph_set_workspace", { workspaceRoot: project.root });
  // The first index is no part of the measurement.
  while ((await ask("code_search_symbol", { query: "step0" })).error?.code === "INDEX_NOT_READY");
  return { client, ask, project };
}

function faultOf(envelope, project, leastVersion) {
  if (!envelope.ok) return ["errors", envelope.summary];
  const marks = [...JSON.stringify(envelope).matchAll(MARK)].map(([, number, version]) => [+number, +version]);
  if (marks.length === 0) return ["errors", `No mark in: ${envelope.summary}`];
  if (marks.some(([number]) => number !== project.number)) return ["wrong", envelope.summary];
  if (envelope.stale || !marks.some(([, version]) => version >= leastVersion)) return ["stale", envelope.summary];
}

export async function crowd(url, projects, { clients, calls, revisions }) {
  const random = randomFrom(9);
  const pick = (length) => Math.floor(random() * length);
  const members = await Promise.all(
    Array.from({ length: clients }, (_, at) =>
      join(url, projects[at % projects.length], revisions[at % revisions.length], Math.floor(at / revisions.length)),
    ),
  );
  const result = { errors: [], wrong: [], stale: [], times: [], edits: 0, seconds: 0 };
  const editor = setInterval(() => {
    const project = projects[result.edits++ % projects.length];
    const at = pick(project.versions.length);
    project.versions[at] = result.edits;
    writeModule(project, at);
  }, EDIT_INTERVAL_MS);

  let begun = 0;
  async function work({ ask, project }) {
    while (begun < calls) {
      const at = pick(project.versions.length);
      const [name, input] = QUESTIONS[begun++ % QUESTIONS.length](at);
      const [leastVersion, began] = [project.versions[at], performance.now()];
      const envelope = await ask(name, input).catch((error) => ({ ok: false, summary: String(error) }));
      result.times.push(performance.now() - began);
      const [kind, detail] = faultOf(envelope, project, leastVersion) ?? [];
      if (kind) result[kind].push(`${name} in shop${project.number}: ${detail}`);
    }
  }
  const began = performance.now();
  await Promise.all(members.map(work)).finally(() => clearInterval(editor));
  result.seconds = (performance.now() - began) / 1000;
  await Promise.all(members.map(({ client }) => client.close()));
  return result;
}
