import { Dices, Footprints } from "lucide-preact";
import { useState } from "preact/hooks";
import { Bench } from "../battle/Bench.tsx";
import { ToDo } from "../battle/VictoryStep.tsx";
import { Board } from "../board/Board.tsx";
import type { Plan } from "../engine/battles.ts";
import { solver } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { change } from "../project/workspace.ts";
import { ChancesView } from "../results/ChancesView.tsx";
import { tab } from "../shell/place.ts";
import { Fold } from "../ui/Fold.tsx";
import { Status } from "../ui/Status.tsx";
import { Notes } from "../ui/Words.tsx";
import { FindingView } from "./FindingView.tsx";
import { useHeat } from "./Heat.tsx";
import { Replay } from "./Replay.tsx";

const FEW = 2_000;
const MANY = 20_000;

export function VerdictStep({ plan }: { plan: Plan }) {
  const { map } = plan;
  const [trials, setTrials] = useState(FEW);
  const [isReplaying, setReplaying] = useState(false);
  const question = { is_learnt: false, trials };
  const asked = useAnswer(solver, "verdict.view", plan.to_do.length ? null : question);
  const verdict = asked.status === "done" ? asked.answer : undefined;
  const heat = useHeat(verdict, map);
  function play() {
    change([], { save: "" });
    tab.value = "play";
  }
  if (verdict && isReplaying) {
    return <Replay map={map} question={question} sides={verdict.sides} onClose={() => setReplaying(false)} />;
  }
  return (
    <Bench map={map} board={<Board map={map} under={heat?.marks} />} hint={heat?.layers}>
      <ToDo plan={plan} />
      <section class="watch verdict" aria-label="Verdict" data-status={asked.status} hidden={asked.status === "idle"}>
        <div role="status">{verdict && <FindingView finding={verdict} map={map} />}</div>
        <Status asked={asked} engine={solver} />
        {verdict && <Notes notes={verdict.caveats} />}
        {verdict && trials === FEW && (
          <button type="button" class="link" onClick={() => setTrials(MANY)}>
            Fight {MANY.toLocaleString()} battles, for a closer figure
          </button>
        )}
      </section>
      {verdict && (
        <div class="buttons wide">
          <button type="button" onClick={() => setReplaying(true)}>
            <Footprints />
            Watch a typical battle
          </button>
          <button type="button" class="primary" onClick={play}>
            <Dices />
            Play it
          </button>
        </div>
      )}
      {heat && (
        <section class="stack" aria-label="On the board">
          <h3>Where each side {heat.name.toLowerCase()}</h3>
          {heat.key}
        </section>
      )}
      {verdict && <Notes notes={verdict.deeds} style="finding" />}
      {verdict && (
        <Fold title="The other figures">
          <ChancesView chances={verdict.figures} />
        </Fold>
      )}
    </Bench>
  );
}
