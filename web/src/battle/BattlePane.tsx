import { ChevronDown, Undo2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Survey } from "../engine/answers.ts";
import type { Plan } from "../engine/battles.ts";
import { clerk } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { files, settings } from "../project/workspace.ts";
import { goTo } from "../shell/place.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Segments } from "../ui/Segments.tsx";
import { Status } from "../ui/Status.tsx";
import { PointsStep } from "../verdict/PointsStep.tsx";
import { VerdictStep } from "../verdict/VerdictStep.tsx";
import { Beginning, LooseSheet } from "./Beginning.tsx";
import { BoardStep } from "./BoardStep.tsx";
import { canUndo, edit, refusal, undo, wet } from "./editing.ts";
import { ForcesStep } from "./ForcesStep.tsx";
import { goToStep, looseSheets, STEPS, step } from "./place.ts";
import { VictoryStep } from "./VictoryStep.tsx";

const VIEWS = { board: BoardStep, forces: ForcesStep, victory: VictoryStep, verdict: VerdictStep, points: PointsStep };

export function BattlePane({ survey }: { survey?: Survey }) {
  const asked = useAnswer(clerk, "building.plan");
  const [isChoosing, setChoosing] = useState(false);
  const plan = asked.status === "failed" ? undefined : asked.answer;
  const sheet = looseSheets.value.find((each) => survey?.unused_sheets.includes(each) ?? files.value.has(each));
  useEffect(() => {
    if (asked.status !== "working" && wet.peek().length) wet.value = [];
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a refusal belongs to the step in which it was met
  useEffect(() => {
    refusal.value = [];
  }, [step.value]);

  if (sheet || !plan) {
    return (
      <section class="pane beginning" aria-label="Battle">
        {sheet && <LooseSheet key={sheet} sheet={sheet} title={plan?.title} />}
        {!sheet && <h2>{asked.status === "failed" ? "This scenario has to be mended first" : "Build a battle"}</h2>}
        {!sheet && plan === undefined && <Status asked={asked} engine={clerk} />}
        {!sheet && plan === null && (
          <p>Paint a board, place two forces and say how to win. Cupola then tells you whether it is a fair fight.</p>
        )}
        {!sheet && (plan === null || asked.status === "failed") && <Beginning survey={survey} />}
      </section>
    );
  }
  const View = VIEWS[step.value];
  return (
    <section class="battle" aria-label="Battle" aria-busy={asked.status === "working"}>
      <div class="toolbar">
        <h2>
          <button type="button" aria-haspopup="dialog" onClick={() => setChoosing(true)}>
            <span class="unseen">Battles: </span>
            <span>{plan.title}</span>
            <ChevronDown />
          </button>
        </h2>
        <Segments label="Step" names={STEPS} value={step.value} onChange={goToStep} />
        <button type="button" class="undo" disabled={!canUndo.value} onClick={undo}>
          <Undo2 />
          <span>Undo</span>
        </button>
      </div>
      <View plan={plan} />
      {isChoosing && <Battles plan={plan} survey={survey} onClose={() => setChoosing(false)} />}
    </section>
  );
}

function Battles({ plan, survey, onClose }: { plan: Plan; survey?: Survey; onClose(): void }) {
  const { game } = settings.value;
  return (
    <Dialog title="Battles" isWide onClose={onClose}>
      <label class="field">
        This battle’s name
        <input
          defaultValue={plan.title}
          maxLength={100}
          onChange={(event) => edit({ do: "rename", title: event.currentTarget.value })}
        />
      </label>
      {files.value.has(game) ? (
        <p class="quiet small">
          It is kept as a plain file, which the command line reads too:{" "}
          <button type="button" class="link" onClick={() => goTo({ file: game })}>
            {game}
          </button>
        </p>
      ) : (
        <p class="quiet small">It comes with Cupola. Your first change makes a copy of your own.</p>
      )}
      <Beginning survey={survey} onChosen={onClose} />
    </Dialog>
  );
}
