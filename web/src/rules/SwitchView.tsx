import type { Switch } from "../engine/answers.ts";
import { Problems } from "../ui/Problems.tsx";
import { useDraft } from "./altering.ts";
import { Stoppage } from "./Stoppage.tsx";

export function SwitchView({ rule }: { rule: Switch }) {
  const { draft, problems, send } = useDraft<boolean>(rule, rule.id);
  const isOn = draft?.value ?? rule.is_on;
  return (
    <div class="setting">
      <label class="switch">
        <span class="about">
          <b>{rule.title}</b>{" "}
          <span class="quiet small">
            {rule.text} {rule.is_fixed && "It comes with another of these, or with the scenario."}
          </span>
        </span>
        <input
          type="checkbox"
          role="switch"
          checked={isOn}
          aria-checked={isOn}
          disabled={rule.is_fixed}
          onChange={() => send(!isOn, "rulebook.switch", { id: rule.id, is_on: !isOn })}
        />
      </label>
      {problems.length > 0 && (
        <div class="refusal" role="alert">
          <p>It stays {isOn ? "on, since your rules lean on it" : "off, since it does not fit your rules"}.</p>
          <Problems problems={problems.slice(0, 1)} hasPlaces={isOn} />
        </div>
      )}
      <Stoppage name={rule.id} />
    </div>
  );
}
