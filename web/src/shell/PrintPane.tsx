import { useState } from "preact/hooks";
import { clerk, solver } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { files, settings } from "../project/workspace.ts";
import { seat } from "../table/useSitting.ts";
import { Paper } from "../ui/Paper.tsx";
import { Segments } from "../ui/Segments.tsx";
import { Status } from "../ui/Status.tsx";

const SHEETS = { quick: "Game night", differences: "What differs", whole: "All the rules" };

export function PrintPane() {
  const [sort, setSort] = useState<keyof typeof SHEETS>("quick");
  const [isAsSetUp, setAsSetUp] = useState(false);
  const saved = files.value.get(settings.value.save);
  const isInPlay = !!saved && !isAsSetUp;
  const engine = isInPlay ? solver : clerk;
  const page = useAnswer(
    engine,
    isInPlay ? "table.sheet" : "rulebook.page",
    { sort, ...(isInPlay && seat()) },
    0,
    saved,
  );
  return (
    <section class="pane print" aria-label="Print">
      <Paper name={`${sort}-sheet.html`} html={page.status === "done" ? page.answer : undefined}>
        <Segments label="Sheet" names={SHEETS} value={sort} onChange={setSort} />
        {saved && (
          <label class="choice">
            <input type="checkbox" checked={isInPlay} onChange={() => setAsSetUp(isInPlay)} />
            The game in play, as it stands
          </label>
        )}
      </Paper>
      <Status asked={page} engine={engine} />
    </section>
  );
}
