import { PenLine } from "lucide-preact";
import type { Rules } from "../engine/answers.ts";
import { settings } from "../project/workspace.ts";
import { goTo } from "../shell/place.ts";
import { Fold } from "../ui/Fold.tsx";
import { Words } from "../ui/Words.tsx";
import { SettingRow } from "./Control.tsx";

function WriteButton() {
  const { house } = settings.value;
  return house ? (
    <button type="button" onClick={() => goTo({ file: house })}>
      <PenLine />
      See its file
    </button>
  ) : null;
}

/** Stands in for the rules, until the engine has read them. */
export function Welcome({ isBroken }: { isBroken: boolean }) {
  return (
    <div class="own-rule">
      <div class="bar">
        <div>
          <p class="eyebrow">Your house rule</p>
          <h2>{settings.value.name}</h2>
        </div>
        <WriteButton />
      </div>
      <p>
        {isBroken
          ? "The rules cannot be shown until this is mended."
          : "Change a number in a tabletop vehicle game, and see exactly what it does to the odds. It all runs in your browser, and your work is sent nowhere."}
      </p>
    </div>
  );
}

const TOUR = {
  Rules: "Change a figure, a table or a vehicle, with no scripting. The odds follow each change.",
  Write: "For any other rule. You can type there while the engine starts.",
  Play: "Referee a game from a phone, or play against the computer.",
  Share: "One link holds the whole project, to send to your club.",
};

/** Something to read, while the engine starts. */
export function Tour() {
  return (
    <dl class="tour">
      {Object.entries(TOUR).map(([name, about]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{about}</dd>
        </div>
      ))}
    </dl>
  );
}

export function OwnRule({ rules }: { rules: Rules }) {
  const own = rules.rules.filter((each) => rules.own_rules.includes(each.id));
  const figures = [...rules.figures, ...rules.defaults].filter((each) => each.is_own);
  return (
    <div class="own-rule">
      <div class="bar">
        <div>
          <p class="eyebrow">Your house rule</p>
          <h2>{rules.title || "Nothing yet"}</h2>
        </div>
        <WriteButton />
      </div>
      {own.slice(0, 5).map((each) => (
        <p key={each.id} class="lead">
          <Words text={each.text} />
        </p>
      ))}
      {figures.slice(0, 8).map((each) => (
        <SettingRow key={each.label} setting={each} isLarge />
      ))}
      <p class="quiet small">
        {figures.length ? "Change a number, and watch the odds move. " : ""}
        Whatever you change below is written into your house rule too.
      </p>
      {rules.differences.length > 0 && (
        <Fold title={`All that differs from the base game (${rules.differences.length})`}>
          <dl class="differences">
            {rules.differences.map((each, at) => (
              <div key={at}>
                <dt>{each.what}</dt>
                <dd>
                  {each.now || "Removed"} <span class="quiet">({each.was ? `was: ${each.was}` : "new"})</span>
                </dd>
              </div>
            ))}
          </dl>
        </Fold>
      )}
    </div>
  );
}
