import recipes from "virtual:recipes";
import { EXAMPLES } from "../project/examples.ts";
import { addProject } from "../project/library.ts";
import { type Example, fromExample } from "../project/model.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { type Tab, tab } from "./place.ts";

export function Examples({ onClose }: { onClose(): void }) {
  const tiles = (examples: Example[], start: Tab) => (
    <div class="tiles">
      {examples.map((each) => {
        const open = async () => {
          await addProject(fromExample(each));
          tab.value = start;
          onClose();
        };
        return (
          <button key={each.name} type="button" onClick={open}>
            <b>{each.name}</b> <span>{each.about}</span>
          </button>
        );
      })}
    </div>
  );
  return (
    <Dialog title="Examples" isWide onClose={onClose}>
      <p class="quiet">Each opens as a new project, with a scenario to try it on. Your own work stays as it is.</p>
      <h3>Start on a game</h3>
      {tiles(EXAMPLES, "rules")}
      <h3>Recipes from the cookbook</h3>
      {tiles(recipes, "write")}
    </Dialog>
  );
}
