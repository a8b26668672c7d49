import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // These need servers: `npm run test:team`.
    exclude: ["test/team/**"],
    globalSetup: ["test/support/build.ts", "test/support/chromium.ts"],
    // Tests mostly wait for processes that they start.
    maxWorkers: "150%",
    // Tests start real processes; the limit only ends one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
