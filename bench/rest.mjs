// node bench/rest.mjs URL PROJECT [--edit]
// Against a running `lodegraph serve`: times paths between fixed pairs of a project's most called symbols and their
// callers. With --edit, it also adds and removes a file, and times each `index` event. So give it a copy.
import { rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { median, millisecondsOf, percentile } from "./support/measure.mjs";

const PAIRS = 200;
const EDITS = 10;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { edit: { type: "boolean" } } });
const [url, project] = positionals;
if (!project) throw new Error("Name a server and a project: node bench/rest.mjs URL PROJECT [--edit]");
const query = new URLSearchParams({ project });

async function ask(route, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${url}/api/codegraph/${route}`, body && post);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function report(what, times) {
  const [middle, high, most] = [median(times), percentile(times, 0.95), Math.max(...times)].map(Math.round);
  console.log(`${what}: median ${middle} ms, 95th percentile ${high} ms, slowest ${most} ms`);
}

const ids = (await ask(`architecture?${query}`)).nodes.map(({ metadata }) => JSON.parse(metadata).id);
const replies = [];
const times = [];
for (let i = 0; i < PAIRS; i++) {
  const pair = { project, from: ids[(i * 37 + 1) % ids.length], to: ids[(i * 101) % ids.length] };
  times.push(await millisecondsOf(async () => replies.push(await ask("trace", pair))));
}
const [joined, cut] = [replies.filter(({ paths }) => paths.length > 0), replies.filter(({ complete }) => !complete)];
report(`${PAIRS} traces (${joined.length} with a path, ${cut.length} stopped at a bound)`, times);

if (values.edit) {
  const { root_path } = (await ask("projects")).find(({ name }) => name === project);
  const file = path.join(root_path, `benchmark_${process.pid}.py`);
  const events = (await fetch(`${url}/api/events?${query}`)).body.pipeThrough(new TextDecoderStream()).getReader();
  const nextIndex = async () => {
    for (let text = ""; !text.includes("event: index"); ) {
      const { done, value } = await events.read();
      if (done) throw new Error("The stream ended");
      text += value;
    }
  };
  await nextIndex();
  const delays = [];
  try {
    for (let i = 0; i < EDITS; i++) {
      // Uneven, so that the edits do not keep step with the server's timer.
      await sleep(100 + i * 17);
      writeFileSync(file, `def added_${i}(): pass\n`);
      delays.push(await millisecondsOf(nextIndex));
    }
  } finally {
    rmSync(file, { force: true });
    await events.cancel();
  }
  report(`${EDITS} edits until their event`, delays);
}
