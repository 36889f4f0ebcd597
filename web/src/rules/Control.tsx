import { computed } from "@preact/signals";
import { Minus, Plus, Undo2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Option, Setting } from "../engine/answers.ts";
import { projectId, settings } from "../project/workspace.ts";
import { Problems } from "../ui/Problems.tsx";
import { Words } from "../ui/Words.tsx";
import { useDraft } from "./altering.ts";
import { Stoppage } from "./Stoppage.tsx";

const PAUSE = 700;

/** What each control held before it was first changed, for those whose files keep no earlier value. */
const firstValues = new Map<string, unknown>();
computed(() => `${projectId.value} ${settings.value.house} ${settings.value.game}`).subscribe(() =>
  firstValues.clear(),
);

/** A setting with its name and what it is for. */
export function SettingRow({ setting, isLarge }: { setting: Setting; isLarge?: boolean }) {
  return (
    <div class={isLarge ? "setting large" : "setting"}>
      <div class="about">
        <b>{setting.label}</b> {setting.is_assumed && <span class="tag">a guess</span>}
        {setting.about && (
          <p class="quiet small">
            <Words text={setting.about} />
          </p>
        )}
        {setting.caveat && <p class="finding">{setting.caveat}</p>}
      </div>
      <Control setting={setting} label={setting.label} options={setting.options} />
    </div>
  );
}

export function Control({ setting, label, options }: { setting: Setting; label: string; options: Option[] }) {
  const name = JSON.stringify([setting.slot?.keys, label]);
  const { draft, problems, send } = useDraft<unknown>(setting, name);
  const value = draft?.value ?? setting.value;
  function set(to: unknown) {
    if (setting.was === null && setting.slot?.keys[0] !== "change" && !firstValues.has(name))
      firstValues.set(name, setting.value);
    send(to, "rulebook.fill", { slot: setting.slot, value: to });
  }
  const first = setting.was === null ? firstValues.get(name) : undefined;
  const wordsFor = (held: unknown) =>
    options.find((each) => JSON.stringify(each.value) === JSON.stringify(held))?.words ?? String(held);
  const was = first === undefined || wordsFor(first) === wordsFor(setting.value) ? setting.was : wordsFor(first);
  const chosen = options.findIndex((each) => JSON.stringify(each.value) === JSON.stringify(value));
  if (!setting.slot)
    return <span title="This is kept in a spreadsheet">{options[chosen]?.words ?? String(value)}</span>;
  return (
    <>
      <div class={setting.is_own ? "control own" : "control"}>
        {options.length ? (
          <select
            aria-label={label}
            value={chosen}
            onChange={(event) => set(options[Number(event.currentTarget.value)]?.value)}
          >
            {chosen < 0 && <option value={-1}>{String(value)}</option>}
            {options.map((each, at) => (
              <option key={each.words} value={at}>
                {each.words}
              </option>
            ))}
          </select>
        ) : (
          <Typed label={label} value={String(value)} isNumber={setting.is_number} onChange={set} />
        )}
        {was !== null && (
          <button
            type="button"
            class="link back"
            aria-label={`${label} was ${was}. Put it back`}
            onClick={() => set(first ?? null)}
          >
            <Undo2 />
            <span>was {was || "not set"}</span>
          </button>
        )}
      </div>
      {problems.length > 0 && (
        <div class="refusal" role="alert">
          <Problems problems={problems.slice(0, 1)} hasPlaces={false} />
        </div>
      )}
      <Stoppage name={name} />
    </>
  );
}

interface TypedProps {
  label: string;
  value: string;
  isNumber: boolean;
  onChange(value: string): void;
}

/** A whole number counts after a pause in typing, and anything else once it is finished. */
function Typed({ label, value, isNumber, onChange }: TypedProps) {
  const [typed, setTyped] = useState<string>();
  const timer = useRef<number>(undefined);
  const shown = typed ?? value;
  const isWhole = (text: string) => isNumber && /^-?\d{1,15}$/.test(text.trim());

  useEffect(() => {
    if (typed === undefined) return;
    const warn = (event: Event) => event.preventDefault(); // it is in no file yet
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [typed]);

  function finish(text: string) {
    clearTimeout(timer.current);
    setTyped(undefined);
    if (text !== value) onChange(text);
  }
  function type(text: string) {
    clearTimeout(timer.current);
    setTyped(text);
    if (isWhole(text)) timer.current = window.setTimeout(() => finish(text), PAUSE);
  }
  const step = (by: number) => isWhole(shown) && finish(String(Number(shown) + by));
  function press(event: KeyboardEvent) {
    if (event.key === "Enter") finish(shown);
    else if (event.key === "ArrowUp") step(1);
    else if (event.key === "ArrowDown") step(-1);
  }

  const stepper = (name: string, by: number, Icon: typeof Plus) =>
    isWhole(value) && (
      <button type="button" tabIndex={-1} aria-label={`${name} ${label}`} onClick={() => step(by)}>
        <Icon />
      </button>
    );
  return (
    <span class={isWhole(value) ? "stepper" : "stepper free"}>
      {stepper("Lower", -1, Minus)}
      <input
        aria-label={label}
        value={shown}
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => typed !== undefined && finish(typed)}
        onKeyDown={press}
      />
      {stepper("Raise", 1, Plus)}
    </span>
  );
}
