import { execFileSync } from "node:child_process";

/** Parsers run from `dist/`, so every test run starts with a build. */
export default function build() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
