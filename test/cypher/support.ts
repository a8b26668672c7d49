import { onTestFinished } from "vitest";
import { EmbeddedCypher } from "../../src/engines/cypher/embedded.ts";
import { runCypher } from "../../src/engines/cypher/query.ts";
import { pinnedCode } from "../../src/engines/memory/pinned-code.ts";
import { pinsFor } from "../../src/engines/memory/pins.ts";
import { claim, episode, feature, task, write } from "../memory/records.ts";

/** A Cypher process of its own on a workspace. `rows` gives sorted rows, each joined by spaces. */
export function cypherOn(workspace) {
  const backend = new EmbeddedCypher(workspace);
  onTestFinished(() => backend.close());
  const run = (query, limit = 100_000) => runCypher(workspace, query, { limit, backend });
  const rows = async (query) => (await run(query)).rows.map((row) => row.map(String).join(" ")).sort();
  return { backend, run, rows };
}

/** Every label and type of the memory, about SHOP. */
export async function fillMemory(workspace) {
  const about = { entities: ["checkout"], content: "Why" };
  const { pins } = await workspace.read(({ graph }) => pinsFor(pinnedCode(workspace, graph), about));
  await write(workspace, {
    addEpisodes: [
      episode("e1", { ...about, pins }),
      episode("e2", { agentId: "bob", timestamp: 2 }),
      episode("l1", { type: "LEARNING", timestamp: 3, pins, metadata: { confidence: 0.7 } }),
    ],
    claims: [
      claim("c1", "ann", "src/db.ts", { taskId: "t1" }),
      claim("c2", "bob", "t1", { target: { kind: "task", id: "t1" } }),
      claim("c3", "cy", "src", { expiresAt: 2 }),
    ],
    tasks: [task("t1")],
    features: [feature("f1", { files: ["src"] })],
  });
}

export const SHOP = {
  "src/db.ts": "/** Writes a row. */\nexport function save(row: string) {}\nexport default class Store {}\n",
  "src/cart.ts": `import Store, { save } from "./db";
import { readFile } from "node:fs";
export interface Priced { total(): number }
export class Cart extends Store implements Priced {
  total() { return 1; }
  async add(item: string) { save(label(item)); }
}
const label = (item: string) => item;
`,
  "src/app.ts": `import { Cart } from "./cart";
export async function checkout(cart: Cart) { await cart.add("a"); }
function main() { checkout(new Cart()); }
function boot() { main(); }
function long() {${"\n".repeat(81)}}
`,
  "test/cart.test.ts": 'import { Cart } from "../src/cart";\nit("totals", () => { new Cart().total(); });\n',
  "README.md": "# Shop\n\nSells things.\n\nCheaply.\n\nSetup\n-----\n\nRun it.\n",
};

/** Eighteen edge types need a few frameworks. */
export const SERVICE = {
  "api/app.py": `import os, api.tools
from fastapi import FastAPI
from api.tools import (
    traced,
    clean,
)
app = FastAPI()

@app.get("/users")
@traced
def users():
    return sorted([os.environ["SHOP_TOKEN"]], key=clean)
`,
  "api/tools.py": "def traced(f):\n    return f\n\ndef clean(text):\n    return text\n",
  "api/test_tools.py": "from api.tools import clean\n\ndef test_clean():\n    clean('a')\n",
  "web/client.ts": 'export function load() { return fetch("/users"); }\n',
  ".env.example": "SHOP_TOKEN=\n",
  "compose.yaml": "services:\n  api:\n    image: api\n    environment:\n      SHOP_TOKEN: x\n",
  "native/main.c": '#include <stdio.h>\n#include "util.h"\nint main() { return util(); }\n',
  "native/util.h": "int util() { return 0; }\n",
};

export const NOTES = {
  "docs/saving.md": "# Saving\n\nCall `save()`, `purge` or `total`.\n",
  "lib/limits.ts":
    "export const MAX_ROWS = 9;\nconst clamp = () => { let local = 1; };\nnamespace Inner { export let depth = 1; }\n",
  "lib/limits.py": "import os\nMAX_ROWS = 9\nclass Limit:\n    field = 1\n",
  "lib/limits.go": "package lib\n\nconst MaxRows = 9\n\nvar open bool\n",
};
