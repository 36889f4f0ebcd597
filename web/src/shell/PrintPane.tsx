import { useState } from "preact/hooks";
import { clerk } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { Paper } from "../ui/Paper.tsx";
import { Segments } from "../ui/Segments.tsx";
import { Status } from "../ui/Status.tsx";

const SHEETS = { quick: "Game night", differences: "What differs", whole: "All the rules" };

export function PrintPane() {
  const [sort, setSort] = useState<keyof typeof SHEETS>("quick");
  const page = useAnswer(clerk, "rulebook.page", { sort });
  return (
    <section class="pane print" aria-label="Print">
      <Paper name={`${sort}-sheet.html`} html={page.status === "done" ? page.answer : undefined}>
        <Segments label="Sheet" names={SHEETS} value={sort} onChange={setSort} />
      </Paper>
      <Status asked={page} engine={clerk} />
    </section>
  );
}
