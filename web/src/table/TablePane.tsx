import { useState } from "preact/hooks";
import { BundledBattles } from "../battle/Beginning.tsx";
import { goToStep } from "../battle/place.ts";
import type { Survey } from "../engine/answers.ts";
import { clerk, solver } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { change, settings } from "../project/workspace.ts";
import { Problems } from "../ui/Problems.tsx";
import { ScenarioPicker } from "../ui/ScenarioPicker.tsx";
import { Segments } from "../ui/Segments.tsx";
import { Working } from "../ui/Status.tsx";
import { Effort } from "../verdict/Effort.tsx";
import { Game } from "./Game.tsx";
import { Saves } from "./Saves.tsx";
import { type Sitting, useSitting } from "./useSitting.ts";

export function TablePane({ survey }: { survey?: Survey }) {
  const sitting = useSitting();
  if (sitting.table) return <Game key={sitting.table.save} table={sitting.table} sitting={sitting} />;
  return (
    <section class="pane lobby" aria-label="Play">
      <NewGame survey={survey} sitting={sitting} />
      {sitting.isBusy && <Working engine={solver} progress={sitting.progress} onStop={sitting.stop} />}
      <div role="alert">
        <Problems problems={sitting.problems} />
      </div>
      <Saves sitting={sitting} />
      <OtherGames />
    </section>
  );
}

function OtherGames() {
  const catalogue = useAnswer(clerk, "building.catalogue").answer;
  return (
    <div class="watch stack">
      <h2>Battles on a board, for each game</h2>
      <BundledBattles catalogue={catalogue} onChosen={() => document.querySelector(".lobby")?.scrollTo(0, 0)} />
      <button type="button" onClick={() => goToStep("board")}>
        Build your own
      </button>
    </div>
  );
}

function NewGame({ survey, sitting }: { survey?: Survey; sitting: Sitting }) {
  const { game, typedDice, learns } = settings.value;
  const asked = useAnswer(clerk, "rulebook.scenario", game ? {} : null);
  const players = asked.answer?.players ?? [];
  const [chosen, setChosen] = useState<string>();
  const side = players.length > 1 && chosen !== "" ? (players.find((each) => each === chosen) ?? players[0]) : "";
  const computer = side ? players.filter((each) => each !== side) : [];
  const hasATactic = computer.some((each) => asked.answer?.could_learn.includes(each));
  return (
    <div class="watch stack">
      <h2>Play at the table</h2>
      <p class="quiet">Cupola referees under your rules, and saves after every step.</p>
      <ScenarioPicker survey={survey} />
      {asked.answer?.text && <p>{asked.answer.text}</p>}
      {players.length > 1 ? (
        <label class="field">
          You play
          <select value={side} onChange={(event) => setChosen(event.currentTarget.value)}>
            {players.map((each) => (
              <option key={each} value={each}>
                {each}, against the computer
              </option>
            ))}
            <option value="">every side</option>
          </select>
        </label>
      ) : (
        asked.answer && (
          <p class="quiet small">To play against the computer, choose a scenario that has two sides, such as a duel.</p>
        )
      )}
      {hasATactic && (
        <Segments
          label="The computer plays"
          names={{ tactic: "By its tactic", learnt: "As it has learnt" }}
          value={learns ? "learnt" : "tactic"}
          onChange={(way) => change([], { learns: way === "learnt" })}
        />
      )}
      {hasATactic && learns && (
        <>
          <Effort />
          <p class="quiet small">
            It teaches itself this battle before its first move. That is kept for the next game.
          </p>
        </>
      )}
      <Segments
        label="Dice"
        names={{ rolled: "Roll for me", own: "I roll my own dice" }}
        value={typedDice ? "own" : "rolled"}
        onChange={(dice) => change([], { typedDice: dice === "own" })}
      />
      <Problems problems={asked.problems} />
      <button
        type="button"
        class="primary"
        disabled={asked.status !== "done" || sitting.isBusy}
        onClick={() => sitting.begin(computer, hasATactic && learns)}
      >
        Start a new game
      </button>
    </div>
  );
}
