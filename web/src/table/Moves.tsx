import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Move, Table } from "../engine/answers.ts";
import { solver } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Fold } from "../ui/Fold.tsx";
import { Problems } from "../ui/Problems.tsx";
import { Status } from "../ui/Status.tsx";
import { Words } from "../ui/Words.tsx";
import { seat } from "./useSitting.ts";

const detailOf = (move: Move) => [move.settled.join(", "), move.chance, move.cost].filter(Boolean).join(" · ");

interface ButtonsProps {
  moves: Move[];
  take(move: Move): void;
  children?: ComponentChildren;
}

export function MoveButtons({ moves, take, children }: ButtonsProps) {
  return (
    <div class="moves">
      {moves.map((move) => (
        <button key={move.line ?? move.id} type="button" class="move" title={move.text} onClick={() => take(move)}>
          <span>{move.line ? move.name : `${move.name}…`}</span> <small>{detailOf(move)}</small>
        </button>
      ))}
      {children}
    </div>
  );
}

/** What one actor may do now, and why not the rest. */
export function ActorMoves({ actor, table, take }: { actor: string; table: Table; take(move: Move): void }) {
  const asked = useAnswer(solver, "table.moves", { ...seat(), actor }, 0, table);
  if (!asked.answer || asked.status === "failed") return <Status asked={asked} engine={solver} />;
  const { permitted, refused } = asked.answer;
  const isRolling = table.question?.kind === "roll";
  return (
    <div class="stack" aria-busy={asked.status !== "done"}>
      {isRolling && <p class="quiet">A roll comes first.</p>}
      {!isRolling && !permitted.length && <p class="quiet">Nothing is permitted now.</p>}
      {!isRolling && <MoveButtons moves={permitted} take={take} />}
      {refused.length > 0 && (
        <Fold title="Why not the others?">
          <dl class="differences">
            {refused.map((each) => (
              <div key={each.name}>
                <dt>{each.name}</dt>
                <dd>{each.reasons.join("; ")}</dd>
              </div>
            ))}
          </dl>
        </Fold>
      )}
    </div>
  );
}

/** A move that has arguments to choose. Each choice is judged as it is made. */
export function MoveForm({ move, play, onClose }: { move: Move; play(line: string): void; onClose(): void }) {
  const [values, setValues] = useState(Object.fromEntries(move.blanks.map((each) => [each.name, each.first])));
  const judged = useAnswer(solver, "table.judge", { ...seat(), name: move.id, values });
  const verdict = judged.status === "done" ? judged.answer : undefined;
  function take(event: SubmitEvent) {
    event.preventDefault();
    if (!verdict || verdict.reasons.length) return;
    play(verdict.line);
    onClose();
  }
  return (
    <Dialog title={move.name} onClose={onClose}>
      <form class="stack" onSubmit={take}>
        <p class="quiet">
          <Words text={move.text} />
        </p>
        <p>{verdict?.words || detailOf(move)}</p>
        <div class="blanks">
          {move.blanks.map(({ name, label, values: listed, words }) => {
            const set = (event: Event) => setValues({ ...values, [name]: (event.target as HTMLInputElement).value });
            if (listed?.length === 1) return null;
            return (
              // biome-ignore lint/a11y/noLabelWithoutControl: it holds one or the other
              <label key={name} class="field">
                {label}
                {listed ? (
                  <select value={values[name]} onChange={set}>
                    {listed.map((each, at) => (
                      <option key={each} value={each}>
                        {words[at]}
                      </option>
                    ))}
                  </select>
                ) : (
                  <input value={values[name]} autocapitalize="off" onInput={set} />
                )}
              </label>
            );
          })}
        </div>
        <div role="alert" class="stack">
          <Problems problems={judged.problems} hasPlaces={false} />
          {verdict?.reasons.map((each) => (
            <p key={each} class="refused">
              Not permitted: {each}
            </p>
          ))}
        </div>
        <button type="submit" class="primary" disabled={!verdict || verdict.reasons.length > 0}>
          Do it
        </button>
      </form>
    </Dialog>
  );
}
