import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, test } from "vitest";
import { exportRows } from "../src/engines/export.ts";
import { createWorkspaces } from "../src/workspace/workspaces.ts";

const LAYERS = "model languages linker frameworks store indexer workspace engines tools mcp cli".split(" ");
const folderOf = (file) => file.split("/")[0];

test("a folder imports only from those above it in docs/architecture.md", async () => {
  const home = mkdtempSync(path.join(tmpdir(), "lodegraph-layers-"));
  const workspaces = createWorkspaces({ serving: false, home, env: {} });
  const imports = await workspaces
    .open(path.join(import.meta.dirname, "../src"))
    .read(({ graph }) => [...exportRows(graph)].filter((row) => row.type === "IMPORTS"));
  await workspaces.close();
  rmSync(home, { recursive: true });

  expect(imports.length).toBeGreaterThan(100);
  const isAllowed = ({ from, to }) => {
    const [importer, imported] = [folderOf(from.file), folderOf(to.file)];
    // The linker and the store know languages only through the model's interfaces.
    if (importer === "linker" || importer === "store") return imported === importer || imported === "model";
    return LAYERS.includes(imported) && LAYERS.indexOf(imported) <= LAYERS.indexOf(importer);
  };
  const wrong = imports
    .filter((edge) => !isAllowed(edge))
    .map(({ from, to, line }) => `${from.file}:${line} ${to.file}`);
  expect(wrong, "move what is shared up to a folder that both may import").toEqual([]);
});
