// Puts the manual into the site, and makes a project of each of the cookbook's recipes.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import GithubSlugger, { slug } from "github-slugger";
import { Marked, marked, type Token, type Tokens } from "marked";
import type { Plugin } from "vite";
import type { Example, Page } from "../src/project/model.ts";
import { REPOSITORY } from "./places.ts";

const PAGES = `guide workbench cookbook language words players board odds points spreadsheets play sharing errors
  games/armor-actions games/hex-crew games/car-combat games/core-battle games/core-board games/armor-battle
  games/hex-battle games/car-battle games/armor-board games/hex-board games/car-board`.split(/\s+/);

// A recipe is tried on a scenario in examples/scenarios that has its name, or on one of these, or on `one-hit`.
const IN_A_DUEL = ["two-actions", "autoloader", "commander-takes-over", "medic"];

export function manual(): Plugin {
  const modules: Record<string, () => unknown> = {
    "virtual:manual": () => PAGES.map(page),
    "virtual:recipes": recipes,
  };
  return {
    name: "manual",
    resolveId: (id) => (id in modules ? id : null),
    load: (id) => (id in modules ? `export default ${JSON.stringify(modules[id]?.())}` : null),
  };
}

function read(path: string): string {
  return readFileSync(join(REPOSITORY, path), "utf8");
}

/** A link to what the site does not hold is left as plain words. */
function page(id: string): Page {
  const slugger = new GithubSlugger();
  const text = read(`docs/${id}.md`);
  const html = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const words = this.parser.parseInline(tokens);
        return `<h${depth + 2} data-anchor="${slugger.slug(text)}">${words}</h${depth + 2}>`;
      },
      link({ href, tokens }) {
        const to = new URL(href, `docs:/${id}.md`);
        const name = to.pathname.slice(1, -".md".length);
        const words = this.parser.parseInline(tokens);
        return PAGES.includes(name) ? `<a href="#" data-to="${name}${to.hash}">${words}</a>` : words;
      },
      image: () => "",
    },
  }).parse(text, { async: false });
  const scrollable = html.replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  return { id, title: text.match(/^# (.*)/m)?.[1] ?? id, html: scrollable };
}

function recipes(): Example[] {
  const cookbook = read("docs/cookbook.md");
  const written = [...cookbook.matchAll(/<!-- file: (\S+) -->\n```\w*\n(.*?)```/gs)];
  const shown = new Map(written.map(([, name = "", text = ""]) => [name, text]));
  const sections = new Map(cookbook.split(/^## /m).map((text) => [slug(text.split("\n", 1)[0] ?? ""), text]));
  const index = marked.lexer(cookbook).find((token: Token): token is Tokens.Table => token.type === "table");

  return (index?.rows ?? []).map(([what, , bundled]) => {
    const link = what?.tokens[0] as Tokens.Link;
    const section = sections.get(link.href.slice(1)) ?? "";
    const id = bundled?.text.replaceAll("`", "");
    const files = new Map([...shown].filter(([name]) => section.includes(`file: ${name} `)));
    if (id) files.set(`${id}.yaml`, read(`rulesets/house-rules/${id}.yaml`));
    const starting = (word: string) => [...files].find(([, text]) => new RegExp(`^${word}:`, "m").test(text))?.[0];
    const house = starting("ruleset") ?? "";
    for (const [name, text] of shown) if (files.get(house)?.includes(`./${name}`)) files.set(name, text);
    const scenario = `web/examples/scenarios/${house}`;
    if (house && existsSync(join(REPOSITORY, scenario))) files.set("scenario.yaml", read(scenario));
    const game = starting("game") ?? (IN_A_DUEL.includes(id ?? "") ? "armor-duel" : "one-hit");
    const name = section.split("\n", 1)[0] ?? "";
    return {
      name,
      about: link.text === name ? "Alter a figure or a table, with no script" : link.text,
      house,
      game,
      files: Object.fromEntries(files),
    };
  });
}
