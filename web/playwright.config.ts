import { defineConfig } from "@playwright/test";
import { onPath } from "./tools/places.ts";

export default defineConfig({
  testDir: "tests",
  workers: 1, // the tests share one page, since an engine takes seconds to start
  timeout: 400_000, // these are only to end a test that has failed, however busy the computer is
  expect: { timeout: 90_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    actionTimeout: 90_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
      args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    },
  },
  projects: [
    { name: "tests", testMatch: "*.spec.ts" },
    { name: "benchmark", testMatch: "benchmark.ts" },
    { name: "picture", testMatch: "picture.ts" },
  ],
});
