// Has pip fetch Python packages for Pyodide, at the versions in requirements.lock.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CACHE, digest, REPOSITORY } from "./places.ts";

const lock = JSON.parse(readFileSync(join(REPOSITORY, "web/node_modules/pyodide/pyodide-lock.json"), "utf8"));

/** Gives the folder that holds them. */
export function fetchPackages(names: string[]): string {
  const options = [
    ...["--python-version", lock.info.python, "--platform", `pyemscripten_${lock.info.abi_version}_wasm32`],
    // PyYAML and MarkupSafe have no wheel for a browser, and work without the C parts of any other.
    ...["--platform", "manylinux2014_x86_64"],
    ...["--only-binary=:all:", "--no-deps", "--no-compile", "--ignore-requires-python", "--quiet"],
    ...names.map(pinned),
  ];
  const folder = join(CACHE, `packages-${digest(...options)}`);
  if (!existsSync(folder)) {
    const python = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");
    rmSync(`${folder}.part`, { recursive: true, force: true });
    execFileSync(python, ["-m", "pip", "install", "--target", `${folder}.part`, ...options], { stdio: "pipe" });
    renameSync(`${folder}.part`, folder);
  }
  return folder;
}

/** Where the lock has several, the last is for the newest Python. */
function pinned(name: string): string {
  const pins = readFileSync(join(REPOSITORY, "requirements.lock"), "utf8").split(/\s+/);
  const pin = pins.findLast((each) => each.startsWith(`${name}==`));
  if (!pin) throw new Error(`${name} is not in requirements.lock`);
  return pin;
}
