import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const folders = process.env.PATH?.split(delimiter) ?? [];
const onPath = (...names: string[]) =>
  names.flatMap((name) => folders.map((each) => join(each, name))).find(existsSync);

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
    {
      name: "firefox",
      testMatch: "firefox.ts",
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox") },
      },
    },
    { name: "benchmark", testMatch: "benchmark.ts" },
    { name: "picture", testMatch: "picture.ts" },
  ],
});
