/** Qdrant's own engine on loopback, from PyPI. It needs Python 3.10 or later. */
import { execFileSync, spawn } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const REQUIREMENTS = path.join(import.meta.dirname, "requirements.txt");
const IS_WINDOWS = process.platform === "win32";
const pythonIn = (folder) => path.join(folder, IS_WINDOWS ? "Scripts/python.exe" : "bin/python");

function python() {
  const digest = createHash("sha256").update(readFileSync(REQUIREMENTS)).digest("hex");
  const folder = path.join(tmpdir(), `lodegraph-qdrant-${digest.slice(0, 12)}`);
  if (existsSync(folder)) return pythonIn(folder);
  const draft = mkdtempSync(`${folder}-`);
  const options = { stdio: ["ignore", 2, 2] };
  execFileSync(IS_WINDOWS ? "python" : "python3", ["-m", "venv", draft], options);
  execFileSync(pythonIn(draft), ["-m", "pip", "install", "-q", "--only-binary=:all:", "-r", REQUIREMENTS], options);
  try {
    renameSync(draft, folder);
  } catch (error) {
    // Another run was first.
    if (!existsSync(folder)) throw error;
    rmSync(draft, { recursive: true });
  }
  return pythonIn(folder);
}

export async function startQdrant() {
  const [program, key] = [python(), randomUUID()];
  const folder = mkdtempSync(path.join(tmpdir(), "lodegraph-qdrant-run-"));
  const child = spawn(program, [path.join(import.meta.dirname, "qdrant_adapter.py"), folder, "0"], {
    env: { ...process.env, QDRANT_API_KEY: key },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  const [port] = await Promise.race([once(child.stdout, "data"), ended.then(() => [])]);
  if (!port) throw new Error("The Qdrant adapter did not start.");
  const stop = async () => {
    child.stdin.end();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  };
  return { url: `http://:${key}@127.0.0.1:${Number(port)}`, folder, stop };
}
