import { ChevronRight, Download, FileText } from "lucide-preact";
import { createPortal } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Chances } from "../engine/answers.ts";
import { solver } from "../engine/engines.ts";
import { type Asked, useAnswer } from "../engine/useAnswer.ts";
import { download } from "../project/download.ts";
import { noteStoppage } from "../rules/altering.ts";
import { tab } from "../shell/place.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Paper } from "../ui/Paper.tsx";
import { Problems } from "../ui/Problems.tsx";
import { Status } from "../ui/Status.tsx";
import { capital, spaced } from "../ui/Words.tsx";
import { ChancesView, GistView } from "./ChancesView.tsx";
import { useCrashGuard } from "./crashGuard.ts";

const PAUSE_IN_TYPING = 60;

export function Odds({ question }: { question: object | null }) {
  const guard = useCrashGuard();
  const asked = useAnswer(solver, "results.view", question && !guard.isHeld ? { question } : null, PAUSE_IN_TYPING);
  const [isReporting, setReporting] = useState(false);
  guard.watch(asked.status === "working" && !!asked.progress);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the problems come with the status
  useEffect(() => {
    if (asked.status === "done") noteStoppage(null);
    else if (asked.status === "failed" && asked.problems[0]?.code !== "engine") noteStoppage(asked.problems);
  }, [asked.status]);
  if (!question) return null;
  if (guard.isHeld) {
    return (
      <div class="working">
        <span>The page was cut off while working this out. It may be too large for this device.</span>
        <button type="button" onClick={guard.release}>
          Try again
        </button>
      </div>
    );
  }
  const isDone = asked.status === "done";
  const shown = asked.estimate ?? asked.answer;
  const isCurrent = isDone || !!asked.estimate;
  return (
    <div class="odds" data-status={asked.status}>
      <div class="standing">
        <span role="status">{shown && <Footing chances={shown} isCurrent={isCurrent} />}</span>
        {asked.status === "working" && <Status asked={asked} engine={solver} />}
        {isDone && (
          <button type="button" onClick={() => setReporting(true)}>
            <FileText />
            Report
          </button>
        )}
      </div>
      {asked.status !== "working" && <Status asked={asked} engine={solver} />}
      {isDone && <Problems problems={asked.answer?.refusal?.map((each) => ({ ...each, severity: "warning" })) ?? []} />}
      {shown && (
        <div class={isCurrent ? "" : "stale"} aria-hidden={!isCurrent} inert={!isCurrent}>
          <ChancesView chances={shown} />
        </div>
      )}
      {createPortal(<Glance asked={asked} />, document.body)}
      {isReporting && <Report question={question} onClose={() => setReporting(false)} />}
    </div>
  );
}

function Footing({ chances, isCurrent }: { chances: Chances; isCurrent: boolean }) {
  if (!isCurrent) return <span class="badge">Out of date</span>;
  if (chances.trials) return <span class="badge estimate">Estimate, from {chances.trials.toLocaleString()} plays</span>;
  return <span class="badge exact">Exact</span>;
}

/** On a phone, the odds that move most stay in sight while the rules are changed. */
function Glance({ asked }: { asked: Asked<Chances> }) {
  const chances = asked.status === "done" ? asked.answer : asked.estimate;
  const withGists = chances?.sections.filter((each) => each.gist) ?? [];
  const changed = withGists.filter((each) => each.gist?.change);
  const main = changed.find((each) => each.gist?.is_chance) ?? changed[0] ?? withGists[0];
  const otherwise = {
    idle: "",
    working: "Working out the odds…",
    done: "See the odds",
    failed: "No odds: see why",
    stopped: "Stopped",
  };
  const open = () => {
    tab.value = "odds";
  };
  return (
    <aside class="glance" aria-label="The odds at a glance" hidden={tab.value === "odds"}>
      <button type="button" onClick={open}>
        <span>
          {main ? `${capital(spaced(main.name))}${chances?.trials ? ", roughly" : ""}` : otherwise[asked.status]}
        </span>
        {main?.gist && <GistView gist={main.gist} />}
        <ChevronRight />
      </button>
    </aside>
  );
}

function Report({ question, onClose }: { question: object; onClose(): void }) {
  const page = useAnswer(solver, "results.file", { question, form: "html" });
  const csv = useAnswer(solver, "results.file", { question, form: "csv" });
  return (
    <Dialog title="Report" isWide onClose={onClose}>
      <Paper name="report.html" html={page.status === "done" ? page.answer : undefined}>
        <button type="button" disabled={csv.status !== "done"} onClick={() => download("odds.csv", csv.answer ?? "")}>
          <Download />
          For a spreadsheet
        </button>
      </Paper>
      <Status asked={page} engine={solver} />
    </Dialog>
  );
}
