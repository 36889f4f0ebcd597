import type { EditorView } from "@codemirror/view";
import { Lock } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Problem, Survey } from "../engine/answers.ts";
import { clerk } from "../engine/engines.ts";
import { AFTER_THE_ODDS, useAnswer } from "../engine/useAnswer.ts";
import { isBundled, isSave, isYaml } from "../project/model.ts";
import { textOf } from "../project/text.ts";
import { files, settings } from "../project/workspace.ts";
import { goTo, spot } from "../shell/place.ts";
import { Status } from "../ui/Status.tsx";
import { Checks } from "./Checks.tsx";
import { Editor } from "./Editor.tsx";
import { FileAdvice, FileTools } from "./FileTools.tsx";
import { define, explain, rangeOf } from "./services.ts";

export function WritePane({ survey }: { survey?: Survey }) {
  const { house, game } = settings.value;
  const own = [...files.value.keys()].filter((name) => !isSave(name)).sort();
  const scenario = survey?.games.find((each) => each.id === game)?.file ?? "";
  const wanted = spot.value?.file ?? house;
  const file = isBundled(wanted) || own.includes(wanted) ? wanted : own.includes(house) ? house : (own[0] ?? scenario);
  const tabs = [...new Set([...own, scenario, file])].filter(Boolean);

  const strip = useRef<HTMLFieldSetElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these move the open file's tab
  useEffect(() => {
    strip.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [file, tabs.join()]);

  const view = useRef<EditorView>(null);
  const data = files.value.get(file);
  const plain = data && textOf(data);
  const decoded = useAnswer(clerk, "editing.source", plain == null && isYaml(file) ? { file } : null);
  const text = plain ?? (decoded.status === "done" ? decoded.answer : undefined);
  const problems = useAnswer(clerk, "editing.problems", {}, AFTER_THE_ODDS);

  function cure({ place, replacement: insert }: Problem) {
    if (insert === null || place?.file !== file || isBundled(file) || problems.status !== "done") return null;
    const apply = () => {
      view.current?.dispatch({ changes: { ...rangeOf(view.current.state.doc, place), insert } });
      view.current?.focus();
    };
    return (
      <button type="button" onClick={apply}>
        Change to <code>{insert}</code>
      </button>
    );
  }

  return (
    <section class="pane write" aria-label="Write">
      <div class="files">
        <fieldset ref={strip} class="tabs" aria-label="Files">
          {tabs.map((each) => (
            <button key={each} type="button" aria-pressed={each === file} onClick={() => goTo({ file: each })}>
              {isBundled(each) && <Lock aria-label="Bundled" />}
              {isBundled(each) ? each.split("/").at(-1) : each}
            </button>
          ))}
        </fieldset>
        <FileTools file={file} />
      </div>
      <FileAdvice key={file} file={file} isScenario={file === scenario} survey={survey} />
      {text === undefined ? (
        <div class="editor empty">
          <Status asked={decoded} engine={clerk} />
          {data && !isYaml(file) && (
            <p class="quiet">Change this in your spreadsheet program, and drop it here again.</p>
          )}
        </div>
      ) : (
        <Editor
          key={file}
          file={file}
          text={text}
          view={view}
          problems={problems.status === "done" ? problems.answer : undefined}
        />
      )}
      <Checks file={file} problems={problems} cure={cure}>
        {text !== undefined && isYaml(file) && (
          <>
            <button type="button" class="link" title="F1" onClick={() => view.current && explain(view.current, file)}>
              Explain
            </button>
            <button type="button" class="link" title="F12" onClick={() => view.current && define(view.current, file)}>
              Go to definition
            </button>
          </>
        )}
      </Checks>
    </section>
  );
}
