import { ArrowRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { BoardKey } from "../board/Board.tsx";
import { Places } from "../board/Marks.tsx";
import type { BoardMap } from "../engine/battles.ts";
import { Problems } from "../ui/Problems.tsx";
import { refusal, wet } from "./editing.ts";
import { STEPS, type Step, step } from "./place.ts";

interface Props {
  map: BoardMap;
  board: ComponentChildren;
  /** What a tap on the board does now. */
  hint?: ComponentChildren;
  next?: Step;
  children: ComponentChildren;
}

/** The layout of every step: the board, and beside or below it the tools. */
export function Bench({ map, board, hint, next, children }: Props) {
  const goOn = () => {
    step.value = next ?? step.value;
  };
  return (
    <>
      <div class="field-of-battle">
        {board}
        {hint && <div class="hint">{hint}</div>}
        <BoardKey map={map} />
      </div>
      <div class="pane tools-of-battle">
        <div role="alert" class="held-in-sight">
          <Problems problems={refusal.value} hasPlaces={false} />
        </div>
        {children}
        {next && (
          <button type="button" class="primary onward" onClick={goOn}>
            Next: {STEPS[next]}
            <ArrowRight />
          </button>
        )}
      </div>
    </>
  );
}

export function WetPaint({ map }: { map: BoardMap }) {
  return (
    <>
      {wet.value.map(({ places, fill }, at) => (
        <Places key={at} map={map} places={places} fill={fill} style="wet" />
      ))}
    </>
  );
}
