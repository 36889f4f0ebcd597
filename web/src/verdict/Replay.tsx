// One typical battle, a line of its report at a time.

import { ChevronLeft, ChevronRight, ChevronsRight, Dices } from "lucide-preact";
import { useState } from "preact/hooks";
import { Bench } from "../battle/Bench.tsx";
import { Board } from "../board/Board.tsx";
import { TrailMarks } from "../board/Marks.tsx";
import type { BoardMap } from "../engine/battles.ts";
import { solver } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { Problems } from "../ui/Problems.tsx";
import { isDeed, Report } from "../ui/Report.tsx";
import { Status } from "../ui/Status.tsx";

interface Props {
  map: BoardMap;
  question: object;
  sides: string[];
  onClose(): void;
}

export function Replay({ map: start, question, sides, onClose }: Props) {
  const [after, setAfter] = useState(0);
  const [at, setAt] = useState(-1);
  const asked = useAnswer(solver, "verdict.battle", { ...question, after });
  const battle = asked.status === "done" ? asked.answer : undefined;
  const line = useAnswer(solver, "verdict.line", battle && at >= 0 ? { ...question, after, at } : null);
  const shown = battle && at >= 0 ? line.answer : undefined;
  const map = shown?.map ?? start;
  const report = battle?.report ?? [];
  const stops = report.flatMap((line, each) => (isDeed(line) ? each : []));
  const [back, on] = [stops.findLast((each) => each < at) ?? -1, stops.find((each) => each > at)];
  const nextTurn = stops.find((each) => each > at && report[each]?.turn !== (report[at]?.turn ?? 1)) ?? stops.at(-1);

  function another() {
    setAfter(battle?.seed ?? after + 1);
    setAt(-1);
  }
  const arrows = shown && <TrailMarks map={map} trails={shown} style="" />;
  const buttons = (
    <>
      <button type="button" aria-label="Step back" aria-disabled={at < 0} onClick={() => setAt(back)}>
        <ChevronLeft />
      </button>
      <button type="button" class="primary" aria-disabled={on === undefined} onClick={() => setAt(on ?? at)}>
        Step on
        <ChevronRight />
      </button>
      <button type="button" aria-disabled={on === undefined} onClick={() => setAt(nextTurn ?? at)}>
        Next turn
        <ChevronsRight />
      </button>
      <span class="unseen" aria-live="polite">
        {report[at]?.text}
      </span>
    </>
  );
  return (
    <Bench map={map} board={<Board map={map} over={arrows} />} hint={buttons}>
      <div class="bar">
        <button type="button" onClick={onClose}>
          <ChevronLeft />
          The verdict
        </button>
        <button type="button" disabled={!battle} onClick={another}>
          <Dices />
          Another battle
        </button>
      </div>
      <Status asked={asked} engine={solver} />
      {battle && <h3>A typical battle: {battle.winner === null ? "a draw" : `${sides[battle.winner]} win`}</h3>}
      <Report report={report} at={at} onPick={setAt} />
      <Problems problems={[...(battle?.problems ?? []), ...line.problems]} />
    </Bench>
  );
}
