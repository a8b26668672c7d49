/** What pytest and unittest share: the project's folder and its interpreter. */
import path from "node:path";
import { holds, namesIn, nearestWith, textAt, upFrom } from "./files.ts";
import { findProgram, IS_WINDOWS, startable } from "./programs.ts";
import type { Command, Place } from "./runner.ts";

const MANIFESTS = ["pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg", "setup.py"];

export function pythonFolder(file: string, root: string): string | undefined {
  return file.endsWith(".py") ? (nearestWith(file, root, ...MANIFESTS) ?? root) : undefined;
}

/** The nearest virtual environment of the project; else the active one. */
function environmentOf({ folder, root }: Place): string | undefined {
  const own = upFrom(folder, root).flatMap((outer) =>
    [".venv", "venv", "env", ".env"].map((name) => path.join(outer, name)),
  );
  return own.find((place) => holds(place, "pyvenv.cfg")) ?? (process.env.VIRTUAL_ENV || undefined);
}

export function python(place: Place, module: string): Command | string {
  const environment = environmentOf(place);
  const program = environment
    ? findProgram(path.resolve(environment, IS_WINDOWS ? "Scripts" : "bin", "python"))
    : (findProgram(IS_WINDOWS ? "python" : "python3") ?? findProgram(IS_WINDOWS ? "py" : "python"));
  if (program) return startable(program, place.folder, ["-m", module]);
  return environment ? `the virtual environment ${environment} has no working python` : "python is not on the PATH";
}

/** Whether the project or its environment shows any sign of pytest. */
export function usesPytest(file: string, place: Place): boolean {
  if (/^(?:import|from) pytest\b/m.test(textAt(file))) return true;
  if (nearestWith(file, place.root, "conftest.py", "pytest.ini", "pytest.toml")) return true;
  if (MANIFESTS.some((name) => textAt(place.folder, name).includes("pytest"))) return true;
  const environment = environmentOf(place);
  return (
    environment !== undefined &&
    namesIn(environment, IS_WINDOWS ? "Scripts" : "bin").some((name) => name.startsWith("pytest"))
  );
}
