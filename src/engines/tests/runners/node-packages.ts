/** What the JavaScript runners share: whose a file is, and where a package's program lies. */
import path from "node:path";
import { parse } from "jsonc-parser";
import { namesIn, nearestWith, textAt, upFrom } from "./files.ts";
import type { Command, Place, Runner } from "./runner.ts";

interface Manifest {
  readonly scripts?: Record<string, unknown>;
  readonly dependencies?: object;
  readonly devDependencies?: object;
  readonly bin?: string | Record<string, string>;
}

function manifestIn(folder: string): Manifest {
  return parse(textAt(folder, "package.json")) ?? {};
}

const SIGNS = {
  vitest: { module: "vitest", script: /\bvitest\b/, config: /^vitest\.(?:config|workspace)\./ },
  jest: { module: "@jest/globals", script: /\bjest\b/, config: /^jest\.config\./ },
  mocha: { module: "mocha", script: /\b_?mocha\b/, config: /^\.mocharc\./ },
  "node:test": { module: "node:test", script: /\b(?:node|tsx)\b.* --test\b/, config: undefined },
};
type Name = keyof typeof SIGNS;
const NAMES = Object.keys(SIGNS) as Name[];

/** The runners that a folder sets up, the one of its `test` script first. */
function runnersOf(folder: string): Name[] {
  const manifest = manifestIn(folder);
  const [files, packages] = [namesIn(folder), { ...manifest.dependencies, ...manifest.devDependencies }];
  return [
    ...NAMES.filter((name) => SIGNS[name].script.test(String(manifest.scripts?.test))),
    ...NAMES.filter((name) => files.some((file) => SIGNS[name].config?.test(file))),
    ...NAMES.filter((name) => name in packages),
  ];
}

/** What the file imports decides; else the nearest folder that sets up a runner. */
export function claimFor(name: Name): Runner["claim"] {
  return (file, root) => {
    if (!/\.[cm]?[jt]sx?$/.test(file)) return undefined;
    const imports = [
      ...textAt(file).matchAll(/^(?:import|\}|const|let|var)\b.{0,200}?(?:from|require\() ?["']([^"'\n]+)/gm),
    ];
    if (imports.some(([, module]) => module === "@playwright/test" || module === "bun:test")) return undefined;
    const imported = NAMES.find((other) => imports.some(([, module]) => module === SIGNS[other].module));
    if (imported && imported !== name) return undefined;
    for (const folder of upFrom(path.dirname(file), root)) {
      const runners = runnersOf(folder);
      if (imported ? runners.includes(name) : runners[0] === name) return folder;
      if (!imported && runners.length > 0) return undefined;
    }
    return imported && (nearestWith(file, root, "package.json") ?? root);
  };
}

/** The options of these names, with their values, that the package's `test` script gives the runner. */
export function scriptOptions(name: Name, folder: string, wanted: RegExp): string[] {
  const steps = String(manifestIn(folder).scripts?.test).split(/&&|\|\||;/);
  const step = steps.find((some) => SIGNS[name].script.test(some)) ?? "";
  // Words before the runner's name belong to a wrapper, such as a coverage tool.
  const words = step
    .slice(step.search(SIGNS[name].script))
    .split(/\s+/)
    .map((word) => word.replace(/["']/g, ""));
  return words.flatMap((word, at) => {
    if (!wanted.test(word.replace(/=.*/, ""))) return [];
    return word.includes("=") || /^--experimental-(?!loader)/.test(word) ? [word] : words.slice(at, at + 2);
  });
}

export function scriptMentions(folder: string, text: string): boolean {
  return String(manifestIn(folder).scripts?.test).includes(text);
}

/** The package's own script under this Node.js, found as an import would find it. No shim, so no shell. */
export function packageProgram(
  name: string,
  { folder }: Place,
  args: string[],
  nodeArgs: string[] = [],
): Command | string {
  for (const outer of upFrom(folder, path.parse(folder).root)) {
    const home = path.join(outer, "node_modules", name);
    const { bin } = manifestIn(home);
    const script = typeof bin === "string" ? bin : bin?.[name];
    if (script) return [process.execPath, ...nodeArgs, path.join(home, script), ...args];
  }
  return `${name} is not in node_modules; install the project's dependencies`;
}
