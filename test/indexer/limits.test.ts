import { expect, test, vi } from "vitest";
import { Linker } from "../../src/linker/linker.ts";
import { createProject, exportOf, indexedFiles, problemsOf } from "../support/project.ts";

vi.mock("../../src/indexer/discovery/skips.ts", async (original) => ({ ...(await original()), MAX_FILES: 3 }));

test("a project with too many files is refused before any is parsed", async () => {
  const project = createProject({ "a.py": "", "b.py": "", "c.py": "", "d.py": "", "uncounted.txt": "" });
  const workspace = project.open();
  const phases = new Set();
  const update = workspace.update({ onProgress: ({ phase }) => phases.add(phase) });
  await expect(update).rejects.toMatchObject({ code: "TOO_MANY_FILES" });
  expect([...phases]).toEqual(["discovering"]);
  project.remove("d.py");
  expect(await indexedFiles(workspace)).toHaveLength(3);
});

test("a file that cannot be linked is named, and is tried again when others change", async () => {
  const project = createProject({ "a.py": "def f(): pass\nf()\n", "b.py": "def g(): pass\ng()\n" });
  const workspace = project.open();
  const callees = async () => (await exportOf(workspace)).flatMap((row) => (row.type === "CALLS" ? row.to.name : []));
  vi.spyOn(Linker.prototype, "link").mockImplementationOnce(() => {
    throw new RangeError("too deep");
  });
  expect(await problemsOf(workspace)).toEqual({ "a.py": "error: its references could not be linked: too deep" });
  expect(await callees()).toEqual(["g"]);
  project.write({ "c.py": "" });
  expect(await problemsOf(workspace)).toEqual({});
  expect(await callees()).toEqual(["f", "g"]);
});
