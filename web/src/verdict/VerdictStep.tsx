import { Dices, Footprints } from "lucide-preact";
import { useState } from "preact/hooks";
import { Bench } from "../battle/Bench.tsx";
import { ToDo } from "../battle/VictoryStep.tsx";
import { Board } from "../board/Board.tsx";
import type { Plan } from "../engine/battles.ts";
import { solver } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { change, settings } from "../project/workspace.ts";
import { ChancesView } from "../results/ChancesView.tsx";
import { tab } from "../shell/place.ts";
import { Fold } from "../ui/Fold.tsx";
import { Segments } from "../ui/Segments.tsx";
import { Status } from "../ui/Status.tsx";
import { Notes } from "../ui/Words.tsx";
import { Effort } from "./Effort.tsx";
import { FindingView } from "./FindingView.tsx";
import { useHeat } from "./Heat.tsx";
import { Replay } from "./Replay.tsx";
import { useRequest } from "./useRequest.ts";

const FEW = 2_000;
const MANY = 20_000;
const LEARNT = 1_000;

export function VerdictStep({ plan }: { plan: Plan }) {
  const { map } = plan;
  const [trials, setTrials] = useState(FEW);
  const [isReplaying, setReplaying] = useState(false);
  const [lesson, learn] = useRequest<number>("verdict"); // the effort with which it was asked for
  const [isLearnt, setLearnt] = useState(lesson !== undefined);
  const isAwaited = isLearnt && lesson !== settings.value.effort;
  const question = { is_learnt: isLearnt, trials: isLearnt ? LEARNT : trials };
  const asked = useAnswer(solver, "verdict.view", plan.to_do.length || isAwaited ? null : question, 0, lesson);
  const verdict = asked.status === "done" ? asked.answer : undefined;
  const heat = useHeat(verdict, map);
  function play() {
    change([], { save: "", ...(isLearnt && { learns: true }) });
    tab.value = "play";
  }
  if (verdict && isReplaying) {
    return <Replay map={map} question={question} sides={verdict.sides} onClose={() => setReplaying(false)} />;
  }
  return (
    <Bench map={map} board={<Board map={map} over={heat?.marks} />} hint={heat?.layers}>
      <ToDo plan={plan} />
      {!plan.to_do.length && (
        <Segments
          label="How the sides play"
          names={{ quick: "Quick look", learnt: "Learnt players" }}
          value={isLearnt ? "learnt" : "quick"}
          onChange={(way) => setLearnt(way === "learnt")}
        />
      )}
      {isAwaited && !plan.to_do.length && (
        <section class="watch judged" aria-label="Learning">
          <p>
            Rather than follow a fixed tactic, the computer teaches itself both sides. That can take minutes, and is
            kept.
          </p>
          <div class="pickers">
            <Effort />
            <button type="button" class="primary" onClick={() => learn(settings.peek().effort)}>
              Start learning
            </button>
          </div>
        </section>
      )}
      <section class="watch judged" aria-label="Verdict" data-status={asked.status} hidden={asked.status === "idle"}>
        <div role="status">{verdict && <FindingView finding={verdict} map={map} />}</div>
        <Status asked={asked} engine={solver} />
        {verdict && <Notes notes={verdict.caveats} />}
        {verdict && isLearnt && <Effort />}
        {verdict && !isLearnt && trials === FEW && (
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
