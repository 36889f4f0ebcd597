// The ways into a battle: an empty board, a bundled one, or a roster that has been dropped.

import { useState } from "preact/hooks";
import type { Problem, Survey } from "../engine/answers.ts";
import type { Catalogue } from "../engine/battles.ts";
import { clerk } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { addProject } from "../project/library.ts";
import { fromExample } from "../project/model.ts";
import { settings } from "../project/workspace.ts";
import { alter } from "../rules/altering.ts";
import { FileChooser } from "../shell/DropZone.tsx";
import { notify } from "../shell/notices.ts";
import { goTo } from "../shell/place.ts";
import { Problems } from "../ui/Problems.tsx";
import { chooseScenario } from "../ui/ScenarioPicker.tsx";
import { Status } from "../ui/Status.tsx";
import { goToStep, looseSheets } from "./place.ts";

const MOST_NAMED = 5;

async function begin(base: string, rosters: string[]): Promise<Problem[]> {
  const { house } = settings.peek();
  const problems = await alter("building.begin", { base, rosters });
  if (problems.length) return problems;
  chooseScenario(settings.peek().game);
  if (house && !settings.peek().house) notify(`${house} is for another game, so this battle is fought without it.`);
  goToStep(rosters.length ? "forces" : "board");
  return [];
}

/** One that the house rule has no bearing on opens as a project of its own. */
export function BundledBattles({ catalogue, onChosen }: { catalogue?: Catalogue; onChosen?(): void }) {
  async function open({ id, title, fits_the_house_rule }: Catalogue["battles"][number]) {
    if (fits_the_house_rule) chooseScenario(id);
    else {
      await addProject(fromExample({ name: title, about: "", house: "", game: id, files: {} }));
      notify(`Your house rule is for another game, so “${title}” has opened as a project of its own.`, "brief");
    }
    onChosen?.();
  }
  return (
    <div class="tiles">
      {catalogue?.battles.map((each) => (
        <button key={each.id} type="button" aria-current={each.id === settings.value.game} onClick={() => open(each)}>
          <b>{each.title}</b> <span>{each.rules}</span>
        </button>
      ))}
    </div>
  );
}

export function Beginning({ survey, onChosen }: { survey?: Survey; onChosen?(): void }) {
  const asked = useAnswer(clerk, "building.catalogue");
  const [problems, setProblems] = useState<Problem[]>([]);
  const own = survey?.games.filter((each) => each.is_own && each.id !== settings.value.game) ?? [];
  async function start(base: string) {
    const found = await begin(base, []);
    found.length ? setProblems(found) : onChosen?.();
  }
  function open(game: string) {
    chooseScenario(game);
    onChosen?.();
  }
  if (!asked.answer) return <Status asked={asked} engine={clerk} />;
  return (
    <>
      <h3>Start on an empty board</h3>
      <div class="tiles">
        {asked.answer.bases.map((each) => (
          <button key={each.id} type="button" onClick={() => start(each.id)}>
            <b>{each.title}</b> <span>{each.text}</span>
          </button>
        ))}
      </div>
      <Problems problems={problems} />
      <h3>Start from your own vehicles</h3>
      <div class="bar">
        <p class="quiet">Drop a spreadsheet here, with a row for each vehicle and a column for each figure.</p>
        <FileChooser label="Open a roster" onChosen={onChosen} />
      </div>
      <h3>Start from a ready-made battle</h3>
      <BundledBattles catalogue={asked.answer} onChosen={onChosen} />
      {own.length > 0 && <h3>Your other scenarios</h3>}
      <div class="tiles">
        {own.map((each) => (
          <button key={each.id} type="button" onClick={() => open(each.id)}>
            <b>{each.title}</b> <span>{each.id}</span>
          </button>
        ))}
      </div>
    </>
  );
}

/** Offers each battle that the sheet reads as a roster for. If there is none, it gives the nearest one's problems. */
export function LooseSheet({ sheet, title }: { sheet: string; title?: string }) {
  const asked = useAnswer(clerk, "building.fit", { sheet });
  const bases = useAnswer(clerk, "building.catalogue").answer?.bases;
  const [problems, setProblems] = useState<Problem[]>([]);
  const fits = asked.answer?.filter((each) => each.vehicles.length) ?? [];
  const [readFor, setReadFor] = useState<string>();
  const nearestFirst = asked.answer?.toSorted((a, b) => a.problems.length - b.problems.length);
  const nearest = nearestFirst?.find((each) => each.base === readFor) ?? nearestFirst?.[0];
  const titleOf = (base: string) => (base ? bases?.find((each) => each.id === base)?.title : title);
  const names = fits[0]?.vehicles ?? [];
  const leave = () => {
    looseSheets.value = looseSheets.value.filter((each) => each !== sheet);
  };
  async function use(base: string) {
    const found = await (base ? begin(base, [sheet]) : alter("building.add_roster", { file: sheet }));
    if (found.length) return setProblems(found);
    leave();
    goToStep("forces");
  }
  function edit() {
    leave();
    goTo({ file: sheet });
  }
  return (
    <>
      <h2>{!asked.answer || names.length ? `Your roster, ${sheet}` : `${sheet} does not read as a roster`}</h2>
      {!asked.answer && <Status asked={asked} engine={clerk} />}
      {names.length > 0 && (
        <p>
          It has {names.slice(0, MOST_NAMED).join(", ")}
          {names.length > MOST_NAMED && ` and ${names.length - MOST_NAMED} more`}. Where shall they fight?
        </p>
      )}
      <div class="tiles">
        {fits.map(({ base }) => (
          <button key={base} type="button" onClick={() => use(base)}>
            <b>{base ? "In a new battle" : "In this battle"}</b> <span>{titleOf(base)}</span>
          </button>
        ))}
      </div>
      {asked.answer && !names.length && (
        <>
          <label class="field">
            What stands in the way, for
            <select value={nearest?.base} onChange={(event) => setReadFor(event.currentTarget.value)}>
              {asked.answer.map(({ base }) => (
                <option key={base} value={base}>
                  {titleOf(base)}
                </option>
              ))}
            </select>
          </label>
          <Problems problems={nearest?.problems ?? []} />
          <p>
            A roster has a row for each vehicle, under headings such as <b>Name</b>, <b>Like</b> and the names of its
            figures. Mend it, and drop it here again. If it is a table or a map, name it in a rule file.
          </p>
        </>
      )}
      <Problems problems={problems} />
      <div class="buttons">
        <button type="button" onClick={edit}>
          Open it under Write
        </button>
        <button type="button" onClick={leave}>
          Leave it for now
        </button>
      </div>
    </>
  );
}
