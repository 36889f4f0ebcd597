import type { Settings } from "../project/model.ts";
import { change, settings } from "../project/workspace.ts";

const EFFORTS = [
  [0.1, "Briefly"],
  [0.3, "Fairly well"],
  [1, "Thoroughly"],
] as const;

/** It holds for the verdict and for play alike, so that what is learnt for the one serves the other. */
export function Effort() {
  const choose = (effort: string) => change([], { effort: Number(effort) as Settings["effort"] });
  return (
    <label class="field">
      It learns
      <select value={settings.value.effort} onChange={(event) => choose(event.currentTarget.value)}>
        {EFFORTS.map(([effort, words]) => (
          <option key={effort} value={effort}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}
