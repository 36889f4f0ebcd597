import type { RuleTable, Slot } from "../engine/answers.ts";
import { Fold } from "../ui/Fold.tsx";
import { Problems } from "../ui/Problems.tsx";
import { Notes } from "../ui/Words.tsx";
import { alter, useRefusal } from "./altering.ts";
import { Control } from "./Control.tsx";

export function TableView({ table, isOpen }: { table: RuleTable; isOpen: boolean }) {
  const { printed, cells } = table;
  const { name, text, amended } = printed.entry;
  return (
    <Fold style="item" title={name} aside={text} isOpen={isOpen}>
      <div class="scroll">
        <table class={printed.columns.length > 1 ? "cells many" : "cells"}>
          {printed.column && <caption>Across: {printed.column}</caption>}
          <thead>
            <tr>
              <th>{printed.key}</th>
              {printed.columns.map((each) => (
                <th key={each}>{each}</th>
              ))}
              {printed.chance_heading && <th class="number">Chance</th>}
            </tr>
          </thead>
          <tbody>
            {printed.rows.map((row, down) => (
              <tr key={row.key}>
                <th scope="row">{row.key}</th>
                {cells.rows[down]?.map((cell, across) => {
                  const label = `${name}, row ${row.key}${printed.column ? `, column ${printed.columns[across]}` : ""}`;
                  return (
                    <td key={label}>
                      <Control setting={cell} label={label} options={cells.results} />
                    </td>
                  );
                })}
                {printed.chance_heading && <td class="number">{row.chance_in_words}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Notes notes={[...printed.modifiers, ...amended, ...(printed.assumed ? [`A guess: ${printed.assumed}`] : [])]} />
      {cells.new_row && cells.results.length > 0 && <NewRow table={table} slot={cells.new_row} />}
    </Fold>
  );
}

/** Takes some rolls out of their rows, and gives them a result of their own. */
function NewRow({ table, slot }: { table: RuleTable; slot: Slot }) {
  const [problems, setProblems] = useRefusal();
  const { results } = table.cells;
  async function add(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const keys = [...slot.keys, String(form.get("rolls")).trim()];
    setProblems(
      await alter("rulebook.fill", { slot: { ...slot, keys }, value: results[Number(form.get("result"))]?.value }),
    );
  }
  return (
    <Fold title="Move rolls from one result to another">
      <form class="pickers" onSubmit={add}>
        <label class="field">
          Rolls
          <input name="rolls" required placeholder="such as 2-3" autocomplete="off" />
        </label>
        <label class="field">
          Result
          <select name="result">
            {results.map((each, at) => (
              <option key={each.words} value={at}>
                {each.words}
              </option>
            ))}
          </select>
        </label>
        <button type="submit">Change</button>
      </form>
      <div role="alert">
        <Problems problems={problems} hasPlaces={false} />
      </div>
    </Fold>
  );
}
