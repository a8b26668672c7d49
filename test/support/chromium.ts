import { existsSync } from "node:fs";
import path from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

export const NO_CHROMIUM = "No Chromium was found. Put `chromium` on the PATH, or set LODEGRAPH_CHROMIUM to its file.";

/** The file that LODEGRAPH_CHROMIUM names, or else the first browser on the PATH. */
export function findChromium(env = process.env) {
  const chosen = env.LODEGRAPH_CHROMIUM;
  if (chosen && !existsSync(chosen)) throw new Error(`LODEGRAPH_CHROMIUM names ${chosen}, which does not exist.`);
  const folders = (env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return chosen || NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}

/** Vitest's global setup. It speaks last, where the notice is seen. */
export default function announce() {
  if (findChromium() || process.env.CI) return;
  return () => console.warn(`\nThe tests of the web page (test/web) were SKIPPED. ${NO_CHROMIUM}\n`);
}
