// Puts Pyodide and the Python package into the site, under names that change whenever they do.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide, version } from "pyodide";
import type { Plugin } from "vite";
import { fetchPackages } from "./packages.ts";
import { CACHE, digest, REPOSITORY } from "./places.ts";

const PACKAGES = `attrs et-xmlfile jinja2 jsonschema jsonschema-specifications lark markupsafe msgspec openpyxl pyyaml
  referencing rpds-py`.split(/\s+/);
const PYODIDE = join(REPOSITORY, "web/node_modules/pyodide");
const PACKER = join(REPOSITORY, "web/tools/pack.py");
const MODULE = "virtual:engine";

export function engine(): Plugin {
  const addresses = { pyodide: `engine/pyodide-${version}/`, library: "", cupola: "" };
  return {
    name: "engine",
    async buildStart() {
      const emit = (fileName: string, source: string | Uint8Array) =>
        this.emitFile({ type: "asset", fileName, source });
      const folder = await packed();
      for (const name of ["library", "cupola"] as const) {
        const data = readFileSync(join(folder, `${name}.bin`));
        addresses[name] = `engine/${name}-${digest(data)}.bin`;
        emit(addresses[name], data);
      }
      for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]) {
        emit(addresses.pyodide + name, readFileSync(join(PYODIDE, name)));
      }
      const { info } = JSON.parse(readFileSync(join(PYODIDE, "pyodide-lock.json"), "utf8"));
      emit(`${addresses.pyodide}pyodide-lock.json`, JSON.stringify({ info, packages: {} }));
    },
    resolveId: (id) => (id === MODULE ? id : null),
    load: (id) => (id === MODULE ? `export default ${JSON.stringify(addresses)}` : null),
  };
}

/** Packs again only if something has changed. */
async function packed(): Promise<string> {
  const packages = fetchPackages(PACKAGES);
  const sources = ["dsl", "rulesets", "schemas"].flatMap(filesIn).concat(PACKER, join(REPOSITORY, "docs/errors.md"));
  const stamp = digest(version, packages, ...sources.flatMap((path) => [path, readFileSync(path)]));
  const folder = join(CACHE, "packed");
  const stamped = join(folder, "stamp");
  if (!existsSync(stamped) || readFileSync(stamped, "utf8") !== stamp) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(stamped, "");
    const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
    pyodide.mountNodeFS("/packages", packages);
    pyodide.mountNodeFS("/repository", REPOSITORY);
    pyodide.mountNodeFS("/out", folder);
    pyodide.runPython(readFileSync(PACKER, "utf8"));
    writeFileSync(stamped, stamp);
  }
  return folder;
}

function filesIn(folder: string): string[] {
  return readdirSync(join(REPOSITORY, folder), { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile() && !each.name.endsWith(".pyc"))
    .map((each) => join(each.parentPath, each.name))
    .sort();
}
