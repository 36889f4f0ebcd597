// A card for each vehicle, with its crew, weapons and damage.

import type { Mark, Member, Move, Table } from "../engine/answers.ts";
import { Fold } from "../ui/Fold.tsx";
import { ActorMoves } from "./Moves.tsx";

interface Props {
  table: Table;
  take(move: Move): void;
}

export function Cards(props: Props) {
  const { cards, others } = props.table;
  const telling = others.filter((each) => each.figures.length || props.table.actors.includes(each.id));
  return (
    <div class="cards">
      {cards.map(({ vehicle, groups, side, state }) => (
        <section key={vehicle.id} class="card" aria-label={vehicle.name}>
          <h3>
            {vehicle.name} <span class="quiet small">{side}</span>
          </h3>
          <p class="quiet small">{vehicle.figures.join(" · ")}</p>
          <Marks marks={vehicle.marks} state={state} />
          {props.table.actors.includes(vehicle.id) && (
            <Row member={{ ...vehicle, name: "The vehicle", figures: [], marks: [] }} {...props} />
          )}
          {groups.map((group) => (
            <div key={group.heading}>
              <h4>
                {group.heading} <span class="quiet small">{group.figures.join(" · ")}</span>
              </h4>
              {group.records.map((each) => (
                <Row key={each.id} member={each} {...props} />
              ))}
            </div>
          ))}
        </section>
      ))}
      {telling.length > 0 && (
        <section class="card" aria-label="Elsewhere">
          <h3>Elsewhere</h3>
          {telling.map((each) => (
            <Row key={each.id} member={each} {...props} />
          ))}
        </section>
      )}
    </div>
  );
}

function Row({ member, table, take }: Props & { member: Member }) {
  const title = (
    <>
      <b>{member.name}</b> <span class="quiet small">{member.figures.join(" · ")}</span>
      <Marks marks={member.marks} />
    </>
  );
  if (!table.actors.includes(member.id)) return <div class="member">{title}</div>;
  return (
    <Fold style="member" title={title} aside="Actions">
      <ActorMoves actor={member.id} table={table} take={take} />
    </Fold>
  );
}

/** On a screen, a box that is not ticked is only clutter. */
function Marks({ marks, state = [] }: { marks: Mark[]; state?: string[] }) {
  return (
    <span class="marks">
      {state.map((each) => (
        <span key={each} class="mark ticked">
          {each}
        </span>
      ))}
      {marks.map(({ field, label, sort, value, boxes }) => {
        const ticked = boxes.filter((each) => each.is_ticked);
        if (sort === "track") {
          return (
            <span key={field} class="mark">
              {label} <b>{value}</b>
              <span class="pips" aria-hidden="true">
                {boxes.length <= 12 && boxes.map((each, at) => <i key={at} class={each.is_ticked ? "lost" : ""} />)}
              </span>
            </span>
          );
        }
        if (sort === "box")
          return (
            ticked.length > 0 && (
              <span key={field} class="mark ticked">
                {label}
              </span>
            )
          );
        const words =
          sort === "choices" ? ticked.map((each) => each.label).join(", ") : sort === "space" && value !== "0" && value;
        return (
          words && (
            <span key={field} class="mark">
              {!words.includes(label) && label} <b>{words}</b>
            </span>
          )
        );
      })}
    </span>
  );
}
