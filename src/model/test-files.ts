/** What counts as a test. Rankings, dead code and TESTS edges all go by this. */

const TEST_FOLDER =
  /(?:^|\/)(?:[Tt]ests?|specs?|__tests__|testdata|e2e|cypress|integration_test|(?:android|common|jvm|integration)Test|[^/]+\.(?:Unit|Integration)?Tests?|[^/]*[a-z]Tests)\//;

const TEST_NAME = [
  /(?:^|\/)(?:test_[^/]*|tests?\.\w+|test-[^/]*\.[Rr])$/,
  /[._-](?:test|spec)\.\w+$/,
  /\.(?:cy|e2e|e2e-spec|test-d)\.[cm]?[jt]sx?$/,
  /_(?:unittest\.(?:cc|cpp)|(?:SUITE|tests)\.erl)$|-tests\.el$/,
  /[a-z\d](?:Tests?|IT)\.(?:java|kt|scala|cs|php|swift)$/,
  /[a-z\d](?:Spec|Suite)\.(?:scala|hs)$/,
];
const TEST_NAMES = new RegExp(TEST_NAME.map(({ source }) => source).join("|"));

/** Serves tests, and is none itself. */
const SUPPORT = /(?:^|\/)(?:conftest\.py$|(?:testdata|fixtures|__fixtures__|__mocks__|support|helpers)\/)/;

/** One answer may ask about thousands of paths, several times each. */
const verdicts = new Map<string, boolean>();
const MAX_VERDICTS = 100_000;

/** Whether a file is a test, or there for tests. Judged by the path alone. */
export function isTestFile(path: string): boolean {
  let verdict = verdicts.get(path);
  if (verdict === undefined) {
    verdict = TEST_FOLDER.test(path) || TEST_NAMES.test(path) || /(?:^|\/)conftest\.py$/.test(path);
    if (verdicts.size >= MAX_VERDICTS) verdicts.clear();
    verdicts.set(path, verdict);
  }
  return verdict;
}

/** Whether a file as a whole is a test, as it is where its cases are callbacks of `it(…)`. */
export function isTestSuite(path: string): boolean {
  return isTestFile(path) && (TEST_NAMES.test(path) || !SUPPORT.test(path));
}

/** Rust, JUnit, TestNG, NUnit, xUnit, MSTest, PHPUnit and Swift Testing. */
const TEST_MARK =
  /^(?:\w+(?:::|\.|\\))*(?:test|rstest|test_case|wasm_bindgen_test|(?:Parameterized|Repeated)?Test(?:Factory|Case|Method)?|Fact|Theory|DataTestMethod)(?:\(|$)/;
const TEST_FUNCTION = /^(?:test|(?:Test|Benchmark|Fuzz|Example)(?![a-z]))/;
/** GoogleTest, Catch2, Boost.Test, Check and Criterion. */
const TEST_MACRO = /^(?:(?:TYPED_)?TEST(?:_[FP]|_CASE\w*)?|SCENARIO|BOOST_\w+_TEST_CASE|START_TEST|Test)\s*\(/;

export interface Declared {
  readonly file: string;
  readonly name: string;
  readonly signature: string;
  readonly decorators: readonly string[];
}

/** Whether a function is one test: by its mark anywhere, as Rust's inline tests are, or by its name in a test file. */
export function isTestCase({ file, name, signature, decorators }: Declared): boolean {
  if (decorators.some((decorator) => TEST_MARK.test(decorator))) return true;
  return isTestSuite(file) && (TEST_FUNCTION.test(name) || TEST_MACRO.test(signature));
}

/** Whether a declaration, with all inside it, is compiled only for tests. */
export function isOnlyForTests(decorators: readonly string[]): boolean {
  return decorators.some((decorator) => /^cfg\s*\(\s*(?:all\s*\(\s*)?test\b/.test(decorator));
}
