/** Real repositories at pinned versions, from the npm and Python registries. */
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const run = (command, args, cwd) => execFileSync(command, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });

const fromNpm = (spec) => (download, target) => {
  // `npm run` names its own script, which starts without a shell on every platform.
  const [command, ...args] = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ["npm"];
  run(command, [...args, "pack", "--silent", "--ignore-scripts", spec], download);
  run("tar", ["-xf", readdirSync(download)[0]], download);
  for (const part of ["src", "package.json"]) renameSync(path.join(download, "package", part), path.join(target, part));
};

const fromPyPi = (spec, folder) => (download, target) => {
  const python = process.platform === "win32" ? "python" : "python3";
  run(python, ["-m", "pip", "download", "--quiet", "--no-deps", "--only-binary", ":all:", spec], download);
  run(python, ["-m", "zipfile", "-e", readdirSync(download)[0], "."], download);
  const isPython = (file) => !path.extname(file) || file.endsWith(".py");
  cpSync(path.join(download, folder), path.join(target, folder), { recursive: true, filter: isPython });
};

export const CORPORA = {
  rxjs: fromNpm("rxjs@7.8.2"),
  three: fromNpm("three@0.180.0"),
  effect: fromNpm("effect@3.17.7"),
  django: fromPyPi("Django==3.2.25", "django"),
};

function downloaded(name) {
  const cache = path.join(tmpdir(), "lodegraph-bench");
  const folder = path.join(cache, name);
  if (existsSync(folder)) return folder;
  mkdirSync(cache, { recursive: true });
  const [download, target] = [mkdtempSync(`${folder}-`), mkdtempSync(`${folder}-`)];
  CORPORA[name](download, target);
  rmSync(download, { recursive: true });
  renameSync(target, folder);
  return folder;
}

let scratch;

/** A folder that is removed when the benchmark ends. */
export function scratchFolder() {
  if (!scratch) {
    scratch = mkdtempSync(path.join(tmpdir(), "lodegraph-bench-run-"));
    process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  }
  return mkdtempSync(scratch + path.sep);
}

/** A scratch copy of a pinned corpus, or of any folder, for a benchmark to edit. */
export function copyOf(nameOrFolder) {
  const source = Object.hasOwn(CORPORA, nameOrFolder) ? downloaded(nameOrFolder) : path.resolve(nameOrFolder);
  if (!existsSync(source)) {
    throw new Error(`${nameOrFolder} is no folder, and none of: ${Object.keys(CORPORA).join(", ")}`);
  }
  const copy = path.join(scratchFolder(), path.basename(source));
  cpSync(source, copy, { recursive: true });
  return copy;
}
