// Runs the language's own tests inside the page's worker, on the very bytecode that the site ships.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect } from "@playwright/test";
import type { PyodideInterface } from "pyodide";
import { fetchPackages } from "../tools/packages.ts";
import { REPOSITORY } from "../tools/places.ts";
import { test } from "./designer.ts";

const TESTS = process.env.PYTEST?.split(" ") ?? ["test_cases.py"];
const TOOLS = "click filelock hypothesis iniconfig packaging platformdirs pluggy pygments pytest rich sortedcontainers";

function filesIn(folder: string, to: string): [string, string][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile() && !/\.pyc$|-linux-gnu\.so$/.test(each.name))
    .map((each) => join(each.parentPath, each.name))
    .map((path) => [`${to}/${relative(folder, path).replaceAll("\\", "/")}`, readFileSync(path, "base64")]);
}

test("the conformance cases pass in the browser", async ({ designer }) => {
  test.setTimeout(900_000);
  await designer.open();
  await designer.expectOdds("knocked out", "13.50%");
  await expect(designer.box("Sandbag save")).toBeVisible();
  const files = [
    ...filesIn(fetchPackages(TOOLS.split(" ")), "/tools"),
    ...filesIn(join(REPOSITORY, "tests"), "/repository/tests"),
    ...["cli", "host"].flatMap((each) => filesIn(join(REPOSITORY, "dsl/cupola", each), `/cupola/cupola/${each}`)),
    ["/whole_library.zip", readFileSync(join(REPOSITORY, "web/node_modules/pyodide/python_stdlib.zip"), "base64")],
  ];
  const script = readFileSync(join(REPOSITORY, "web/tests/conformance.py"), "utf8");
  const printed = await designer.page.workers()[0]?.evaluate(
    ([source, given]) => {
      const { pyodide } = globalThis as unknown as { pyodide: PyodideInterface };
      return pyodide.runPython(`${source}\nrun`)(given) as string;
    },
    [script, JSON.stringify({ files, tests: TESTS })] as const,
  );
  expect(printed).toMatch(/\n\d+ passed in \S+( \S+)?\s*$/);
});
