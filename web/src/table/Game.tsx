import { ChevronLeft, Lightbulb, Redo2, Undo2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Move, Table } from "../engine/answers.ts";
import { solver } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { change, settings } from "../project/workspace.ts";
import { Fold } from "../ui/Fold.tsx";
import { Lines } from "../ui/Lines.tsx";
import { Cards } from "./Cards.tsx";
import { MoveForm } from "./Moves.tsx";
import { News } from "./News.tsx";
import { Prompt } from "./Prompt.tsx";
import { TableBoard } from "./TableBoard.tsx";
import { type Sitting, seat } from "./useSitting.ts";

export function Game({ table, sitting }: { table: Table; sitting: Sitting }) {
  const [form, setForm] = useState<Move>();
  const [holder, setHolder] = useState("");
  useEffect(() => setHolder((side) => (side === table.private_side ? side : "")), [table.private_side]);
  const take = (move: Move) => (move.line ? sitting.play(move.line) : setForm(move));
  const prompt = useRef<HTMLDivElement>(null);
  const boards = useRef<HTMLDivElement>(null);
  const left = useRef<number>(undefined);

  // The button that was pressed is often gone. A question is brought into sight, and afterwards the card again.
  useEffect(() => {
    const isAtTheBoard = document.activeElement?.closest(".board");
    if (document.activeElement === document.body || (table.question && !isAtTheBoard))
      prompt.current?.focus({ preventScroll: true });
    if (table.question || table.ending) {
      left.current ??= boards.current?.scrollTop;
      boards.current?.scrollTo(0, 0);
    } else if (left.current !== undefined) {
      boards.current?.scrollTo(0, left.current);
      left.current = undefined;
    }
  }, [table]);

  if (table.private_side && table.private_side !== holder)
    return (
      <section class="game" aria-label="Play">
        <div class="boards">
          <div ref={prompt} class="prompt stack" tabIndex={-1}>
            <h3>{table.private_side} to choose in secret</h3>
            <p>Hand over the screen. Nothing is revealed until both sides have chosen.</p>
            <button type="button" class="primary" onClick={() => setHolder(table.private_side)}>
              Nobody else is looking
            </button>
          </div>
        </div>
        <News table={table} sitting={sitting} />
      </section>
    );

  return (
    <section class="game" aria-label="Play" aria-busy={sitting.isBusy} data-settling={sitting.isSettling || undefined}>
      <div class="bar toolbar">
        <button
          type="button"
          class="icon"
          aria-label="Leave this game. It is saved."
          onClick={() => change([], { save: "" })}
        >
          <ChevronLeft />
        </button>
        <h2>{table.turn ? `Turn ${table.turn} · ${table.title}` : table.title}</h2>
        <div class="buttons">
          {table.question?.kind === "decision" && (
            <button type="button" onClick={() => sitting.play("advise")}>
              <Lightbulb />
              Advice
            </button>
          )}
          <button type="button" class="undo" disabled={!table.can_undo} onClick={() => sitting.play("undo")}>
            <Undo2 />
            <span>Undo</span>
          </button>
          <button
            type="button"
            class="icon"
            aria-label="Redo"
            disabled={!table.can_redo}
            onClick={() => sitting.play("redo")}
          >
            <Redo2 />
          </button>
        </div>
      </div>
      <div ref={boards} class="boards">
        {table.map && <TableBoard table={table} map={table.map} sitting={sitting} />}
        <div class="turn">
          <div ref={prompt} class="prompt stack" tabIndex={-1}>
            <Prompt table={table} play={sitting.play} take={take} />
          </div>
          <More table={table} sitting={sitting} />
        </div>
        <Cards table={table} take={take} />
      </div>
      <News table={table} sitting={sitting} />
      {form && <MoveForm move={form} play={sitting.play} onClose={() => setForm(undefined)} />}
    </section>
  );
}

function Story({ table }: { table: Table }) {
  return <Lines lines={useAnswer(solver, "table.story", seat(), 0, table).answer ?? []} />;
}

function More({ table, sitting }: { table: Table; sitting: Sitting }) {
  const { typedDice } = settings.value;
  function type(event: SubmitEvent) {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    sitting.play(String(new FormData(form).get("line")));
    form.reset();
  }
  function switchDice() {
    change([], { typedDice: !typedDice });
    if (typedDice && table.question?.kind === "roll") sitting.play("dice rolled");
  }
  return (
    <div class="more">
      <label class="switch">
        <span class="about">I roll my own dice</span>
        <input type="checkbox" role="switch" checked={typedDice} aria-checked={typedDice} onChange={switchDice} />
      </label>
      <Fold title="The game so far">
        <p class="quiet small">
          Under {table.under}, saved as {table.save}.
        </p>
        <ol class="history">
          {table.history.map((step) => (
            <li key={step.number} value={step.number}>
              <b>{step.typed}</b> <span class="quiet small">{step.changes.join("; ").replaceAll(" -> ", " → ")}</span>
            </li>
          ))}
        </ol>
        {table.has_decisions && <Story table={table} />}
      </Fold>
      <Fold title="Type a line">
        <form class="joined" onSubmit={type}>
          <input
            name="line"
            aria-label="A line to play"
            required
            autocapitalize="off"
            autocomplete="off"
            spellcheck={false}
            placeholder="NAME.FIELD = 2, or help"
          />
          <button type="submit">Enter</button>
        </form>
      </Fold>
    </div>
  );
}
