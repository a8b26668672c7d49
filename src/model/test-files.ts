const TEST_PATH =
  /(?:^|\/)(?:tests?|specs?|__tests__|testdata)\/|(?:^|\/)(?:test_[^/]*|tests?\.\w+|conftest\.py)$|[._-](?:test|spec)\.\w+$/;

/** Judged by the path alone. Rankings put tests after the code that they test. */
export function isTestFile(path: string): boolean {
  return TEST_PATH.test(path);
}
