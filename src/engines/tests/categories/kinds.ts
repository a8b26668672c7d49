/** The four kinds of test, and the signs of each in a file's path and text. */

export const TEST_KINDS = ["unit", "integration", "performance", "e2e"] as const;
export type TestKind = (typeof TEST_KINDS)[number];

/** `timeoutMs` is lxDIG's advice for one test. `guessMs` stands in for a file that was never timed. */
export const KINDS: Record<TestKind, { words: readonly string[]; timeoutMs: number; guessMs: number }> = {
  unit: { words: ["unit"], timeoutMs: 5000, guessMs: 500 },
  integration: { words: ["integration", "integ", "functional"], timeoutMs: 15_000, guessMs: 3000 },
  performance: {
    words: ["performance", "perf", "bench", "benches", "benchmark", "benchmarks", "stress"],
    timeoutMs: 30_000,
    guessMs: 10_000,
  },
  e2e: { words: ["e2e", "endtoend", "acceptance", "cypress", "cy", "playwright"], timeoutMs: 60_000, guessMs: 15_000 },
};

const KIND_BY_WORD = new Map(TEST_KINDS.flatMap((kind) => KINDS[kind].words.map((word) => [word, kind] as const)));

/** The kind that a folder, tag or category's id names, such as `integration-tests` or `E2ETest`. */
export function kindNamed(name: string): TestKind | undefined {
  return KIND_BY_WORD.get(
    name
      .replace(/[^a-z\d]/gi, "")
      .toLowerCase()
      .replace(/^tests?|(?:test|spec)s?$/g, ""),
  );
}

const PLACES: readonly (readonly [RegExp, TestKind])[] = [
  [/[a-z\d]IT\.(?:java|kt|scala)$|(?:^|\/)src\/it\/|(?:^|\/)spec\/requests\//, "integration"],
  // Cargo's own name for the files of `tests/`.
  [/(?:^|\/)(?<!src\/)tests\/.*\.rs$/, "integration"],
  [/(?:^|\/)(?:spec\/(?:system|features)|test\/system)\/.*\.rb$/, "e2e"],
];
const NAME_ENDING =
  /(?:^|[a-z\d])(Integration|Functional|Performance|Perf|Benchmark|E2[Ee]|EndToEnd|Acceptance)Tests?$/;

/** The file's name decides, then the nearest folder that says anything. */
export function kindByPath(path: string): TestKind | undefined {
  const folders = path.split("/");
  const name = (folders.pop() as string).replace(/\.\w+$/, "");
  // Only the last word counts, since `integration_service.test.ts` is about a subject of that name.
  const last = name
    .replace(/[._-](?:test|spec)s?$/, "")
    .split(/[._-]/)
    .at(-1) as string;
  const byFolder = folders.map(kindNamed).findLast((kind) => kind !== undefined);
  const byName = kindNamed(NAME_ENDING.exec(name)?.[1] ?? last);
  // `unit_test.go` mostly tests a unit of measure, so there the folder knows better.
  return (
    (byName === "unit" ? (byFolder ?? byName) : (byName ?? byFolder)) ?? PLACES.find(([place]) => place.test(path))?.[1]
  );
}

/** Each captures text whose words may name a kind. */
const TAGS = [
  /^[ \t]*(?:@|pytestmark\b.{0,200}?)(?:pytest\.)?mark\.(\w+)/gm,
  /^[ \t]*@(?:Tag|Category)\(([^)\n]{1,200})/gm,
  /^\/\/go:build (.{1,200})/gm,
  /^(?:RSpec\.)?describe\b.{0,200}?, (:\w+|\w+: true)/gm,
];
const SIGNS: readonly (readonly [RegExp, TestKind])[] = [
  [/(?:from|require\() ?["'](?:@playwright\/test|puppeteer|selenium-webdriver|webdriverio)["']/, "e2e"],
  [/^(?:from|import) (?:playwright|selenium|org\.openqa\.selenium)\b/m, "e2e"],
  [/^(?:RSpec\.)?describe\b.{0,200}type: :(?:system|feature)\b/m, "e2e"],
  [/^(?:RSpec\.)?describe\b.{0,200}type: :request\b/m, "integration"],
  [/^@(?:SpringBootTest|QuarkusIntegrationTest|Testcontainers)\b|^(?:from|import) testcontainers\b/m, "integration"],
];

/** A file with marks of several kinds is of the slowest. */
export function kindByMarks(text: string): TestKind | undefined {
  const words = TAGS.flatMap((tag) => [...text.matchAll(tag)].flatMap(([, tags]) => tags?.match(/!?\w+/g) ?? []));
  const kinds = new Set([
    ...words.filter((word) => !word.startsWith("!")).map(kindNamed),
    ...SIGNS.filter(([sign]) => sign.test(text)).map(([, kind]) => kind),
  ]);
  if (/^func Benchmark/m.test(text) && !/^func (?:Test(?!Main\b)|Example|Fuzz)/m.test(text)) kinds.add("performance");
  return TEST_KINDS.findLast((kind) => kinds.has(kind));
}
