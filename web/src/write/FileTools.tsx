// Making, naming and deleting files.

import { Download, Ellipsis, Plus, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Problem, Survey } from "../engine/answers.ts";
import { clerk, problemsOf } from "../engine/engines.ts";
import { download } from "../project/download.ts";
import { putToUse } from "../project/intake.ts";
import { encode, isBundled, isFileName, isSave, isYaml, namesake } from "../project/model.ts";
import { change, files, settings } from "../project/workspace.ts";
import { alter, useRefusal } from "../rules/altering.ts";
import { FileChooser } from "../shell/DropZone.tsx";
import { goTo } from "../shell/place.ts";
import { decide } from "../shell/Questions.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Problems } from "../ui/Problems.tsx";

const SORTS = { house: "A house rule, with things to try", game: "A scenario", empty: "An empty file" };

export function FileTools({ file }: { file: string }) {
  const [open, setOpen] = useState<"new" | "this">();
  const close = () => setOpen(undefined);
  return (
    <div class="buttons">
      <button type="button" onClick={() => setOpen("new")}>
        <Plus />
        <span>New file</span>
      </button>
      {files.value.has(file) && (
        <button
          type="button"
          class="icon"
          aria-label="Rename, download or delete this file"
          onClick={() => setOpen("this")}
        >
          <Ellipsis />
        </button>
      )}
      {open === "new" && <NewFile onClose={close} />}
      {open === "this" && <ThisFile file={file} onClose={close} />}
    </div>
  );
}

/** Null, once the form has said why, if the name will not do. */
function nameIn(event: SubmitEvent, own = ""): string | null {
  event.preventDefault();
  const box = (event.target as HTMLFormElement).elements.namedItem("file") as HTMLInputElement;
  const typed = box.value.trim();
  const name = isFileName(typed) ? typed : typed + (own.match(/\.\w+$/)?.[0] ?? ".yaml");
  if ((namesake(name, files.peek()) ?? own) !== own) box.setCustomValidity("There is a file of that name already.");
  else if (!isFileName(name) || isSave(name)) box.setCustomValidity("Make the name of letters, digits and dashes.");
  return box.reportValidity() ? name : null;
}

function NameBox({ value }: { value: string }) {
  return (
    <label class="field">
      Name
      <input
        name="file"
        required
        autofocus
        defaultValue={value}
        autocapitalize="off"
        autocomplete="off"
        onInput={(event) => event.currentTarget.setCustomValidity("")}
      />
    </label>
  );
}

function NewFile({ onClose }: { onClose(): void }) {
  const [sort, setSort] = useState<keyof typeof SORTS>("house");
  const [problems, setProblems] = useState<Problem[]>([]);
  async function make(event: SubmitEvent) {
    const name = nameIn(event);
    if (!name) return;
    try {
      const isDrafted = sort !== "empty" && isYaml(name);
      const text = isDrafted ? await clerk.ask("rulebook.new", { name, sort }) : "";
      change([[name, encode(text)]], isDrafted ? { [sort]: name } : {});
      goTo({ file: name, line: 1 });
      onClose();
    } catch (error) {
      setProblems(problemsOf(error));
    }
  }
  return (
    <Dialog title="New file" onClose={onClose}>
      <form class="stack" onSubmit={make}>
        <NameBox value="" />
        {(Object.keys(SORTS) as (typeof sort)[]).map((each) => (
          <label key={each} class="choice">
            <input type="radio" name="sort" checked={each === sort} onChange={() => setSort(each)} />
            {SORTS[each]}
          </label>
        ))}
        <Problems problems={problems} hasPlaces={false} />
        <div class="buttons">
          <button type="submit" class="primary">
            Make it
          </button>
          <FileChooser label="Or add your own files" onChosen={onClose} />
        </div>
      </form>
    </Dialog>
  );
}

function ThisFile({ file, onClose }: { file: string; onClose(): void }) {
  const data = files.value.get(file) ?? new Uint8Array();
  const [problems, setProblems] = useRefusal();
  async function rename(event: SubmitEvent) {
    const name = nameIn(event, file);
    if (!name) return;
    const found = name === file ? [] : await alter("rulebook.rename", { file, name });
    if (found.length) return setProblems(found);
    goTo({ file: name });
    onClose();
  }
  async function remove() {
    if (!(await decide(`Delete ${file}? This cannot be undone.`, ["Delete it"]))) return;
    const { house, game } = settings.peek();
    change([[file, null]], { house: house === file ? "" : house, game: game === file ? "" : game });
    onClose();
  }
  return (
    <Dialog title={file} onClose={onClose}>
      <form class="stack" onSubmit={rename}>
        <NameBox value={file} />
        <Problems problems={problems} hasPlaces={false} />
        <div class="buttons">
          <button type="submit" class="primary">
            Rename
          </button>
          <button type="button" onClick={() => download(file, data)}>
            <Download />
            Download
          </button>
          <button type="button" onClick={remove}>
            <Trash2 />
            Delete
          </button>
        </div>
      </form>
    </Dialog>
  );
}

/** What may be done with a file that cannot simply be typed in. */
export function FileAdvice({ file, isScenario, survey }: { file: string; isScenario: boolean; survey?: Survey }) {
  const [problems, setProblems] = useRefusal();
  const copy = () =>
    alter("rulebook.copy_game").then((found) =>
      found.length ? setProblems(found) : goTo({ file: settings.peek().game }),
    );
  const isUnused = survey?.unused_sheets.includes(file);
  if (survey?.unused_rulesets.includes(file)) {
    return (
      <div class="advice">
        <div class="bar">
          <span>This house rule is not in use, so the odds leave it out.</span>
          <button type="button" onClick={() => putToUse([file])}>
            Use it
          </button>
        </div>
      </div>
    );
  }
  if (!isBundled(file) && !isUnused) return null;
  return (
    <div class="advice">
      <div class="bar">
        <span>
          {isUnused ? "No rule uses this spreadsheet yet." : "This file comes with Cupola, and cannot be changed."}
        </span>
        {isUnused && (
          <button type="button" onClick={() => alter("rulebook.add_roster", { file }).then(setProblems)}>
            Use it as a roster
          </button>
        )}
        {isScenario && (
          <button type="button" onClick={copy}>
            Edit a copy
          </button>
        )}
      </div>
      <Problems problems={problems} />
    </div>
  );
}
