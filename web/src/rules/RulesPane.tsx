import { Search } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Entry, Rules, Setting } from "../engine/answers.ts";
import { clerk } from "../engine/engines.ts";
import { AFTER_THE_ODDS, useAnswer } from "../engine/useAnswer.ts";
import { Fold } from "../ui/Fold.tsx";
import { Status } from "../ui/Status.tsx";
import { SettingRow } from "./Control.tsx";
import { EntryView } from "./EntryView.tsx";
import { OwnRule, Tour, Welcome } from "./OwnRule.tsx";
import { PieceView } from "./PieceView.tsx";
import { SwitchView } from "./SwitchView.tsx";
import { TableView } from "./TableView.tsx";

const MOST_LISTED = 200;
const FEW = 2;

export function RulesPane() {
  const asked = useAnswer(clerk, "rulebook.rules", {}, AFTER_THE_ODDS);
  const [search, setSearch] = useState("");
  const rules = asked.status === "failed" ? undefined : asked.answer;
  return (
    <section class="pane rules" aria-label="Rules" aria-busy={asked.status === "working"}>
      {rules ? <OwnRule rules={rules} /> : <Welcome isBroken={asked.status === "failed"} />}
      {!rules && <Status asked={asked} engine={clerk} />}
      {!rules && !clerk.isReady.value && <Tour />}
      {rules && (
        <>
          <div class="bar">
            <h2>{rules.base}</h2>
            <label class="search">
              <Search />
              <input
                type="search"
                aria-label="Search the rules"
                placeholder="Search the rules"
                value={search}
                onInput={(event) => setSearch(event.currentTarget.value)}
              />
            </label>
          </div>
          <Sections rules={rules} search={search} />
        </>
      )}
    </section>
  );
}

function Sections({ rules, search }: { rules: Rules; search: string }) {
  const words = search
    .toLowerCase()
    .split(/[\s_]+/)
    .filter(Boolean);
  let found = 0;

  function section<Item>(
    title: string,
    about: string,
    items: Item[],
    texts: (item: Item) => (string | undefined)[],
    show: (item: Item, isOneOfFew: boolean) => ComponentChildren,
  ) {
    const matching = items.filter((item) => {
      const text = texts(item).join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
    found += matching.length;
    if (!matching.length) return null;
    const aside = words.length ? `${matching.length} found` : about;
    return (
      <Fold key={title} style="section" title={title} aside={aside} isOpen={words.length > 0}>
        {matching.slice(0, MOST_LISTED).map((item) => show(item, words.length > 0 && matching.length <= FEW))}
        {matching.length > MOST_LISTED && (
          <p class="quiet">And {matching.length - MOST_LISTED} more. Search for them by name.</p>
        )}
      </Fold>
    );
  }

  const ofSetting = (each: Setting) => [each.label, each.about];
  const setting = (each: Setting) => <SettingRow key={each.label} setting={each} />;
  const ofEntry = (each: Entry) => [each.name, each.text, each.ruling, each.cite, ...(each.limits ?? [])];
  const actions = rules.actions.flatMap((group) => group.actions.map((entry) => ({ entry, who: group.heading })));
  const sections = [
    section(
      "Bundled house rules",
      "Switch them on or off",
      rules.switches,
      (each) => [each.title, each.text],
      (each) => <SwitchView key={each.id} rule={each} />,
    ),
    section("Figures", "The numbers in the rules", rules.figures, ofSetting, setting),
    section(
      "Tables",
      "What each roll does",
      rules.tables,
      ({ printed }) => [...ofEntry(printed.entry), ...printed.rows.flatMap((row) => row.cells)],
      (each, isOpen) => <TableView key={each.printed.entry.id} table={each} isOpen={isOpen} />,
    ),
    section(
      "Vehicles and equipment",
      "The ready-made ones",
      rules.presets,
      (each) => [each.name, each.about],
      (each) => <PieceView key={each.id} piece={each} ask="rulebook.preset" />,
    ),
    section(
      "In this scenario",
      "Changes both columns of the odds",
      rules.scenario?.pieces ?? [],
      (each) => [each.name, each.about],
      (each) => <PieceView key={each.id} piece={each} ask="rulebook.piece" />,
    ),
    section("Starting values", "Where a vehicle gives none", rules.defaults, ofSetting, setting),
    section(
      "Actions",
      "Who may do what",
      actions,
      ({ entry, who }) => [who, ...ofEntry(entry)],
      ({ entry, who }) => <EntryView key={entry.id} entry={entry} sort="action" who={who} />,
    ),
    section("Rules", "All of them, in words", rules.rules, ofEntry, (each) => (
      <EntryView key={each.id} entry={each} sort="rule" />
    )),
  ];
  return found || !words.length ? sections : <p class="quiet">Nothing in these rules has those words.</p>;
}
