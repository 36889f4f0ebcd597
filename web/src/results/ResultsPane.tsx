import { signal } from "@preact/signals";
import type { Survey } from "../engine/answers.ts";
import { clerk } from "../engine/engines.ts";
import { AFTER_THE_ODDS, useAnswer } from "../engine/useAnswer.ts";
import { projectId, settings } from "../project/workspace.ts";
import { ScenarioPicker } from "../ui/ScenarioPicker.tsx";
import { Segments } from "../ui/Segments.tsx";
import { Odds } from "./Odds.tsx";
import { Followed, OwnQuestion, SweepForm } from "./Questions.tsx";
import { Story, Verify } from "./Stories.tsx";

const VIEWS = { odds: "Odds", sweep: "Sweep", weigh: "Weigh", story: "Story", verify: "Verify" };

/** It outlasts a visit to another tab. */
const chosen = signal<keyof typeof VIEWS>("odds");
function setView(view: keyof typeof VIEWS) {
  chosen.value = view;
}
projectId.subscribe(() => setView("odds"));

export function ResultsPane({ survey }: { survey?: Survey }) {
  const view = chosen.value;
  const { game, given, sweeps, aim, followed, ...rest } = settings.value;
  const scenario = useAnswer(clerk, "rulebook.scenario", game ? {} : null, 2 * AFTER_THE_ODDS).answer;
  const watch = rest.watch.split("\n").filter((each) => each.trim());
  const swept = sweeps.filter(([name, values]) => name.trim() && values.trim());
  const questions = {
    odds: { watch, given },
    sweep: swept.length ? { watch, given, sweeps: swept, aim, followed: aim && followed } : null,
    weigh: { sort: "weigh", watch, given, followed },
  };
  return (
    <section class="pane results" aria-label="Results">
      <div class="bar">
        <ScenarioPicker survey={survey} />
        <Segments label="Question" names={VIEWS} value={view} onChange={setView} />
      </div>
      {game && scenario?.text && <p class="quiet blurb">{scenario.text}</p>}
      {!game && <p class="quiet">Choose a scenario to see its odds, or make one with “New file” under Write.</p>}
      {game && view === "sweep" && <SweepForm scenario={scenario} watch={watch} />}
      {game && view === "weigh" && (
        <Followed label="Which figures, house rules and actions move this most?" watch={watch} />
      )}
      {game && view !== "verify" && <OwnQuestion key={game} scenario={scenario} hasGiven={view !== "story"} />}
      {game && view !== "story" && view !== "verify" && <Odds key={game + view} question={questions[view]} />}
      {game && view === "story" && <Story key={game} watch={watch} />}
      {game && view === "verify" && <Verify key={game} />}
    </section>
  );
}
