/** What the settings of JavaScript's runners load before each test. Settings are read as text, never run. */
import { LodegraphError } from "../../../model/errors.ts";
import { fileNameOf, folderOf, resolvePath } from "../../../model/paths.ts";
import type { FileRecord, FileRecords } from "../../dependencies/records.ts";

const RUNNER_SETTINGS =
  /^(?:(?:vitest|vite|jest|playwright|cypress)\.(?:[\w-]+\.)*(?:config|workspace|projects)(?:\.[\w-]+)*\.\w+|\.mocharc\.\w+|package\.json)$/;
const SETUP_KEY =
  /\b(?:setupFiles\w*|global(?:Setup|Teardown)|(?:test)?[eE]nvironment|snapshotSerializers|moduleNameMapper|transform|require|import|file)["']?\s*:\s*(\[[^\]]{0,4000}\]|\{[^}]{0,4000}\}|(?:\s*- .*)+|.*)/g;
const SETUP_FLAG = /\s(?:-r|--require|--import|--loader|--file|--test-global-setup)[ =]([\w@./-]+)/g;
const RUNNER_SECTION = /"(?:jest|mocha)"\s*:\s*\{.*/s;
const ENTRY_POINTS = /"exports"\s*:\s*\{(?:[^{}]|\{[^{}]*\})*\}/;
const ENDINGS = ["", ".ts", ".js", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", ".cts", "/index.ts", "/index.js"];

interface Mentions {
  readonly paths: readonly string[];
  readonly checksTypes: boolean;
}

export interface RunnerSetup {
  /** It holds for the tests in this folder. */
  readonly folder: string;
  readonly files: readonly FileRecord[];
  /** Whether a type error fails a test, as under ts-jest. */
  readonly checksTypes: boolean;
}

const mentions = new WeakMap<FileRecord, Mentions>();

function mentionsIn(path: string, text: string): Mentions {
  // Outside its runners' sections, package.json uses `import` and `require` for the package's own entry points.
  const sections =
    fileNameOf(path) === "package.json" ? (RUNNER_SECTION.exec(text)?.[0] ?? "").replace(ENTRY_POINTS, "") : text;
  const values = [...sections.matchAll(SETUP_KEY), ...text.matchAll(SETUP_FLAG)].map(([, value]) => value as string);
  return {
    paths: values.flatMap((value) => value.replaceAll("<rootDir>", ".").match(/[\p{L}\p{N}_@./-]+/gu) ?? []),
    checksTypes: /\bts-jest\b|\bts-mocha\b|\bts-node\/(?:register|esm)(?![/\w])/.test(text),
  };
}

export function runnerSetups(
  files: readonly FileRecord[],
  { byPath }: FileRecords,
  readSource: (path: string) => string,
): RunnerSetup[] {
  return files.flatMap((settings) => {
    if (settings.language === "go" || !RUNNER_SETTINGS.test(fileNameOf(settings.path))) return [];
    try {
      if (!mentions.has(settings)) mentions.set(settings, mentionsIn(settings.path, readSource(settings.path)));
    } catch (error) {
      // Only an index that is behind names a file that is gone, and its answer says that it is stale.
      if (error instanceof LodegraphError) return [];
      throw error;
    }
    const { paths, checksTypes } = mentions.get(settings) as Mentions;
    const folder = folderOf(settings.path);
    const named = paths.flatMap((written) => {
      const path = resolvePath(folder, written);
      return ENDINGS.flatMap((ending) => (path && byPath.get(path + ending)) || []).slice(0, 1);
    });
    return { folder, files: [settings, ...named], checksTypes };
  });
}
