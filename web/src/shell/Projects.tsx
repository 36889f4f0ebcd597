import { Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Listed } from "../project/database.ts";
import { BLANK } from "../project/examples.ts";
import { addProject, deleteProject, listProjects, openProject } from "../project/library.ts";
import { fromExample } from "../project/model.ts";
import { change, current, projectId, settings } from "../project/workspace.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { FileChooser } from "./DropZone.tsx";
import { tab } from "./place.ts";
import { decide } from "./Questions.tsx";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

async function startBlank() {
  await addProject(fromExample(BLANK));
  tab.value = "battle";
}

export function Projects({ onClose }: { onClose(): void }) {
  const [projects, setProjects] = useState<Listed[]>();
  const { name } = settings.value;
  const refresh = () => listProjects().then(setProjects);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the list shows the name
  useEffect(() => void refresh(), [name]);

  async function remove({ id, settings }: Listed) {
    if (
      await decide(`Delete “${settings.name}”, with its files and saved games? This cannot be undone.`, ["Delete it"])
    ) {
      await deleteProject(id);
      await refresh();
    }
  }
  const copy = () =>
    addProject({ ...current(), settings: { ...settings.peek(), name: `${name.slice(0, 180)}, a copy` } });

  // A list that came later would move the buttons from under the pointer.
  if (!projects) return null;
  return (
    <Dialog title="Projects" onClose={onClose}>
      <label class="field">
        This project’s name
        <input
          key={projectId.value}
          defaultValue={name}
          maxLength={200}
          onInput={(event) => change([], { name: event.currentTarget.value.trim() || "Untitled" })}
        />
      </label>
      <div class="buttons">
        <button type="button" onClick={() => startBlank().then(onClose)}>
          Start a blank project
        </button>
        <button type="button" onClick={() => copy().then(onClose)}>
          Make a copy
        </button>
        <FileChooser label="Open files or a zip" onChosen={onClose} />
      </div>
      <h3>In this browser</h3>
      <ul class="rows">
        {projects.map((each) => (
          <li key={each.id}>
            <button
              type="button"
              class="row"
              aria-current={each.id === projectId.value}
              onClick={() => openProject(each.id).then(onClose)}
            >
              <b>{each.settings.name}</b> <span class="quiet">{when.format(each.updated)}</span>
            </button>
            <button type="button" class="icon" aria-label={`Delete ${each.settings.name}`} onClick={() => remove(each)}>
              <Trash2 />
            </button>
          </li>
        ))}
      </ul>
      <p class="quiet small">They are kept on this device alone. To be safe, download what matters from Share.</p>
    </Dialog>
  );
}
