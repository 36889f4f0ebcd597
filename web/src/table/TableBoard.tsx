// Play on the board: tap a vehicle to see where it can go and whom it can hit, and tap there to do it.

import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { Board, BoardKey } from "../board/Board.tsx";
import { Arrow, Dots, Label, Places, Ring, TrailMarks } from "../board/Marks.tsx";
import type { Table } from "../engine/answers.ts";
import type { Aim, BoardMap } from "../engine/battles.ts";
import { solver } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { Status } from "../ui/Status.tsx";
import { type Sitting, seat } from "./useSitting.ts";

interface Props {
  table: Table;
  map: BoardMap;
  sitting: Sitting;
}

export function TableBoard({ table, map, sitting }: Props) {
  // What has been tapped holds only until the game moves on.
  const [tapped, setTapped] = useState<{ table?: Table; unit?: string; place?: string }>({});
  const { unit, place } = tapped.table === table ? tapped : { unit: undefined, place: undefined };
  const asked = useAnswer(solver, "table.aims", sitting.isBusy ? null : { ...seat(), unit: unit ?? null }, 0, table);
  const shown = asked.status === "done" ? asked.answer : undefined;
  const aims = shown?.aims ?? [];
  const counter = map.counters.find((each) => each.id === (unit ?? asked.answer?.unit));
  const here = aims.filter((each) => each.at === place);
  const placesOf = (sort: Aim["sort"]) => new Set(aims.filter((each) => each.sort === sort).map((each) => each.at));
  const [moves, targets] = [placesOf("move"), placesOf("attack")];
  const isOpen = aims.some((each) => each.line);

  function touch([at]: string[]) {
    const [first, second] = aims.filter((each) => each.at === at && each.line);
    const stack = map.counters.filter((each) => each.at === at);
    const next = stack[(stack.findIndex((each) => each.id === counter?.id) + 1) % stack.length];
    if (at === place && first && !second) sitting.play(first.line);
    else if (first && at !== place && at !== counter?.at) setTapped({ table, unit, place: at });
    else setTapped({ table, unit: next?.id });
  }
  const under = (
    <>
      <Places map={map} places={moves} style="reach" />
      <Dots map={map} places={moves} style={isOpen ? "" : "idle"} />
      {place && <Places map={map} places={[place]} style="marked" />}
      {!place && !unit && <TrailMarks map={map} trails={table.trails} style="past" />}
    </>
  );
  const over = (
    <>
      {counter && <Ring map={map} at={counter.at} style="chosen" />}
      {here[0] && (
        <Arrow map={map} from={here[0].start} to={here[0].at} style={targets.has(here[0].at) ? "attacks" : ""} />
      )}
      {[...targets].map((at) => (
        <g key={at}>
          <Ring map={map} at={at} style="target" />
          {shown?.chances[at] && <Label map={map} at={at} text={shown.chances[at]} style="" />}
        </g>
      ))}
    </>
  );
  const tell = (at: string) =>
    aims.flatMap((each) => (each.at === at ? `${each.words}. ${each.chance}` : [])).join(" ");
  const offers = [moves.size && "a dot", targets.size && "a ringed enemy"].filter(Boolean).join(" or ");
  return (
    <div class="table-board" aria-busy={asked.status === "working"}>
      <Board map={map} under={under} over={over} onTouch={touch} tell={tell} start={counter?.at} />
      <p class="hint">
        {counter ? (
          <span>
            <b>{counter.name}</b>
            {isOpen && offers ? `: tap ${offers}.` : `, in ${counter.told}.`}
            {!isOpen && offers && " This is what it could do, if it were its go."}
          </span>
        ) : (
          "Tap a vehicle to see what it can do."
        )}
        {shown?.ending && (
          <button type="button" onClick={() => sitting.play(shown.ending)}>
            End its go
          </button>
        )}
      </p>
      <BoardKey map={map} />
      {here.length > 0 && <Orders aims={here} play={sitting.play} onClose={() => setTapped({ table, unit })} />}
    </div>
  );
}

/** Shots wait for their chances, so that the likeliest comes first and no button moves under a finger. */
function Orders({ aims, play, onClose }: { aims: Aim[]; play(line: string): void; onClose(): void }) {
  const shots = aims.filter((each) => each.sort === "attack").map((each) => each.id);
  const asked = useAnswer(solver, "table.harm", shots.length ? { ...seat(), ids: shots } : null);
  const harm = new Map(asked.status === "done" ? asked.answer : []);
  const rank = ({ id }: Aim) => (harm.has(id) ? [...harm.keys()].indexOf(id) : harm.size);
  const listed = asked.status === "working" ? [] : aims.toSorted((a, b) => rank(a) - rank(b));
  return (
    <section class="orders" aria-label={`At ${aims[0]?.at}`}>
      <div class="stack">
        {asked.status === "working" && <Status asked={asked} engine={solver} />}
        {listed.map((each) => (
          <button key={each.id} type="button" class="move" onClick={() => play(each.line)}>
            <span>{each.words}</span>{" "}
            <small>{[each.chance, harm.get(each.id), each.skips].filter(Boolean).join(" · ")}</small>
          </button>
        ))}
      </div>
      <button type="button" class="icon" aria-label="Never mind" onClick={onClose}>
        <X />
      </button>
    </section>
  );
}
