import { X } from "lucide-preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { BattlePane } from "../battle/BattlePane.tsx";
import { clerk } from "../engine/engines.ts";
import { AFTER_THE_ODDS, useAnswer } from "../engine/useAnswer.ts";
import { projectId, settings } from "../project/workspace.ts";
import { ResultsPane } from "../results/ResultsPane.tsx";
import { RulesPane } from "../rules/RulesPane.tsx";
import { TablePane } from "../table/TablePane.tsx";
import { WritePane } from "../write/WritePane.tsx";
import { DropZone } from "./DropZone.tsx";
import { Header } from "./Header.tsx";
import { Keeping } from "./Keeping.tsx";
import { Manual } from "./Manual.tsx";
import { dismiss, type Notice, notices } from "./notices.ts";
import { PrintPane } from "./PrintPane.tsx";
import { manualPage, tab } from "./place.ts";
import { Questions } from "./Questions.tsx";

export function App() {
  const { name } = settings.value;
  useEffect(() => {
    document.title = `${name} · Cupola workbench`;
  }, [name]);
  return (
    <>
      <Header />
      <div class="desk">
        <Panes key={projectId.value} />
        {manualPage.value && <Manual />}
        <Notices />
      </div>
      <Keeping key={projectId.value} />
      <Questions />
      <DropZone />
    </>
  );
}

function Panes() {
  const survey = useAnswer(clerk, "editing.survey", {}, AFTER_THE_ODDS).answer;
  const [error, retry] = useErrorBoundary();
  const now = tab.value;
  if (error) {
    return (
      <main class="pane">
        <p role="alert">This part of the page has failed: {String(error)}. Your work is safe.</p>
        <button type="button" onClick={retry}>
          Try again
        </button>
      </main>
    );
  }
  return (
    <main data-tab={now}>
      {(now === "rules" || now === "odds") && <RulesPane />}
      {now === "write" && <WritePane survey={survey} />}
      {(now === "rules" || now === "write" || now === "odds") && <ResultsPane survey={survey} />}
      {now === "battle" && <BattlePane survey={survey} />}
      {now === "play" && <TablePane survey={survey} />}
      {now === "print" && <PrintPane />}
    </main>
  );
}

function Notices() {
  function act(notice: Notice) {
    dismiss(notice);
    notice.action?.run();
  }
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <p key={notice.text}>
          <span>{notice.text}</span>
          {notice.action && (
            <button type="button" onClick={() => act(notice)}>
              {notice.action.label}
            </button>
          )}
          <button type="button" class="icon" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            <X />
          </button>
        </p>
      ))}
    </div>
  );
}
