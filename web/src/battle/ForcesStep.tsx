import { ArrowUp, Minus, Plus, Trash2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board.tsx";
import { Ring, SideMark } from "../board/Marks.tsx";
import type { Plan, Side, Vehicle } from "../engine/battles.ts";
import { FileChooser } from "../shell/DropZone.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Bench } from "./Bench.tsx";
import { edit } from "./editing.ts";

export function ForcesStep({ plan }: { plan: Plan }) {
  const { map } = plan;
  const vehicles = plan.sides.flatMap((side) => side.forces.flatMap((force) => force.vehicles));
  const [chosenId, choose] = useState("");
  const [adding, setAdding] = useState<Side>();
  const chosen = vehicles.find((each) => each.id === chosenId);

  // One that has just been added is ready to be placed.
  const known = useRef(vehicles);
  // biome-ignore lint/correctness/useExhaustiveDependencies: they come from the plan
  useEffect(() => {
    const added = vehicles.findLast((each) => !known.current.some(({ id }) => id === each.id));
    if (added) choose(added.id);
    known.current = vehicles;
  }, [plan]);

  function touch(places: string[]) {
    const [held, there] = [places[0], places.at(-1)].map((place) => vehicles.find((each) => each.at === place));
    const moved = places[1] ? held : chosen;
    if (held) choose(held === chosen && !places[1] ? "" : held.id);
    if (moved && !there) edit({ do: "place", vehicle: moved.id, at: places.at(-1) ?? "" });
  }
  const ring = chosen && <Ring map={map} at={chosen.at} style="chosen" />;
  const board = <Board map={map} over={ring} stroke="drag" onTouch={touch} start={chosen?.at} />;
  const hint = chosen ? (
    <Compass vehicle={chosen} headings={plan.headings} />
  ) : (
    vehicles.length > 0 && "Tap a vehicle to move it or turn it."
  );
  return (
    <Bench map={map} board={board} hint={hint} next="victory">
      {plan.sides.map((side, at) => (
        <section key={side.id} class="watch side" aria-label={side.name}>
          <h3>
            {side.id && <SideMark map={map} side={at} />} {side.name}
          </h3>
          {side.forces.map((force) => (
            <Force key={force.id} force={force} chosen={chosen} choose={choose} />
          ))}
          {side.id && (
            <button type="button" aria-haspopup="dialog" onClick={() => setAdding(side)}>
              <Plus />
              Add a vehicle
            </button>
          )}
        </section>
      ))}
      {!plan.sides.some((each) => each.id) && <p>This scenario has no players, so there is no side to add to.</p>}
      <p class="quiet small">To change a vehicle’s figures, look under Rules, or in your roster.</p>
      {adding && <Presets plan={plan} side={adding} onClose={() => setAdding(undefined)} />}
    </Bench>
  );
}

function Compass({ vehicle, headings }: { vehicle: Vehicle; headings: string[] }) {
  return (
    <>
      <span>
        Tap a place for <b>{vehicle.name}</b>
        {headings.length > 0 && ", or turn it"}:
      </span>
      <fieldset class="segments compass" aria-label="Facing">
        {headings.map((heading, at) => (
          <button
            key={heading}
            type="button"
            aria-label={`Face ${heading.replace("_", "-")}`}
            aria-pressed={heading === vehicle.heading}
            onClick={() => edit({ do: "turn", vehicle: vehicle.id, heading })}
          >
            <ArrowUp style={{ rotate: `${(360 * at) / headings.length}deg` }} />
          </button>
        ))}
      </fieldset>
    </>
  );
}

interface ForceProps {
  force: Side["forces"][number];
  chosen?: Vehicle;
  choose(id: string): void;
}

function Force({ force: { id, name, like, vehicles }, chosen, choose }: ForceProps) {
  const count = (by: number) => edit({ do: "count", unit: id, by });
  const isLast = vehicles.length <= 1;
  return (
    <fieldset class="force" aria-label={name}>
      <p>
        <b>{name}</b> <span class="quiet small">{like}</span>
      </p>
      <div class="stepper">
        <button type="button" aria-label={isLast ? `Remove ${name}` : `One ${name} fewer`} onClick={() => count(-1)}>
          {isLast ? <Trash2 /> : <Minus />}
        </button>
        <output aria-label="How many">{vehicles.length}</output>
        <button type="button" aria-label={`One ${name} more`} onClick={() => count(1)}>
          <Plus />
        </button>
      </div>
      <div class="palette">
        {vehicles.map((each) => (
          <button
            key={each.id}
            type="button"
            aria-label={`${each.name}, in ${each.at}`}
            aria-pressed={each === chosen}
            onClick={() => choose(each === chosen ? "" : each.id)}
          >
            {each.at || "Off the board"}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

function Presets({ plan, side, onClose }: { plan: Plan; side: Side; onClose(): void }) {
  function add(preset: string) {
    edit({ do: "add", side: side.id, preset });
    onClose();
  }
  return (
    <Dialog title={`Add a vehicle to the ${side.name.toLowerCase()}`} isWide onClose={onClose}>
      {[...Map.groupBy(plan.presets, (each) => each.roster)].map(([roster, presets]) => (
        <section key={roster} class="stack">
          <h3>{roster ? `From ${roster}` : "Ready-made"}</h3>
          <div class="tiles">
            {presets.map((each) => (
              <button key={each.id} type="button" onClick={() => add(each.id)}>
                <b>{each.name}</b> <span>{each.about}</span>
                {each.needs_a_crew && <span>It is given the usual crew and weapons.</span>}
              </button>
            ))}
          </div>
        </section>
      ))}
      <div class="bar">
        <p class="quiet small">A roster is a spreadsheet with a row for each of your own vehicles.</p>
        <FileChooser label="Open a roster" onChosen={onClose} />
      </div>
    </Dialog>
  );
}
