import type { Framework, LinkedFile, Site } from "../../linker/framework.ts";
import { ANY_FILE, namesAlong, nearestTo } from "../readers.ts";
import { addBridges, namesOfStub, offeredAt } from "./bridges.ts";

const STUB = /(\w+)(?:\/__init__)?\.pyi$/;

/** `names` lead from a top-level package to a function, class or method. */
function link(site: Site, file: LinkedFile, names: readonly string[]): void {
  const modulesAt = (name: string) => nearestTo(file.path, file.foreign.offered("pythonModule", name));
  const at = names.findLastIndex((name, i) => i < names.length - 1 && modulesAt(name).length > 0);
  for (const module of at < 0 ? [] : modulesAt(names[at] as string)) {
    const targets = offeredAt(file, "python", names.slice(at + 1), (all) => nearestTo(module.path, all));
    addBridges(site, file, "ffi_pyo3", targets);
  }
}

function read(file: LinkedFile): void {
  if (!file.foreign.hasOffers("pythonModule")) return;
  const module = STUB.exec(file.path)?.[1];
  if (module) {
    file.eachSite("declares", (site) => link(site, file, [module, ...namesOfStub(site, /^__(?:init|new)__$/)]));
    return;
  }
  file.eachSite("call", (site) => {
    const callee = site.callee.origin();
    if (callee?.how === "named") link(site, file, namesAlong(callee));
  });
}

export const pyo3: Framework = {
  name: "PyO3",
  description:
    "From calls into a `#[pymodule]`, or from its `.pyi` stub, to the `#[pyfunction]`, `#[pyclass]` or method, renames included",
  families: ["python"],
  packages: [],
  files: { matching: ANY_FILE, read },
};
