// What the game is waiting for: a roll, a decision, or whatever happens next.

import { Dices } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Decision, Move, Roll, Table } from "../engine/answers.ts";
import { Facts } from "../results/Stories.tsx";
import { Fold } from "../ui/Fold.tsx";
import { capital } from "../ui/Words.tsx";
import { MoveButtons } from "./Moves.tsx";

const MOST_BUTTONS = 20;

interface Props {
  table: Table;
  play(line: string): void;
  take(move: Move): void;
}

export function Prompt(props: Props) {
  const { table, play, take } = props;
  const { question, ending } = table;
  if (question?.kind === "roll") return <RollPrompt key={table.lines.length} roll={question} play={play} />;
  if (question) return <DecisionPrompt decision={question} {...props} />;
  const main = [...table.open_moves, ...table.events.filter((each) => each.is_main)];
  const isUnplayed = !table.history.length;
  return (
    <>
      {ending ? <Ending ending={ending} /> : <h3>What happens next?</h3>}
      {!ending && <p class="quiet small">Open someone’s actions on their card, or make something happen.</p>}
      {table.has_steps && table.has_decisions && isUnplayed && (
        <button type="button" class="primary" onClick={() => play("steps")}>
          Begin the fight
        </button>
      )}
      {!ending && <MoveButtons moves={main} take={take} />}
      <Fold title="Something else">
        {table.has_steps && (
          <button type="button" onClick={() => play("steps")}>
            Play the scenario’s own steps
          </button>
        )}
        <MoveButtons moves={[...(ending ? main : []), ...table.events.filter((each) => !each.is_main)]} take={take} />
      </Fold>
    </>
  );
}

function Ending({ ending: { verdict, facts } }: { ending: NonNullable<Table["ending"]> }) {
  return (
    <>
      <h3>{verdict}</h3>
      <Facts facts={facts} />
    </>
  );
}

function Advice({ advice, play }: { advice: NonNullable<Table["advice"]>; play(line: string): void }) {
  return (
    <section class="advised" aria-label="Advice">
      {advice.options.map((each) => (
        <button key={each.line} type="button" class="row" onClick={() => play(each.line)}>
          {each.is_best ? <b>{each.option}</b> : <span>{each.option}</span>}{" "}
          <small>{advice.columns.map((column, at) => `${column}\u00a0${each.figures[at]}`).join(" · ")}</small>
        </button>
      ))}
      <p class="quiet small">{advice.notes.join(" ")}</p>
    </section>
  );
}

function DecisionPrompt({ decision, table, play, take }: Props & { decision: Decision }) {
  const { groups } = decision;
  const options = decision.options.map((each) => (
    <button key={each.line} type="button" class="move" onClick={() => play(each.line)}>
      {capital(each.text)}
    </button>
  ));
  return (
    <>
      <h3>{decision.text}</h3>
      {table.advice && <Advice advice={table.advice} play={play} />}
      {groups.map((group) => (
        <fieldset key={group.actor} class="actor">
          {group.actor && (groups.length > 1 || !decision.text.toLowerCase().endsWith(group.actor.toLowerCase())) && (
            <legend>{group.actor}</legend>
          )}
          <MoveButtons moves={group.buttons} take={take}>
            {groups.length === 1 && options}
          </MoveButtons>
        </fieldset>
      ))}
      {groups.length !== 1 && options.length > 0 && (
        <fieldset class="actor">
          {groups.length > 1 && <legend>Or else</legend>}
          <div class={options.length > 8 ? "buttons" : "moves"}>{options}</div>
        </fieldset>
      )}
    </>
  );
}

function RollPrompt({ roll, play }: { roll: Roll; play(line: string): void }) {
  const [shown, setShown] = useState<number[]>([]);
  const faces = Array.from({ length: Math.min(roll.sides, MOST_BUTTONS) }, (_, at) => at + (roll.lowest_face ?? 1));
  const hasButtons = roll.sides <= MOST_BUTTONS && roll.dice <= MOST_BUTTONS;
  function add(face: number) {
    const all = [...shown, face];
    setShown(all.length < roll.dice ? all : []);
    if (all.length === roll.dice) play(all.join(" "));
  }
  function type(event: SubmitEvent) {
    event.preventDefault();
    play(String(new FormData(event.target as HTMLFormElement).get("faces")));
  }
  return (
    <>
      <h3>{roll.text}</h3>
      {roll.dice > 1 && (
        <p aria-live="polite">
          {shown.length ? `So far: ${shown.join(", ")}. And the next die?` : "Give one die at a time."}
        </p>
      )}
      {hasButtons ? (
        <div class={roll.choices.length ? "moves" : "faces"}>
          {faces.map((face, at) => (
            <button key={face} type="button" class={roll.choices.length ? "move" : "face"} onClick={() => add(face)}>
              {roll.choices[at] ?? face}
            </button>
          ))}
        </div>
      ) : (
        <form class="joined" onSubmit={type}>
          <input name="faces" aria-label="What each die shows" required autocomplete="off" />
          <button type="submit" class="primary">
            Enter
          </button>
        </form>
      )}
      <div class="buttons">
        <button type="button" onClick={() => play("")}>
          <Dices />
          Roll this one for me
        </button>
        {shown.length > 0 && (
          <button type="button" onClick={() => setShown([])}>
            Start again
          </button>
        )}
      </div>
    </>
  );
}
