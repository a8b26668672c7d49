import { defineConfig } from "vitest/config";
import base from "./vitest.config.mjs";

export default defineConfig({
  test: {
    ...base.test,
    include: ["test/team/**/*.test.ts"],
    exclude: [],
    globalSetup: ["test/support/build.ts", "test/team/servers/setup.ts"],
  },
});
