import { Download, Trash2 } from "lucide-preact";
import { clerk } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { isSave } from "../project/model.ts";
import { change, files, settings } from "../project/workspace.ts";
import { FileChooser } from "../shell/DropZone.tsx";
import { decide } from "../shell/Questions.tsx";
import { downloadFile } from "../shell/Share.tsx";
import type { Sitting } from "./useSitting.ts";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Saves({ sitting }: { sitting: Sitting }) {
  const { played } = settings.value;
  const saves = [...files.value.keys()].filter(isSave).sort((one, other) => (played[other] ?? 0) - (played[one] ?? 0));
  const about = useAnswer(clerk, "saved.listed", saves.length ? {} : null, 0, files.value).answer ?? {};
  const remove = async (name: string) =>
    (await decide(`Delete the saved game ${name}? This cannot be undone.`, ["Delete it"])) && change([[name, null]]);
  const resume = (save: string) => (save === settings.peek().save ? sitting.play() : change([], { save }));
  const joined = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");
  return (
    <div class="watch stack">
      <h2>Carry on a saved game</h2>
      <ul class="rows">
        {saves.map((name) => (
          <li key={name}>
            <button type="button" class="row" onClick={() => resume(name)}>
              <b>{about[name]?.title ?? name}</b> <span>{joined(about[name]?.standing, about[name]?.side)}</span>{" "}
              <span class="quiet small">{joined(played[name] && when.format(played[name]), name)}</span>
            </button>
            <button type="button" class="icon" aria-label={`Download ${name}`} onClick={() => downloadFile(name)}>
              <Download />
            </button>
            <button type="button" class="icon" aria-label={`Delete ${name}`} onClick={() => remove(name)}>
              <Trash2 />
            </button>
          </li>
        ))}
      </ul>
      <FileChooser label="Open a save" />
    </div>
  );
}
