import type { Survey } from "../engine/answers.ts";
import { change, settings } from "../project/workspace.ts";

/** What was asked of one scenario makes no sense of the next. */
export const chooseScenario = (game: string) =>
  change([], { game, watch: "", given: "", sweeps: [], aim: "", followed: "" });

export function ScenarioPicker({ survey }: { survey?: Survey }) {
  const { game, house } = settings.value;
  const games = survey?.games ?? [];
  const rulesets = survey?.rulesets ?? [];
  const group = (label: string, isOwn: boolean) => {
    const own = games.filter((each) => each.is_own === isOwn);
    return (
      own.length > 0 && (
        <optgroup label={label}>
          {own.map((each) => (
            <option key={each.id} value={each.id}>
              {isOwn ? `${each.title} (${each.id})` : each.title}
            </option>
          ))}
        </optgroup>
      )
    );
  };
  return (
    <div class="pickers">
      <label class="field">
        Scenario
        <select value={game} onChange={(event) => chooseScenario(event.currentTarget.value)}>
          {!games.some((each) => each.id === game) && <option value={game}>{game || "None"}</option>}
          {group("Yours", true)}
          {group("Bundled", false)}
        </select>
      </label>
      {rulesets.some((each) => each !== house) && (
        <label class="field">
          House rule
          <select value={house} onChange={(event) => change([], { house: event.currentTarget.value })}>
            <option value="">None</option>
            {rulesets.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </label>
      )}
    </div>
  );
}
